import { type Code, f32x4, type FunctionBuilder, v128 } from "@shiftwise/core/wasm";

const { add, constant, mul } = f32x4;

/** A function of four lanes. It may repeat its operands, which must therefore be locals or constants. */
export type VectorFunction = (code: FunctionBuilder, ...operands: Code[]) => Code;

export const SMALLEST_NORMAL = 2 ** -126;

/**
 * Coefficients come highest power first. The even and the odd powers form two chains that run side by side, since a
 * loop over a polynomial waits on latency rather than on throughput.
 */
export function polynomial(code: FunctionBuilder, coefficients: readonly number[], at: Code): Code {
  const x = code.bind(at);
  const square = code.bind(mul(x, x));
  const chain = (parity: number): Code =>
    coefficients
      .filter((_, place) => (coefficients.length - 1 - place) % 2 === parity)
      .map(constant)
      .reduce((value, coefficient) => add(mul(value, square), coefficient));
  return add(chain(0), mul(chain(1), x));
}

/** `x · p(x²)`. */
export function oddPolynomial(code: FunctionBuilder, coefficients: readonly number[], at: Code): Code {
  const x = code.bind(at);
  // The floor is lost in rounding, and keeps the higher powers from being denormal.
  return mul(x, polynomial(code, coefficients, f32x4.atLeast(mul(x, x), constant(2 ** -40))));
}

/** For a magnitude whose own sign bit is clear. */
export function withSignOf(x: Code, magnitude: Code): Code {
  return v128.or(magnitude, v128.and(x, constant(-0)));
}
