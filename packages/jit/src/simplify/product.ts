import { tf } from "@shiftwise/backend";
import { sizeOf } from "@shiftwise/core";
import { broadcast, isWhole, swapLastAxes } from "../graph/layout.js";
import { DOT_BLOCK, literalOf, type View } from "../graph/nodes.js";
import { type Graph, keyOf } from "./graph.js";
import { map } from "./map.js";
import { copy, reshape, takesMemory } from "./movement.js";
import { reduce } from "./reduce.js";

/** `[batch, m, k] × [batch, k, 1]` as a sum of products, which can fuse. It walks the matrix in memory order. */
function matrixTimesVector(graph: Graph, matrix: View, column: View): View {
  if (matrix.strides[1] === 1) return reduce(graph, "add", map(graph, "mul", swapLastAxes(matrix), column), [1]);
  return reduce(graph, "add", map(graph, "mul", matrix, swapLastAxes(column)), [2]);
}

/** `AᵀA`, given its transpose. */
function gramBehind(transposed: View): View | undefined {
  const view = swapLastAxes(transposed);
  if (view.node.kind !== "product" || !isWhole(view)) return undefined;
  const [left, right] = view.node.operands as [View, View];
  const [batch, size] = left.shape;
  const isSquare = right.shape[2] === size && view.shape.join() === [batch, size, size].join();
  return isSquare && keyOf(swapLastAxes(left)) === keyOf(right) ? view : undefined;
}

/**
 * The gradient of the quadratic forms `x G xᵀ` holds `(w x) Gᵀ`, with one weight for each row. Where `G` is symmetric
 * that is `w (x G)`, a product that the step has already.
 */
function reuseQuadraticForm(graph: Graph, left: View, right: View): View | undefined {
  const gram = gramBehind(right);
  const { node } = left;
  if (!gram || node.kind !== "map" || node.op !== "mul" || !isWhole(left)) return undefined;
  const factors = node.operands.map((operand) => reshape(graph, operand, left.shape));
  const weights = factors.findIndex(({ strides }) => strides[2] === 0);
  if (weights < 0) return undefined;
  const rows = reshape(graph, batchedProduct(graph, factors[1 - weights]!, gram), left.shape);
  return map(graph, "mul", rows, factors[weights]!);
}

/** Dot products as a batch of their blocks, which threads can share. The blocks are those of a single product. */
function dotsInBlocks(graph: Graph, a: View, b: View): View {
  const [m, k, n] = [a.shape[1]!, a.shape[2]!, b.shape[2]!];
  const blocks = Math.floor(k / DOT_BLOCK);
  const dots = (first: number, count: number, length: number): View => {
    const left = { ...a, shape: [count, m, length], strides: a.strides.with(0, DOT_BLOCK), offset: a.offset + first };
    const right = { ...b, shape: [count, length, n], strides: b.strides.with(0, DOT_BLOCK), offset: b.offset + first };
    return graph.shared({ kind: "product", along: "k" }, [left, right], [count, m, n], "float32");
  };
  const total = reduce(graph, "add", dots(0, blocks, DOT_BLOCK), [0]);
  return k % DOT_BLOCK === 0 ? total : map(graph, "add", total, dots(blocks * DOT_BLOCK, 1, k % DOT_BLOCK));
}

/** `[batch, m, k] × [batch, k, n]`. The result has the elements of `[batch, m, n]`, in any shape. */
function batchedProduct(graph: Graph, left: View, right: View): View {
  const [batch, m, k] = left.shape as [number, number, number];
  const n = right.shape[2]!;
  if (k === 1) return map(graph, "mul", left, right);
  if (n === 1) return matrixTimesVector(graph, left, right);
  if (m === 1) return matrixTimesVector(graph, swapLastAxes(right), swapLastAxes(left));
  const reused = reuseQuadraticForm(graph, left, right);
  if (reused) return reused;

  const [a, b] = [left, right].map((view) =>
    takesMemory(view) && view.strides.every((stride) => stride >= 0) ? view : copy(graph, view),
  ) as [View, View];
  // Dot products end with a sum across lanes, which pays when they are long or a transposed copy would be little used.
  if (b.strides[2] !== 1 && a.strides[2] === 1 && b.strides[1] === 1 && k >= Math.min(128, 2 * m)) {
    if (batch === 1 && m * n <= DOT_BLOCK && k >= 16 * DOT_BLOCK) return dotsInBlocks(graph, a, b);
    return graph.shared({ kind: "product", along: "k" }, [a, b], [batch, m, n], "float32");
  }
  const rows = b.strides[2] === 1 ? b : copy(graph, b);
  return graph.shared({ kind: "product", along: "n" }, [a, rows], [batch, m, n], "float32");
}

/** `[…, m, k] × […, k, n]`, broadcast over the leading axes. */
export function product(graph: Graph, left: View, right: View): View {
  const leading = tf.backend_util.assertAndGetBroadcastShape(left.shape.slice(0, -2), right.shape.slice(0, -2));
  const shape = [...leading, left.shape.at(-2)!, right.shape.at(-1)!];
  if ([left, right].some((view) => literalOf(view) === 0 || view.shape.includes(0)))
    return graph.literal(0, "float32", shape);
  const batched = (view: View): View => {
    const matrix = view.shape.slice(-2);
    return reshape(graph, broadcast(view, [...leading, ...matrix]), [sizeOf(leading), ...matrix]);
  };
  return reshape(graph, batchedProduct(graph, batched(left), batched(right)), shape);
}
