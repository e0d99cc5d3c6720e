// The WebAssembly SIMD kernels. Addresses and strides are in bytes.
//
// Every output is 0 + x₀w₀ + x₁w₁ + … + bias, added in that order in float32. So its bits do not depend on the tile
// that computes it, or on whether zero inputs are skipped.
//
// Weights are not padded. The last vector of a row may read past its end, into lanes that no later step uses.
import {
  type Address,
  type Code,
  f32x4,
  FunctionBuilder,
  i32,
  i32x4,
  i64,
  load,
  loadInteger,
  loadSplat,
  type Local,
  narrowedSigns,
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
  /** As `dense`, for rows of at most `MASK_INPUTS` with many zeros, which it finds itself. It may read that far. */
  readonly skipping: Product;
  readonly scale: (x: number, gains: number, y: number, stride: number, rows: number) => void;
}

const VECTOR_BYTES = 16;
/** One bit of an i64 for each. */
export const MASK_INPUTS = 64;

const at = (base: Code, offset = 0): Address => ({ base, offset });
const plus = (local: Local, amount: number): Code => i32.add(local.get, i32.constant(amount));
const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

function parametersOf<Name extends string>(code: FunctionBuilder, names: readonly Name[]): Record<Name, Local> {
  return Object.fromEntries(names.map((name, index) => [name, code.parameters[index]])) as Record<Name, Local>;
}

const PRODUCT = ["x", "xStride", "inputBytes", "kernel", "stride", "bias", "floor", "y", "yStride", "rows"] as const;

/** Bit k says that the float at `4k` bytes from `row` is not zero. */
function nonZeros(row: Code, zero: Code): Code {
  const isTerm = (vector: number): Code => i32x4.notEqual(load(at(row, VECTOR_BYTES * vector)), zero);
  return times(MASK_INPUTS / 16, (part) =>
    i64.shiftLeft(i64.fromI32(narrowedSigns(times(4, (vector) => isTerm(4 * part + vector)))), 16 * part),
  ).reduce((all, some) => i64.or(all, some));
}

function product(kind: Exclude<keyof Kernels, "scale">): FunctionBuilder {
  const isSparse = kind === "sparse";
  const code = new FunctionBuilder(PRODUCT.length);
  const { x, xStride, inputBytes, kernel, stride, bias, floor, y, yStride, rows } = parametersOf(code, PRODUCT);
  const [column, input, end, weights] = times(4, () => code.local("i32")) as [Local, Local, Local, Local];
  const rowOf = (start: Code, step: Local, row: number): Code =>
    row === 0 ? start : i32.add(start, i32.mul(step.get, i32.constant(row)));

  const [terms, left] = [code.local("i64"), code.local("i64")];
  const zero = code.local("v128");

  /** Runs `body` with `input` at each of a row's terms, and `weights` at the term's row of the kernel. */
  function eachTerm(body: () => void): void {
    const first = i32.add(kernel.get, column.get);
    const weightsOf = (index: Code): Code => i32.add(first, i32.mul(index, stride.get));
    const lowest = i32.fromI64(i64.trailingZeros(left.get));
    const atLowest = i32.add(x.get, i32.mul(lowest, i32.constant(4)));
    if (kind === "skipping") left.set(terms.get);
    if (kind === "dense") weights.set(first);
    input.set({ dense: x.get, sparse: plus(x, 4), skipping: atLowest }[kind]);
    code.repeatWhile(i32.lessUnsigned(input.get, end.get), () => {
      if (kind !== "dense") weights.set(weightsOf(isSparse ? loadInteger(at(input.get)) : lowest));
      body();
      if (kind === "skipping") left.set(i64.and(left.get, i64.add(left.get, i64.constant(-1n))));
      if (kind === "dense") weights.set(i32.add(weights.get, stride.get));
      input.set({ dense: plus(input, 4), sparse: plus(input, 8), skipping: atLowest }[kind]);
    });
  }

  /** `height` rows by `vectors` × 4 columns, whose sums stay in registers. */
  function tile(height: number, vectors: number): void {
    const sums = times(height, () => times(vectors, () => code.variable(zero.get)));
    eachTerm(() => {
      const loaded = times(vectors, (vector) => code.bind(load(at(weights.get, VECTOR_BYTES * vector))));
      sums.forEach((own, row) => {
        const value = code.bind(loadSplat(at(rowOf(input.get, xStride, row), isSparse ? 4 : 0)));
        own.forEach((sum, vector) => sum.set(f32x4.add(sum.get, f32x4.mul(value, loaded[vector]!))));
      });
    });
    // The pointers of the loop are free again.
    const [biases, outputs] = [weights, input];
    biases.set(i32.add(bias.get, column.get));
    sums.forEach((own, row) => {
      outputs.set(row === 0 ? i32.add(y.get, column.get) : i32.add(outputs.get, yStride.get));
      own.forEach((sum, vector) => {
        const total = f32x4.add(sum.get, load(at(biases.get, VECTOR_BYTES * vector)));
        code.emit(store(at(outputs.get, VECTOR_BYTES * vector), f32x4.atLeast(total, i32x4.splat(floor.get))));
      });
    });
  }

  /** Takes `height` rows at a time while there are that many, and the widest tiles that fit across them. */
  function bands(height: number, widths: readonly number[]): void {
    code.repeatWhile(i32.lessUnsigned(i32.constant(height - 1), rows.get), () => {
      end.set(isSparse ? loadInteger(at(x.get)) : i32.add(x.get, inputBytes.get));
      if (kind === "skipping") terms.set(nonZeros(x.get, zero.get));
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

  if (kind === "dense") bands(4, [2, 1]);
  // Seven sums, as many weights and one input fill the 15 free registers.
  bands(1, kind === "skipping" ? [7, 6, 1] : [6, 1]);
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

/** Their module must stay under 4 KB, the most that some browsers compile synchronously on the main thread. */
export const buildKernels = (): Record<keyof Kernels, FunctionBuilder> => ({
  dense: product("dense"),
  sparse: product("sparse"),
  skipping: product("skipping"),
  scale: scale(),
});
