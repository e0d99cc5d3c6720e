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

/**
 * One float64 for each row. With it, the formula that trains a network also scores and predicts. Each operation has its own
 * loop, since one loop that calls them all is several times slower.
 */
class Numbers implements Tensor {
  constructor(readonly values: Float64Array) {}

  /** The values, and a new array of the other operand, which the result then overwrites. */
  private beside(other: unknown): [Float64Array, Float64Array] {
    const { values } = this;
    return [
      values,
      other instanceof Numbers ? other.values.slice() : new Float64Array(values.length).fill(other as number),
    ];
  }

  add(other: unknown): Tensor {
    const [own, result] = this.beside(other);
    for (let at = 0; at < own.length; at++) result[at] = own[at]! + result[at]!;
    return new Numbers(result);
  }
  sub(other: unknown): Tensor {
    const [own, result] = this.beside(other);
    for (let at = 0; at < own.length; at++) result[at] = own[at]! - result[at]!;
    return new Numbers(result);
  }
  mul(other: unknown): Tensor {
    const [own, result] = this.beside(other);
    for (let at = 0; at < own.length; at++) result[at] = own[at]! * result[at]!;
    return new Numbers(result);
  }
  div(other: unknown): Tensor {
    const [own, result] = this.beside(other);
    for (let at = 0; at < own.length; at++) result[at] = own[at]! / result[at]!;
    return new Numbers(result);
  }
  minimum(other: unknown): Tensor {
    const [own, result] = this.beside(other);
    for (let at = 0; at < own.length; at++) result[at] = Math.min(own[at]!, result[at]!);
    return new Numbers(result);
  }
  maximum(other: unknown): Tensor {
    const [own, result] = this.beside(other);
    for (let at = 0; at < own.length; at++) result[at] = Math.max(own[at]!, result[at]!);
    return new Numbers(result);
  }
  abs(): Tensor {
    const own = this.values.slice();
    for (let at = 0; at < own.length; at++) own[at] = Math.abs(own[at]!);
    return new Numbers(own);
  }
  square(): Tensor {
    return this.mul(this);
  }
  sqrt(): Tensor {
    const own = this.values.slice();
    for (let at = 0; at < own.length; at++) own[at] = Math.sqrt(own[at]!);
    return new Numbers(own);
  }
  reciprocal(): Tensor {
    const own = this.values.slice();
    for (let at = 0; at < own.length; at++) own[at] = 1 / own[at]!;
    return new Numbers(own);
  }
  exp(): Tensor {
    const own = this.values.slice();
    for (let at = 0; at < own.length; at++) own[at] = Math.exp(own[at]!);
    return new Numbers(own);
  }
  log(): Tensor {
    const own = this.values.slice();
    for (let at = 0; at < own.length; at++) own[at] = Math.log(own[at]!);
    return new Numbers(own);
  }
}

/** Runs a formula on arrays of one length. */
export const onNumbers = (formula: (...cells: Tensor[]) => Tensor, ...arrays: Float64Array[]): Float64Array =>
  (formula(...arrays.map((values) => new Numbers(values))) as Numbers).values;
