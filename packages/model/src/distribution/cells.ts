/** The operations that a family's formulas may use. A tensor of TensorFlow.js has them all, and so has `Numbers`. */
export interface Tensor {
  // The other operand is a number or a tensor of the same kind.
  add(other: unknown): Tensor;
  sub(other: unknown): Tensor;
  mul(other: unknown): Tensor;
  div(other: unknown): Tensor;
  minimum(other: unknown): Tensor;
  maximum(other: unknown): Tensor;
  abs(): Tensor;
  square(): Tensor;
  sqrt(): Tensor;
  reciprocal(): Tensor;
  exp(): Tensor;
  log(): Tensor;
}

/** One float64 for each row. With it, the formula that trains a network also scores and predicts. */
class Numbers implements Tensor {
  constructor(readonly values: Float64Array) {}

  private with(other: unknown, operation: (own: number, other: number) => number): Numbers {
    const result = new Float64Array(this.values.length);
    for (let at = 0; at < result.length; at++)
      result[at] = operation(this.values[at]!, typeof other === "number" ? other : (other as Numbers).values[at]!);
    return new Numbers(result);
  }

  add(other: unknown): Tensor {
    return this.with(other, (first, second) => first + second);
  }
  sub(other: unknown): Tensor {
    return this.with(other, (first, second) => first - second);
  }
  mul(other: unknown): Tensor {
    return this.with(other, (first, second) => first * second);
  }
  div(other: unknown): Tensor {
    return this.with(other, (first, second) => first / second);
  }
  minimum(other: unknown): Tensor {
    return this.with(other, Math.min);
  }
  maximum(other: unknown): Tensor {
    return this.with(other, Math.max);
  }
  abs(): Tensor {
    return this.with(0, Math.abs);
  }
  square(): Tensor {
    return this.mul(this);
  }
  sqrt(): Tensor {
    return this.with(0, Math.sqrt);
  }
  reciprocal(): Tensor {
    return this.with(1, (own, one) => one / own);
  }
  exp(): Tensor {
    return this.with(0, Math.exp);
  }
  log(): Tensor {
    return this.with(0, Math.log);
  }
}

/** Runs a formula on arrays of one length. */
export const onNumbers = (formula: (...cells: Tensor[]) => Tensor, ...arrays: Float64Array[]): Float64Array =>
  (formula(...arrays.map((values) => new Numbers(values))) as Numbers).values;
