import { type Code, f32x4, f64x2, type FunctionBuilder, joinLowHalves, swapHalves, v128 } from "@shiftwise/core/wasm";
import { oddPolynomial, withSignOf } from "./polynomial.js";

/** sin(2πt) / t in t², for |t| ≤ 1/4: a least-squares fit. */
const SINE_OF_TURNS = [39.7607231, -76.5812836, 81.602478, -41.3416824, 6.28318548];
/** atan(x) / x in x², for |x| ≤ 1: a least-squares fit. */
const ARC_TANGENT = [
  0.00283406419, -0.0160050299, 0.0425876081, -0.0749544576, 0.106367543, -0.142025709, 0.199924842, -0.333330661, 1,
];

/** The two low lanes, as the angle within a quarter turn of 0 that has the same sine. Float64 keeps large angles exact. */
function foldedTurns(code: FunctionBuilder, x: Code, phase: number): Code {
  const { add, atLeast, atMost, constant, mul, nearest, sub } = f64x2;
  const turns = code.bind(add(mul(f64x2.fromF32x4(x), constant(0.5 / Math.PI)), constant(phase)));
  const part = code.bind(sub(turns, nearest(turns)));
  return f32x4.fromF64x2(atLeast(atMost(part, sub(constant(0.5), part)), sub(constant(-0.5), part)));
}

function shiftedSine(code: FunctionBuilder, x: Code, phase: number): Code {
  const turns = joinLowHalves(foldedTurns(code, x, phase), foldedTurns(code, swapHalves(x), phase));
  const sine = oddPolynomial(code, SINE_OF_TURNS, turns);
  return f32x4.atMost(f32x4.atLeast(sine, f32x4.constant(-1)), f32x4.constant(1));
}

export const sin = (code: FunctionBuilder, x: Code): Code => shiftedSine(code, x, 0);
export const cos = (code: FunctionBuilder, x: Code): Code => shiftedSine(code, x, 0.25);

export function atan(code: FunctionBuilder, x: Code): Code {
  const { abs, atMost, constant, div, less, sub } = f32x4;
  const size = code.bind(abs(x));
  const angle = code.bind(oddPolynomial(code, ARC_TANGENT, atMost(size, div(constant(1), size))));
  return withSignOf(x, v128.select(less(constant(1), size), sub(constant(Math.PI / 2), angle), angle));
}
