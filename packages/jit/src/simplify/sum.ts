import { isWhole } from "../graph/layout.js";
import type { NodeOf, View } from "../graph/nodes.js";
import { type Graph, keyOf } from "./graph.js";
import { map } from "./map.js";
import { reshape } from "./movement.js";
import { product } from "./product.js";

/** How many additions back to look for a product with a common factor. */
const SEARCH_DEPTH = 32;

const isSame = (a: View, b: View): boolean =>
  a.node === b.node && a.shape.join() === b.shape.join() && keyOf(a) === keyOf(b);

/** `AB + AC = A(B + C)`, and likewise on the right. */
function factorOut(graph: Graph, first: NodeOf<"product">, second: NodeOf<"product">): View | undefined {
  const [a, b] = first.operands as [View, View];
  const [c, d] = second.operands as [View, View];
  if (isSame(a, c)) return product(graph, a, map(graph, "add", b, d));
  return isSame(b, d) ? product(graph, map(graph, "add", a, c), b) : undefined;
}

/** `total + term`, flat, if `total` is a running sum that holds a product with which `term` shares a factor. */
function mergeInto(graph: Graph, total: View, term: NodeOf<"product">, depth: number): View | undefined {
  const { node } = total;
  if (depth === 0 || node.size !== term.size || !isWhole(total)) return undefined;
  const flat = (view: View | undefined): View | undefined => view && reshape(graph, view, [term.size]);
  if (node.kind === "product") return flat(factorOut(graph, node, term));
  if (node.kind !== "map" || node.op !== "add") return undefined;

  // Only one side is followed further than a step, which keeps the search linear.
  const deep = node.operands.findIndex((operand) => operand.node.kind === "map");
  for (const [side, operand] of node.operands.entries()) {
    const merged = mergeInto(graph, operand, term, side === deep ? depth - 1 : 1);
    if (merged) return map(graph, "add", merged, flat(node.operands[1 - side])!);
  }
  return undefined;
}

/**
 * `a + b`. A matrix that is used several times gets a gradient that is a sum of products, and where the uses share
 * their other operand, one product does for all.
 */
export function sum(graph: Graph, a: View, b: View): View {
  if (a.shape.join() !== b.shape.join()) return map(graph, "add", a, b);
  for (const [total, term] of [
    [a, b],
    [b, a],
  ] as const) {
    const merged = term.node.kind === "product" && isWhole(term) && mergeInto(graph, total, term.node, SEARCH_DEPTH);
    if (merged) return reshape(graph, merged, a.shape);
  }
  return map(graph, "add", a, b);
}
