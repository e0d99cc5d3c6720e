import { literalOf, type MapOp, type View } from "../../graph/nodes.js";
import type { Graph } from "../../simplify/graph.js";
import { cast, map, type Operand } from "../../simplify/map.js";

/** `map`, bound to a graph. */
export type Apply = (op: MapOp, ...operands: readonly Operand[]) => View;

export function applyIn(graph: Graph): Apply {
  return (op, ...operands) => map(graph, op, ...operands);
}

/** `whenPositive` for x > 0, and otherwise the other, which must carry a NaN through. */
const bySign = (f: Apply, x: View, whenPositive: View, otherwise: View): View =>
  f("select", f("less", 0, x), whenPositive, otherwise);

const withSignOf = (f: Apply, x: View, magnitude: View): View =>
  f("select", f("less", x, 0), f("neg", magnitude), magnitude);

export const clip = (f: Apply, x: View, low: number, high: number): View => f("min", f("max", x, low), high);
export const leakyRelu = (f: Apply, x: View, slope: Operand): View => bySign(f, x, x, f("mul", x, slope));
const elu = (f: Apply, x: View, scale: number): View => bySign(f, x, x, f("mul", f("expm1", x), scale));
const cosineOfArcSine = (f: Apply, x: View): View => f("sqrt", f("mul", f("sub", 1, x), f("add", x, 1)));

function asinh(f: Apply, x: View): View {
  // |x| + x² / (1 + √(1 + x²)), in a form that neither cancels nor overflows.
  const size = f("abs", x);
  const inverse = f("div", 1, size);
  const excess = f("div", size, f("add", inverse, f("sqrt", f("add", f("mul", inverse, inverse), 1))));
  return withSignOf(f, x, f("log1p", f("add", size, excess)));
}

/** Functions of one float32 tensor, by kernel name. */
export const FLOAT_FUNCTIONS = {
  Exp: (f, x) => f("exp", x),
  Expm1: (f, x) => f("expm1", x),
  Log: (f, x) => f("log", x),
  Log1p: (f, x) => f("log1p", x),
  Sqrt: (f, x) => f("sqrt", x),
  Rsqrt: (f, x) => f("div", 1, f("sqrt", x)),
  Reciprocal: (f, x) => f("div", 1, x),
  Tanh: (f, x) => f("tanh", x),
  Sigmoid: (f, x) => f("div", 1, f("add", f("exp", f("neg", x)), 1)),
  Softplus: (f, x) => f("softplus", x),
  Erf: (f, x) => f("erf", x),
  Elu: (f, x) => elu(f, x, 1),
  Selu: (f, x) => f("mul", elu(f, x, 1.6732632423543772), 1.0507009873554805),
  Sin: (f, x) => f("sin", x),
  Cos: (f, x) => f("cos", x),
  Tan: (f, x) => f("div", f("sin", x), f("cos", x)),
  Atan: (f, x) => f("atan", x),
  Asin: (f, x) => f("atan", f("div", x, cosineOfArcSine(f, x))),
  Acos: (f, x) => f("mul", f("atan", f("sqrt", f("div", f("sub", 1, x), f("add", x, 1)))), 2),
  Sinh: (f, x) => f("mul", f("sub", f("expm1", x), f("expm1", f("neg", x))), 0.5),
  Cosh: (f, x) => f("mul", f("add", f("exp", x), f("exp", f("neg", x))), 0.5),
  Asinh: asinh,
  Acosh: (f, x) => f("log", f("add", x, f("mul", f("sqrt", f("sub", x, 1)), f("sqrt", f("add", x, 1))))),
  Atanh: (f, x) => f("mul", f("sub", f("log1p", x), f("log1p", f("neg", x))), 0.5),
  IsNan: (f, x) => f("notEqual", x, x),
  IsInf: (f, x) => f("equal", f("abs", x), Infinity),
  IsFinite: (f, x) => f("less", f("abs", x), Infinity),
} satisfies Record<string, (f: Apply, x: View) => View>;

/** Whole exponents up to this size become multiplications. */
const LARGEST_UNROLLED_EXPONENT = 64;

function wholePower(f: Apply, base: View, exponent: number): View {
  if (exponent === 1) return base;
  const root = wholePower(f, base, exponent >> 1);
  const square = f("mul", root, root);
  return exponent % 2 === 0 ? square : f("mul", square, base);
}

/** For a base and an exponent of one shape and type. */
export function power(graph: Graph, base: View, exponent: View): View {
  const f = applyIn(graph);
  const fixed = literalOf(exponent);
  if (fixed === 0) return graph.literal(1, base.dtype, base.shape);
  const unrolled = fixed !== undefined && Number.isInteger(fixed) && Math.abs(fixed) <= LARGEST_UNROLLED_EXPONENT;
  if (unrolled && fixed > 0) return wholePower(f, base, fixed);
  if (base.dtype === "int32") {
    const real = power(graph, cast(graph, base, "float32"), cast(graph, exponent, "float32"));
    return f("select", f("less", exponent, 0), f("toInteger", real), f("toInteger", f("round", real)));
  }
  if (unrolled) return f("div", 1, wholePower(f, base, -fixed));
  if (fixed === 0.5) return f("sqrt", base);

  // A negative base has a power only if the exponent is whole; otherwise its logarithm supplies the NaN.
  const isWhole = f("equal", f("floor", exponent), exponent);
  const half = f("mul", exponent, 0.5);
  const isOdd = f("mul", isWhole, f("notEqual", f("floor", half), half));
  const size = f("exp", f("mul", exponent, f("log", f("select", isWhole, f("abs", base), base))));
  return f("select", f("equal", exponent, 0), 1, f("select", isOdd, withSignOf(f, base, size), size));
}
