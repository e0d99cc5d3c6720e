import type { tf } from "@shiftwise/backend";
import { InputError, sizeOf } from "@shiftwise/core";
import { CannotCompile } from "../../cannot-compile.js";
import { insertAxis, reverse, slice, swapLastAxes } from "../../graph/layout.js";
import { identityOf, type ReduceOp, type View } from "../../graph/nodes.js";
import type { Graph } from "../../simplify/graph.js";
import { cast, map } from "../../simplify/map.js";
import { pad } from "../../simplify/movement.js";
import { product } from "../../simplify/product.js";
import { reduce } from "../../simplify/reduce.js";
import { applyIn, clip, FLOAT_FUNCTIONS, leakyRelu } from "./formulas.js";
import { axesOf, axisOf, type Inputs, type Kernels, type Lowering } from "./lowering.js";

interface ReduceAttributes {
  readonly axis?: number | number[] | null;
  /** What `Max` calls its axes. */
  readonly reductionIndices?: number | number[] | null;
  readonly keepDims?: boolean;
}

function reduceOver(graph: Graph, op: ReduceOp, x: View, { axis, reductionIndices, keepDims }: ReduceAttributes): View {
  const axes = axesOf(x, axis ?? reductionIndices).sort((a, b) => a - b);
  const reduced = reduce(graph, op, x, axes);
  return keepDims ? axes.reduce(insertAxis, reduced) : reduced;
}

function reduction(op: ReduceOp): Lowering {
  return (graph, { x }: Inputs, attributes: ReduceAttributes) => reduceOver(graph, op, x, attributes);
}

/** The first position of the extreme. Like TensorFlow.js, it skips NaN. */
function positionOf(op: "max" | "min"): Lowering {
  return (graph, { x }: Inputs, attributes: tf.ArgMaxAttrs) => {
    const f = applyIn(graph);
    const axis = axisOf(x, attributes.axis);
    const length = x.shape[axis]!;
    const numbers = f("select", f("equal", x, x), x, identityOf(op, x.dtype));
    const isExtreme = f("equal", numbers, reduceOver(graph, op, numbers, { axis, keepDims: true }));
    const positions = graph.positions(x.shape.map((_, other) => (other === axis ? length : 1)));
    return reduce(graph, "min", f("select", isExtreme, positions, length), [axis]);
  };
}

/** A running total by doubling: each pass combines every element with the one `reach` before it. */
function scan(op: "add" | "mul"): Lowering {
  return (graph, { x }: Inputs, attributes: tf.CumsumAttrs) => {
    const axis = axisOf(x, attributes.axis);
    const length = x.shape[axis]!;
    if (length === 0) return x;
    const oriented = (view: View): View => (attributes.reverse ? reverse(view, axis) : view);
    const shifted = (view: View, by: number): View =>
      pad(graph, slice(view, axis, 0, length - by), axis, by, 0, identityOf(op, view.dtype));
    const terms = oriented(x.dtype === "bool" ? cast(graph, x, "int32") : x);
    let totals = attributes.exclusive ? shifted(terms, 1) : terms;
    for (let reach = 1; reach < length; reach *= 2) totals = map(graph, op, totals, shifted(totals, reach));
    return oriented(totals);
  };
}

function matMul(graph: Graph, { a, b }: Inputs<"a" | "b">, { transposeA, transposeB }: tf.BatchMatMulAttrs): View {
  if (a.dtype !== "float32") throw new CannotCompile(`the kernel BatchMatMul is not supported for ${a.dtype}`);
  const oriented = (view: View, swap: boolean): View => (swap && view.shape.length > 1 ? swapLastAxes(view) : view);
  const [left, right] = [oriented(a, transposeA), oriented(b, transposeB)];
  if (left.shape.length < 2 || left.shape.at(-1) !== right.shape.at(-2))
    throw new InputError(
      "SHAPE_MISMATCH",
      `matMul cannot multiply [${left.shape.join(", ")}] by [${right.shape.join(", ")}]. ` +
        "Give two matrices whose inner sizes agree.",
    );
  return product(graph, left, right);
}

function fusedMatMul(
  graph: Graph,
  inputs: Inputs<"a" | "b"> & Partial<Inputs<"bias" | "preluActivationWeights">>,
  attributes: tf._FusedMatMulAttrs,
): View {
  const f = applyIn(graph);
  const x = f("add", matMul(graph, inputs, attributes), inputs.bias ?? 0);
  const activations = {
    linear: () => x,
    relu: () => f("max", x, 0),
    relu6: () => clip(f, x, 0, 6),
    elu: () => FLOAT_FUNCTIONS.Elu(f, x),
    sigmoid: () => FLOAT_FUNCTIONS.Sigmoid(f, x),
    prelu: () => leakyRelu(f, x, inputs.preluActivationWeights!),
    leakyrelu: () => leakyRelu(f, x, attributes.leakyreluAlpha ?? 0.2),
  };
  return activations[attributes.activation]();
}

export const REDUCING_KERNELS: Kernels = {
  Sum: reduction("add"),
  Prod: reduction("mul"),
  Max: reduction("max"),
  Min: reduction("min"),
  Any: reduction("max"),
  All: reduction("min"),
  Mean(graph, { x }: Inputs, attributes: ReduceAttributes) {
    const count = sizeOf(axesOf(x, attributes.axis).map((axis) => x.shape[axis]!));
    return map(graph, "div", reduceOver(graph, "add", cast(graph, x, "float32"), attributes), count);
  },
  ArgMax: positionOf("max"),
  ArgMin: positionOf("min"),
  Cumsum: scan("add"),
  Cumprod: scan("mul"),
  Softmax(graph, { logits }: Inputs<"logits">, { dim }: tf.SoftmaxAttrs) {
    const over = { axis: dim, keepDims: true };
    const weights = map(graph, "exp", map(graph, "sub", logits, reduceOver(graph, "max", logits, over)));
    return map(graph, "div", weights, reduceOver(graph, "add", weights, over));
  },
  BatchMatMul: matMul,
  _FusedMatMul: fusedMatMul,
};
