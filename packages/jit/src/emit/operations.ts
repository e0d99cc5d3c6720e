import {
  type Binary,
  type Code,
  f32x4,
  f64x2,
  type FunctionBuilder,
  i32x4,
  joinLowHalves,
  swapHalves,
  v128,
} from "@shiftwise/core/wasm";
import { type Comparison, literalOf, type MapOp, type NodeOf, type ReduceOp, type View } from "../graph/nodes.js";
import { erf, exp, expm1, softplus, tanh } from "./math/exponential.js";
import { log, log1p } from "./math/logarithm.js";
import type { VectorFunction } from "./math/polynomial.js";
import { mixBits, normalQuantile, tailDepth, uniform } from "./math/random.js";
import { atan, cos, sin } from "./math/trigonometry.js";

const ZERO = (): Code => f32x4.constant(0);
const asBoolean = (mask: Code): Code => v128.and(mask, f32x4.constant(1));

/** The instructions for a view's type. */
export function lanesFor({ dtype }: View): typeof f32x4 | typeof i32x4 {
  return dtype === "int32" ? i32x4 : f32x4;
}

/** There is no vector division of integers, but float64 holds every int32 quotient closely enough to floor it. */
function floorDivideIntegers(a: Code, b: Code): Code {
  const low: Binary = (x, y) => i32x4.fromF64x2(f64x2.floor(f64x2.div(f64x2.fromI32x4(x), f64x2.fromI32x4(y))));
  return joinLowHalves(low(a, b), low(swapHalves(a), swapHalves(b)));
}

type Plain = Comparison | ReduceOp | "sub" | "neg" | "abs";

/** Whatever is not one instruction of the same name. */
const COMPOSITES: Record<Exclude<MapOp, Plain>, VectorFunction> = {
  copy: (_, x) => x,
  select: (_, condition, a, b) => v128.select(f32x4.notEqual(condition, ZERO()), a, b),
  div: (_, a, b) => f32x4.div(a, b),
  floorDiv: (_, a, b) => f32x4.floor(f32x4.div(a, b)),
  sqrt: (_, x) => f32x4.sqrt(x),
  floor: (_, x) => f32x4.floor(x),
  round: (_, x) => f32x4.nearest(x),
  // A mask of all ones is a NaN.
  step: (_, x) => v128.or(asBoolean(f32x4.less(ZERO(), x)), f32x4.notEqual(x, x)),
  // Infinity's bits are the exponent's, which only zeros and denormals lack.
  flush: (_, x) => v128.andNot(x, i32x4.equal(v128.and(x, f32x4.constant(Infinity)), ZERO())),
  toInteger: (_, x) => i32x4.fromF32x4(x),
  toFloat: (_, x) => f32x4.fromI32x4(x),
  xor: (_, a, b) => v128.xor(a, b),
  ...{ mixBits, uniform, tailDepth, normalQuantile },
  ...{ exp, expm1, log, log1p, tanh, softplus, erf, sin, cos, atan },
};

/** The node's four lanes, from those of its operands. */
export function applyMap(code: FunctionBuilder, { op, operands }: NodeOf<"map">, values: readonly Code[]): Code {
  const last = operands.at(-1)!;
  const lanes = lanesFor(last);
  switch (op) {
    case "equal":
    case "notEqual":
    case "less":
    case "lessEqual":
      return asBoolean(lanes[op](...values));
    case "max":
    case "min":
      // Against a fixed bound, as in relu, the quick form carries NaN through too.
      if (lanes === f32x4 && !Number.isNaN(literalOf(last) ?? NaN))
        return (op === "max" ? f32x4.atLeast : f32x4.atMost)(...values);
      return lanes[op](...values);
    case "add":
    case "sub":
    case "mul":
    case "neg":
    case "abs":
      return lanes[op](...values);
    default:
      if (op === "floorDiv" && lanes === i32x4) return floorDivideIntegers(values[0]!, values[1]!);
      return COMPOSITES[op](code, ...values);
  }
}
