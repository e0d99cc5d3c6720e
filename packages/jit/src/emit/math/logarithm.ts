import { type Code, f32x4, type FunctionBuilder, i32x4, v128 } from "@shiftwise/core/wasm";
import { LN2_HIGH, LN2_LOW } from "./exponential.js";
import { polynomial, SMALLEST_NORMAL } from "./polynomial.js";

const { add, constant, div, equal, less, mul, sub } = f32x4;

/** 2 atanh(s) / s in s², for |s| ≤ 0.172: a least-squares fit. */
const DOUBLE_ATANH = [0.299255848, 0.399747998, 0.666668177, 2];

/** For a positive, normal, finite x: x = 2ⁿ · m with √½ ≤ m < √2, and ln m = 2 atanh((m - 1) / (m + 1)). */
export function splitLogarithm(code: FunctionBuilder, x: Code): { exponent: Code; logMantissa: Code } {
  const n = code.bind(i32x4.shiftRightSigned(i32x4.sub(x, constant(Math.SQRT1_2)), 23));
  const mantissa = code.bind(i32x4.sub(x, i32x4.shiftLeft(n, 23)));
  const s = code.bind(div(sub(mantissa, constant(1)), add(mantissa, constant(1))));
  return { exponent: f32x4.fromI32x4(n), logMantissa: mul(s, polynomial(code, DOUBLE_ATANH, mul(s, s))) };
}

const isPositiveAndFinite = (x: Code): Code => v128.and(less(constant(0), x), less(x, constant(Infinity)));

export function log(code: FunctionBuilder, x: Code): Code {
  const isDenormal = code.bind(less(x, constant(SMALLEST_NORMAL)));
  const normal = code.bind(v128.select(isDenormal, mul(x, constant(2 ** 23)), x));
  const { exponent, logMantissa } = splitLogarithm(code, normal);
  const n = code.bind(sub(exponent, v128.and(isDenormal, constant(23))));
  const finite = add(mul(n, constant(LN2_HIGH)), add(mul(n, constant(LN2_LOW)), logMantissa));
  // NaN and Infinity are their own logarithms, and a mask of all ones is a NaN.
  const special = v128.select(equal(x, constant(0)), constant(-Infinity), v128.or(x, less(x, constant(0))));
  return v128.select(isPositiveAndFinite(x), finite, special);
}

/** ln(1 + x), with the first-order correction for what the sum rounds away. */
export function log1p(code: FunctionBuilder, x: Code): Code {
  const sum = code.bind(add(x, constant(1)));
  const correction = div(sub(x, sub(sum, constant(1))), sum);
  return add(log(code, sum), v128.and(isPositiveAndFinite(sum), correction));
}
