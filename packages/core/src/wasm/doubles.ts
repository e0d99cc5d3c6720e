// Parts of float64 kernels. They are apart from `f64x2` so that a bundle without such kernels drops them.
import type { Code } from "./encoding.js";
import type { FunctionBuilder, Local, Stride } from "./function-builder.js";
import { type Binary, f64x2, i32, simd, vector } from "./instructions.js";
import { access } from "./memory.js";

/** On vectors of two float64 lanes. Offsets are in bytes. */
export const doubles = {
  load: (base: Code, offset = 0): Code => access(simd(0), { base, offset }),
  /** One number, in both lanes. */
  loadSplat: (base: Code, offset = 0): Code => access(simd(10), { base, offset }),
  store: (base: Code, offset: number, value: Code): Code => access(simd(11), { base, offset }, value),
  storeFirst: (base: Code, offset: number, value: Code): Code => [access(simd(91), { base, offset }, value), 0],
  less: (a: Code, b: Code): Code => vector(73)(a, b),
  abs: (a: Code): Code => vector(236)(a),
  sqrt: (a: Code): Code => vector(239)(a),
  /** Of each lane's 64 bits. */
  shiftLeft: (a: Code, bits: number): Code => vector(203)(a, i32.constant(bits)),
};

/** Runs `body` and moves the pointers, while the first is below `end`. They stay where they stop. */
export function eachStep(code: FunctionBuilder, strides: readonly Stride[], end: Code, body: () => void): void {
  code.repeatWhile(i32.lessUnsigned(strides[0]![0].get, end), () => {
    body();
    for (const [pointer, step] of strides) pointer.set(i32.add(pointer.get, i32.constant(step)));
  });
}

/** A panel is this many rows of a matrix, stored column by column. */
export const PANEL = 4;

/**
 * Σ `term` over the columns of two panels, for each pair of their rows: `[row of outer][half of inner]`. Each lane is a sum
 * of its own, in the order of a plain loop and so with its bits. Both pointers move on, until `inner` is at `end`.
 */
export function tileSums(code: FunctionBuilder, outer: Local, inner: Local, end: Code, term: Binary): Local[][] {
  const sums = Array.from({ length: PANEL }, () => [0, 1].map(() => code.variable(f64x2.constant(0))));
  const strides = [inner, outer].map((pointer): Stride => [pointer, 8 * PANEL]);
  eachStep(code, strides, end, () => {
    const halves = [0, 16].map((offset) => code.bind(doubles.load(inner.get, offset)));
    sums.forEach((pair, row) => {
      const value = code.bind(doubles.loadSplat(outer.get, 8 * row));
      pair.forEach((sum, half) => sum.set(f64x2.add(sum.get, term(value, halves[half]!))));
    });
  });
  return sums;
}
