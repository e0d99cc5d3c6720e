import { sizeOf } from "@shiftwise/core";
import { denseLayout, isDense, reshapeInPlace, slice } from "../graph/layout.js";
import { type Layout, literalOf, type View } from "../graph/nodes.js";
import type { Graph } from "./graph.js";

export function copy(graph: Graph, view: View): View {
  return graph.shared({ kind: "map", op: "copy" }, [view], view.shape, view.dtype);
}

export function takesMemory({ node }: View): boolean {
  return node.kind !== "literal" && node.kind !== "index";
}

function denseInMemory(graph: Graph, view: View): View {
  return takesMemory(view) && isDense(view) ? view : copy(graph, view);
}

export function reshape(graph: Graph, view: View, shape: readonly number[]): View {
  if (shape.includes(0)) return graph.literal(0, view.dtype, shape);
  return reshapeInPlace(view, shape) ?? reshapeInPlace(copy(graph, view), shape)!;
}

export function concat(graph: Graph, views: readonly View[], axis: number): View {
  const { dtype } = views[0]!;
  const parts = views.filter((view) => sizeOf(view.shape) > 0);
  const shape = (parts[0] ?? views[0]!).shape.with(
    axis,
    (parts.length > 0 ? parts : views).reduce((total, part) => total + part.shape[axis]!, 0),
  );
  const [first] = parts;
  if (!first) return graph.literal(0, dtype, shape);
  if (parts.length === 1) return first;
  const value = literalOf(first);
  if (value !== undefined && parts.every((part) => literalOf(part) === value))
    return graph.literal(value, dtype, shape);

  let end = 0;
  const places = parts.map((part) => {
    const start = end;
    end += part.shape[axis]!;
    return slice(denseLayout(shape), axis, start, end - start);
  });
  return graph.shared({ kind: "concat", places }, parts, shape, dtype);
}

export function pad(graph: Graph, view: View, axis: number, before: number, after: number, value: number): View {
  const margin = (length: number): View => graph.literal(value, view.dtype, view.shape.with(axis, length));
  return concat(graph, [margin(before), view, margin(after)], axis);
}

/** The adjoint of reading a dense tensor of `shape` through `place`, which has the shape of `view`. */
export function overlapAdd(graph: Graph, view: View, place: Layout, shape: readonly number[]): View {
  if (literalOf(view) === 0) return graph.literal(0, view.dtype, shape);
  return graph.shared({ kind: "overlapAdd", place }, [view], shape, view.dtype);
}

/** `[batch, outer, length, inner]` at `[batch, count]` gives `[batch, outer, count, inner]`. */
export function gather(graph: Graph, table: View, indices: View): View {
  const shape = table.shape.with(2, indices.shape[1]!);
  const value = literalOf(table);
  if (value !== undefined) return graph.literal(value, table.dtype, shape);
  const operands = [table, indices].map((operand) => denseInMemory(graph, operand));
  return graph.shared({ kind: "gather" }, operands, shape, table.dtype);
}

/** `[count, inner]` and `[count]` give `[segments, inner]`. */
export function segmentSum(graph: Graph, rows: View, indices: View, segments: number): View {
  const shape = rows.shape.with(0, segments);
  if (literalOf(rows) === 0) return graph.literal(0, rows.dtype, shape);
  const operands = [rows, indices].map((operand) => denseInMemory(graph, operand));
  return graph.shared({ kind: "segmentSum" }, operands, shape, rows.dtype);
}
