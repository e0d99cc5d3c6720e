import { RANDOM_KERNEL } from "@shiftwise/backend";
import { type Code, f32x4, type FunctionBuilder, i32x4, v128 } from "@shiftwise/core/wasm";
import { splitLogarithm } from "./logarithm.js";
import { polynomial } from "./polynomial.js";

const { add, constant, mul, sub } = f32x4;

/** `mixBits` of @shiftwise/core, on four lanes. */
export function mixBits(code: FunctionBuilder, word: Code): Code {
  const folded = (value: Code, bits: number): Code => {
    const bound = code.bind(value);
    return v128.xor(bound, i32x4.shiftRight(bound, bits));
  };
  const once = i32x4.mul(folded(word, 16), i32x4.constant(0x7feb352d));
  return folded(i32x4.mul(folded(once, 15), i32x4.constant(0x846ca68b)), 16);
}

export function uniform(code: FunctionBuilder, position: Code, firstKey: Code, secondKey: Code): Code {
  const bits = mixBits(code, v128.xor(mixBits(code, i32x4.add(position, firstKey)), secondKey));
  // The top 23 bits become the fraction of a float in [1, 2). The subtraction is exact, and adds the half step.
  return sub(v128.or(i32x4.shiftRight(bits, 9), constant(1)), constant(1 - 2 ** -24));
}

const timesRoot2 = (coefficients: readonly number[]): number[] => coefficients.map((value) => Math.SQRT2 * value);

/** `w = -ln(4u(1 - u))`, the variable of the normal quantile's polynomials. */
export function tailDepth(code: FunctionBuilder, u: Code): Code {
  const twice = code.bind(add(u, u));
  const { exponent, logMantissa } = splitLogarithm(code, code.bind(mul(twice, sub(constant(2), twice))));
  return sub(mul(exponent, constant(-Math.LN2)), logMantissa);
}

export function normalQuantile(code: FunctionBuilder, u: Code, w: Code): Code {
  const ratio = code.variable(polynomial(code, timesRoot2(RANDOM_KERNEL.central), sub(w, constant(2.5))));
  const inTail = code.bind(f32x4.lessEqual(constant(5), w));
  // Only one vector in 75 has a lane in the tail.
  code.when(v128.anyTrue(inTail), () => {
    const tail = polynomial(code, timesRoot2(RANDOM_KERNEL.tail), sub(f32x4.sqrt(w), constant(3)));
    ratio.set(v128.select(inTail, tail, ratio.get));
  });
  return mul(ratio.get, sub(add(u, u), constant(1)));
}
