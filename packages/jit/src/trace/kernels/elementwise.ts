import { tf } from "@shiftwise/backend";
import { broadcast } from "../../graph/layout.js";
import type { MapOp, View } from "../../graph/nodes.js";
import type { Graph } from "../../simplify/graph.js";
import { cast, map } from "../../simplify/map.js";
import { sum } from "../../simplify/sum.js";
import { supportedType } from "../tracing-backend.js";
import { type Apply, applyIn, clip, FLOAT_FUNCTIONS, leakyRelu, power } from "./formulas.js";
import type { InputList, Inputs, Kernels, Lowering } from "./lowering.js";

/** Keeps the input's type. */
function unary<Attributes>(formula: (f: Apply, x: View, attributes: Attributes) => View): Lowering {
  return (graph, { x }: Inputs, attributes: Attributes) => formula(applyIn(graph), x, attributes);
}

function floatUnary<Attributes>(formula: (f: Apply, x: View, attributes: Attributes) => View): Lowering {
  return (graph, { x }: Inputs, attributes: Attributes) =>
    formula(applyIn(graph), cast(graph, x, "float32"), attributes);
}

/** Computes in float32, and gives the result the input's type. */
function viaFloat<Attributes>(formula: (f: Apply, x: View, attributes: Attributes) => View): Lowering {
  return (graph, { x }: Inputs, attributes: Attributes) =>
    cast(graph, formula(applyIn(graph), cast(graph, x, "float32"), attributes), x.dtype);
}

function withOneType(graph: Graph, a: View, b: View): [View, View] {
  const dtype = supportedType(tf.upcastType(a.dtype, b.dtype));
  return [cast(graph, a, dtype), cast(graph, b, dtype)];
}

function binary(formula: MapOp | ((f: Apply, a: View, b: View) => View)): Lowering {
  return (graph, { a, b }: Inputs<"a" | "b">) => {
    const operands = withOneType(graph, a, b);
    return typeof formula === "string" ? map(graph, formula, ...operands) : formula(applyIn(graph), ...operands);
  };
}

export const ELEMENTWISE_KERNELS: Kernels = {
  ...Object.fromEntries(Object.entries(FLOAT_FUNCTIONS).map(([name, formula]) => [name, floatUnary(formula)])),
  Identity: unary((_, x) => x),
  Neg: unary((f, x) => f("neg", x)),
  Abs: unary((f, x) => f("abs", x)),
  Square: unary((f, x) => f("mul", x, x)),
  Relu: unary((f, x) => f("max", x, 0)),
  Relu6: unary((f, x) => clip(f, x, 0, 6)),
  LogicalNot: unary((f, x) => f("equal", x, 0)),
  ClipByValue: unary((f, x, { clipValueMin, clipValueMax }: tf.ClipByValueAttrs) =>
    clip(f, x, clipValueMin, clipValueMax),
  ),
  LeakyRelu: floatUnary((f, x, { alpha }: tf.LeakyReluAttrs) => leakyRelu(f, x, alpha)),
  Floor: viaFloat((f, x) => f("floor", x)),
  Ceil: viaFloat((f, x) => f("neg", f("floor", f("neg", x)))),
  Round: viaFloat((f, x) => f("round", x)),
  Sign: viaFloat((f, x) => f("sub", f("step", x), f("step", f("neg", x)))),
  Step: viaFloat((f, x, { alpha }: tf.StepAttrs) => f("add", f("step", x), f("mul", f("sub", 1, f("step", x)), alpha))),
  Cast: (graph, { x }: Inputs, { dtype }: tf.CastAttrs) => cast(graph, x, supportedType(dtype)),

  Add: (graph, { a, b }: Inputs<"a" | "b">) => sum(graph, ...withOneType(graph, a, b)),
  Sub: binary("sub"),
  Multiply: binary("mul"),
  FloorDiv: binary("floorDiv"),
  Maximum: binary("max"),
  Minimum: binary("min"),
  Equal: binary("equal"),
  NotEqual: binary("notEqual"),
  Less: binary("less"),
  LessEqual: binary("lessEqual"),
  Greater: binary((f, a, b) => f("less", b, a)),
  GreaterEqual: binary((f, a, b) => f("lessEqual", b, a)),
  LogicalAnd: binary("mul"),
  LogicalOr: binary("max"),
  Mod: binary((f, a, b) => f("sub", a, f("mul", f("floorDiv", a, b), b))),
  SquaredDifference: binary((f, a, b) => f("mul", f("sub", a, b), f("sub", a, b))),
  RealDiv: (graph, { a, b }: Inputs<"a" | "b">) =>
    map(graph, "div", cast(graph, a, "float32"), cast(graph, b, "float32")),
  Pow(graph, { a, b }: Inputs<"a" | "b">) {
    const shape = tf.backend_util.assertAndGetBroadcastShape([...a.shape], [...b.shape]);
    return power(graph, ...withOneType(graph, broadcast(a, shape), broadcast(b, shape)));
  },
  Prelu: (graph, { x, alpha }: Inputs<"x" | "alpha">) => leakyRelu(applyIn(graph), x, alpha),
  EluGrad: (graph, { dy, y }: Inputs<"dy" | "y">) =>
    map(graph, "mul", dy, map(graph, "add", map(graph, "min", y, 0), 1)),

  Select: (graph, { condition, t, e }: Inputs<"condition" | "t" | "e">) =>
    map(graph, "select", condition, ...withOneType(graph, t, e)),
  AddN: (graph, terms: InputList) => Object.values(terms).reduce((total, term) => sum(graph, total, term)),
  FusedBatchNorm(
    graph,
    { x, mean, variance, scale, offset }: Inputs<"x" | "mean" | "variance"> & Partial<Inputs<"scale" | "offset">>,
    { varianceEpsilon = 0.001 }: Partial<tf.FusedBatchNormAttrs>,
  ) {
    const f = applyIn(graph);
    const gain = f("div", scale ?? 1, f("sqrt", f("add", variance, varianceEpsilon)));
    return f("add", f("mul", f("sub", x, mean), gain), offset ?? 0);
  },
};
