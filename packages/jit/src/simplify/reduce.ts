import { sizeOf } from "@shiftwise/core";
import { dropAxis, slice } from "../graph/layout.js";
import { identityOf, literalOf, type ReduceOp, type View } from "../graph/nodes.js";
import type { Graph } from "./graph.js";
import { map } from "./map.js";
import { reshape } from "./movement.js";

/** Sums down columns accumulate in float32, so longer ones than this are taken in blocks. */
const LONGEST_COLUMN = 1024;
const COLUMN_BLOCK = 256;

/** `[outer, length, inner]` to `[outer, inner]`. */
function sumInBlocks(graph: Graph, view: View): View {
  const [outer, length, inner] = view.shape as [number, number, number];
  const blocks = Math.floor(length / COLUMN_BLOCK);
  const covered = blocks * COLUMN_BLOCK;
  const blocked = reshape(graph, slice(view, 1, 0, covered), [outer, blocks, COLUMN_BLOCK, inner]);
  const total = reduce(graph, "add", reduce(graph, "add", blocked, [2]), [1]);
  return map(graph, "add", total, reduce(graph, "add", slice(view, 1, covered, length - covered), [1]));
}

/** Removes the adjacent axes from `first` to `last`. */
function reduceRun(graph: Graph, op: ReduceOp, view: View, first: number, last: number): View {
  const shape = view.shape.toSpliced(first, last - first + 1);
  const length = sizeOf(view.shape.slice(first, last + 1));
  const inner = sizeOf(view.shape.slice(last + 1));
  if (length === 1) return reshape(graph, view, shape);
  if (op === "add" && inner > 1 && length > LONGEST_COLUMN) {
    const columns = reshape(graph, view, [sizeOf(shape) / inner, length, inner]);
    return reshape(graph, sumInBlocks(graph, columns), shape);
  }
  return graph.shared({ kind: "reduce", op, length, inner }, [view], shape, view.dtype);
}

/** Removes `axes`. */
export function reduce(graph: Graph, op: ReduceOp, view: View, axes: readonly number[]): View {
  const kept = view.shape.filter((_, axis) => !axes.includes(axis));
  if (view.shape.includes(0)) return graph.literal(identityOf(op, view.dtype), view.dtype, kept);
  if (literalOf(view) === 0) return graph.literal(0, view.dtype, kept);

  // Along a broadcast axis, a sum is a multiple and an extreme is the value itself.
  const repeated = op === "mul" ? undefined : axes.find((axis) => view.strides[axis] === 0);
  if (repeated !== undefined) {
    const others = axes.filter((axis) => axis !== repeated).map((axis) => (axis > repeated ? axis - 1 : axis));
    const once = reduce(graph, op, dropAxis(view, repeated), others);
    return op === "add" ? map(graph, "mul", once, view.shape[repeated]!) : once;
  }

  let result = view;
  for (let last = view.shape.length - 1; last >= 0; last--) {
    if (!axes.includes(last)) continue;
    let first = last;
    while (axes.includes(first - 1)) first--;
    result = reduceRun(graph, op, result, first, last);
    last = first;
  }
  return result;
}
