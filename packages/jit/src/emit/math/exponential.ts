import { type Code, f32x4, type FunctionBuilder, i32x4 } from "@shiftwise/core/wasm";
import { oddPolynomial, polynomial, withSignOf } from "./polynomial.js";

const { abs, add, atLeast, atMost, constant, div, mul, neg, sub } = f32x4;

// The polynomials are least-squares fits at Chebyshev points, with relative errors below 6e-8.

/** (eʳ - 1 - r) / r² for |r| ≤ ln 2 / 2. */
const EXP = [0.00139406836, 0.00836664811, 0.0416663587, 0.16666542, 0.5];
/** 2 atanh(s) / s in s², for s ≤ 1/3. */
const DOUBLE_ATANH = [0.281746566, 0.27961418, 0.400248528, 0.66666317, 2];
/** ln(erfc(x)) / x for 0 ≤ x ≤ 4. */
const LOG_ERFC = [
  -0.0000406104482, 0.000380224519, -0.00124950719, -0.000208690239, 0.0193235967, -0.102814935, -0.636616468,
  -1.12837923,
];

/** The first part of ln 2 has so few bits that its product with an exponent is exact. */
export const LN2_HIGH = 355 / 512;
export const LN2_LOW = Math.LN2 - LN2_HIGH;

/** Adding this rounds to a whole number `n`, and leaves the biased exponent of `2ⁿ⁻¹` in the low bits. */
const ROUNDER = 1.5 * 2 ** 23 + 126;

/**
 * Splits eˣ into `2 · halfScale · (1 + excess)`. Half the scale is finite wherever eˣ is, and is exactly 0 below
 * x = -87, so no result is denormal.
 */
function splitExponential(code: FunctionBuilder, at: Code): { halfScale: Code; excess: Code } {
  const x = code.bind(atMost(atLeast(at, constant(-87.3)), constant(89)));
  const rounded = code.bind(add(mul(x, constant(Math.LOG2E)), constant(ROUNDER)));
  const n = code.bind(sub(rounded, constant(ROUNDER)));
  const r = code.bind(sub(sub(x, mul(n, constant(LN2_HIGH))), mul(n, constant(LN2_LOW))));
  return {
    halfScale: code.bind(i32x4.shiftLeft(rounded, 23)),
    excess: add(r, mul(mul(r, r), polynomial(code, EXP, r))),
  };
}

export function exp(code: FunctionBuilder, x: Code): Code {
  const { halfScale, excess } = splitExponential(code, x);
  const mantissa = code.bind(add(excess, constant(1)));
  return mul(add(mantissa, mantissa), halfScale);
}

export function expm1(code: FunctionBuilder, x: Code): Code {
  const { halfScale, excess } = splitExponential(code, x);
  const half = code.bind(add(mul(halfScale, excess), sub(halfScale, constant(0.5))));
  return add(half, half);
}

export function tanh(code: FunctionBuilder, x: Code): Code {
  const grown = code.bind(expm1(code, atMost(abs(add(x, x)), constant(20))));
  return withSignOf(x, div(grown, add(grown, constant(2))));
}

/** max(x, 0) + ln(1 + u) with u = exp(-|x|), and ln(1 + u) = 2 atanh(u / (2 + u)). */
export function softplus(code: FunctionBuilder, x: Code): Code {
  const u = code.bind(exp(code, neg(abs(x))));
  return add(atLeast(x, constant(0)), oddPolynomial(code, DOUBLE_ATANH, div(u, add(u, constant(2)))));
}

export function erf(code: FunctionBuilder, x: Code): Code {
  const size = code.bind(atMost(abs(x), constant(4)));
  return withSignOf(x, abs(expm1(code, mul(size, polynomial(code, LOG_ERFC, size)))));
}
