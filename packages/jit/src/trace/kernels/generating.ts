import { RANDOM_KERNEL, type RandomAttributes, tf } from "@shiftwise/backend";
import { dropAxis, insertAxis, slice } from "../../graph/layout.js";
import type { DataType, View } from "../../graph/nodes.js";
import type { Graph } from "../../simplify/graph.js";
import { cast, map } from "../../simplify/map.js";
import { reshape } from "../../simplify/movement.js";
import { stockRandomError, supportedType } from "../tracing-backend.js";
import { applyIn } from "./formulas.js";
import type { Inputs, Kernels } from "./lowering.js";

function sequence(graph: Graph, start: number, step: number, length: number, dtype: DataType): View {
  return graph.constant(
    Array.from({ length }, (_, at) => start + at * step),
    [length],
    dtype,
  );
}

/** The key is mixed once per step. Each element then hashes its own position, as `randomBits` does. */
function draw(graph: Graph, { seed }: Inputs<"seed">, { shape, distribution, path }: RandomAttributes): View {
  const f = applyIn(graph);
  const word = (at: 0 | 1): View => f("xor", dropAxis(slice(seed, 0, at, 1), 0), path[at]);
  const first = f("mixBits", word(0));
  const second = f("mixBits", f("add", word(1), first));
  const uniform = f("uniform", graph.positions(shape), first, second);
  return distribution === "uniform" ? uniform : f("normalQuantile", uniform, f("tailDepth", uniform));
}

export const GENERATING_KERNELS: Kernels = {
  [RANDOM_KERNEL.name]: draw,
  Multinomial() {
    throw stockRandomError("multinomial");
  },
  Fill: (graph, _: unknown, { shape, value, dtype }: tf.FillAttrs) =>
    graph.literal(Number(value), supportedType(dtype), shape),
  ZerosLike: (graph, { x }: Inputs) => graph.literal(0, x.dtype, x.shape),
  OnesLike: (graph, { x }: Inputs) => graph.literal(1, x.dtype, x.shape),
  Range(graph, _: unknown, { start, stop, step, dtype }: tf.RangeAttrs) {
    // TensorFlow.js counts down with the default step when `stop` is the lower end.
    const stride = stop < start && step === 1 ? -1 : step;
    return sequence(graph, start, stride, Math.max(0, Math.ceil((stop - start) / stride)), dtype);
  },
  LinSpace: (graph, _: unknown, { start, stop, num }: tf.LinSpaceAttrs) =>
    sequence(graph, start, (stop - start) / Math.max(1, num - 1), num, "float32"),
  OneHot(graph, { indices }: Inputs<"indices">, { depth, onValue, offValue, dtype }: tf.OneHotAttrs) {
    const type = supportedType(dtype);
    const matches = map(graph, "equal", insertAxis(indices, indices.shape.length), graph.positions([depth]));
    if (onValue === 1 && offValue === 0) return cast(graph, matches, type);
    return map(graph, "select", matches, onValue, graph.literal(offValue, type));
  },
  Diag(graph, { x }: Inputs) {
    const flat = reshape(graph, x, [tf.util.sizeFromShape([...x.shape])]);
    const positions = graph.positions(flat.shape);
    const onDiagonal = map(graph, "equal", insertAxis(positions, 1), positions);
    return reshape(graph, map(graph, "select", onDiagonal, flat, 0), [...x.shape, ...x.shape]);
  },
};
