import { breaksOf } from "../graph/layout.js";
import type { Layout, NodeOf } from "../graph/nodes.js";

/** A node that a loop computes as it walks over the elements of the node's operands. */
export type LoopNode = NodeOf<"map" | "reduce">;

/**
 * The sizes of a loop nest's blocks, falling from the whole: `[4, 5, 6]` is 120, 30, 6. Two nests can be one if
 * together each block divides the one before it.
 */
export type Blocks = readonly number[];

function normalise(blocks: readonly number[]): Blocks {
  return [...new Set(blocks)].filter((block) => block > 1).sort((a, b) => b - a);
}

/** The fewest loops that walk `size` elements of every layout with even strides. */
export function blocksOver(size: number, layouts: readonly Layout[]): Blocks {
  return normalise([size, ...layouts.flatMap(breaksOf)]);
}

/** For each element that a reduction reads, the element of the result that it goes into. */
export function reductionTarget({ size, length, inner }: NodeOf<"reduce">): Layout {
  return { shape: [size / inner, length, inner], strides: [inner, 0, 1], offset: 0 };
}

export function blocksOf(node: LoopNode): Blocks {
  if (node.kind === "map") return blocksOver(node.size, node.operands);
  return blocksOver(node.size * node.length, [...node.operands, reductionTarget(node)]);
}

/** Nothing, if no one nest serves both. */
export function mergeBlocks(a: Blocks, b: Blocks): Blocks | undefined {
  if (a[0] !== b[0]) return undefined;
  const merged = normalise([...a, ...b]);
  return merged.every((block, at) => at === 0 || merged[at - 1]! % block === 0) ? merged : undefined;
}

/** The number of turns of each loop, outermost first. */
export function loopLengths(blocks: Blocks): number[] {
  return blocks.length === 0 ? [1] : blocks.map((block, at) => block / (blocks[at + 1] ?? 1));
}
