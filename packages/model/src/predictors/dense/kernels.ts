// The WebAssembly SIMD kernels. Addresses and strides are in bytes.
//
// Every output is 0 + x₀w₀ + x₁w₁ + … + bias, added in that order in float32. So its bits do not depend on the tile
// that computes it, or on whether zero inputs are skipped.
//
// Weights are not padded. The last vector of a row may read past its end, into lanes that no later step uses.
import {
  type Address,
  type Code,
  encodeModule,
  f32x4,
  FunctionBuilder,
  i32,
  i32x4,
  load,
  loadInteger,
  loadSplat,
  type Local,
  type MemorySize,
  store,
} from "@shiftwise/core/wasm";

/** `floor` holds the bits of the least output: 0 for a relu, and otherwise −∞. */
type Product = (
  x: number,
  xStride: number,
  inputBytes: number,
  kernel: number,
  kernelStride: number,
  bias: number,
  floor: number,
  y: number,
  yStride: number,
  rows: number,
) => void;

export interface Kernels {
  readonly dense: Product;
  /** Each row of `x` is the address of the next row, then an (index, value) pair for each input that is not 0. */
  readonly sparse: Product;
  readonly scale: (x: number, gains: number, y: number, stride: number, rows: number) => void;
}

const VECTOR_BYTES = 16;

const at = (base: Code, offset = 0): Address => ({ base, offset });
const plus = (local: Local, amount: number): Code => i32.add(local.get, i32.constant(amount));
const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

function parametersOf<Name extends string>(code: FunctionBuilder, names: readonly Name[]): Record<Name, Local> {
  return Object.fromEntries(names.map((name, index) => [name, code.parameters[index]])) as Record<Name, Local>;
}

const PRODUCT = ["x", "xStride", "inputBytes", "kernel", "stride", "bias", "floor", "y", "yStride", "rows"] as const;

function product(isSparse: boolean): FunctionBuilder {
  const code = new FunctionBuilder(PRODUCT.length);
  const { x, xStride, inputBytes, kernel, stride, bias, floor, y, yStride, rows } = parametersOf(code, PRODUCT);
  const [column, input, end, weights] = times(4, () => code.local("i32")) as [Local, Local, Local, Local];
  const rowOf = (start: Code, step: Local, row: number): Code =>
    row === 0 ? start : i32.add(start, i32.mul(step.get, i32.constant(row)));

  /** `height` rows by `vectors` × 4 columns, whose sums stay in registers. */
  function tile(height: number, vectors: number): void {
    const sums = times(height, () => times(vectors, () => code.variable(i32x4.splat(i32.constant(0)))));
    const first = i32.add(kernel.get, column.get);
    input.set(isSparse ? plus(x, 4) : x.get);
    if (!isSparse) weights.set(first);
    code.repeatWhile(i32.lessUnsigned(input.get, end.get), () => {
      if (isSparse) weights.set(i32.add(first, i32.mul(loadInteger(at(input.get)), stride.get)));
      const loaded = times(vectors, (vector) => code.bind(load(at(weights.get, VECTOR_BYTES * vector))));
      sums.forEach((own, row) => {
        const value = code.bind(loadSplat(at(rowOf(input.get, xStride, row), isSparse ? 4 : 0)));
        own.forEach((sum, vector) => sum.set(f32x4.add(sum.get, f32x4.mul(value, loaded[vector]!))));
      });
      input.set(plus(input, isSparse ? 8 : 4));
      if (!isSparse) weights.set(i32.add(weights.get, stride.get));
    });
    sums.forEach((own, row) =>
      own.forEach((sum, vector) => {
        const offset = VECTOR_BYTES * vector;
        const total = f32x4.add(sum.get, load(at(i32.add(bias.get, column.get), offset)));
        const to = at(rowOf(i32.add(y.get, column.get), yStride, row), offset);
        code.emit(store(to, f32x4.atLeast(total, i32x4.splat(floor.get))));
      }),
    );
  }

  /** Takes `height` rows at a time while there are that many, and the widest tiles that fit across them. */
  function bands(height: number, widths: readonly number[]): void {
    code.repeatWhile(i32.lessUnsigned(i32.constant(height - 1), rows.get), () => {
      end.set(isSparse ? loadInteger(at(x.get)) : i32.add(x.get, inputBytes.get));
      column.set(i32.constant(0));
      for (const vectors of widths)
        code.repeatWhile(i32.lessUnsigned(plus(column, VECTOR_BYTES * (vectors - 1)), yStride.get), () => {
          tile(height, vectors);
          column.set(plus(column, VECTOR_BYTES * vectors));
        });
      x.set(isSparse ? end.get : rowOf(x.get, xStride, height));
      y.set(rowOf(y.get, yStride, height));
      rows.set(plus(rows, -height));
    });
  }

  if (!isSparse) bands(4, [2, 1]);
  bands(1, [6, 2, 1]);
  return code;
}

function scale(): FunctionBuilder {
  const code = new FunctionBuilder(5);
  const { x, gains, y, stride, rows } = parametersOf(code, ["x", "gains", "y", "stride", "rows"]);
  const column = code.local("i32");
  const cell = (start: Local): Address => at(i32.add(start.get, column.get));
  code.repeatWhile(rows.get, () => {
    column.set(i32.constant(0));
    code.repeatWhile(i32.lessUnsigned(column.get, stride.get), () => {
      code.emit(store(cell(y), f32x4.mul(load(cell(x)), load(cell(gains)))));
      column.set(plus(column, VECTOR_BYTES));
    });
    for (const start of [x, y]) start.set(i32.add(start.get, stride.get));
    rows.set(plus(rows, -1));
  });
  return code;
}

/** It must stay under 4 KB, the most that some browsers compile synchronously on the main thread. */
export function kernelBytes(size: MemorySize): Uint8Array<ArrayBuffer> {
  return encodeModule({ dense: product(false), sparse: product(true), scale: scale() }, size);
}
