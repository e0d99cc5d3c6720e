import { type Forest, linksOf, type Nodes } from "../forest/forest.js";
import { eachStep } from "../forest/steps.js";

/**
 * Pools the scores of leaves that are out of order, in place, until no step along a monotone column goes the wrong way
 * (Burdakov et al., 2006). That costs less fit than bounding a child by its parent's midpoint. `directions` is by column.
 */
export function poolViolators(
  tree: Nodes & Pick<Forest, "cells">,
  weights: readonly number[],
  directions: ArrayLike<number>,
): void {
  const { splits, values, cells } = tree;
  const directionAt = (node: number): number => directions[cells[splits[node]!]!.column]!;
  if (!splits.some((cell, node) => cell >= 0 && directionAt(node))) return;
  const { children } = linksOf(tree);
  // Each leaf comes after all those that it must not fall below.
  const leaves: number[] = [];
  const lower: number[][] = [];
  function list(node: number): void {
    if (splits[node]! < 0) {
      lower[node] = [];
      leaves.push(node);
      return;
    }
    const direction = directionAt(node);
    list(children[node]! + +(direction < 0));
    list(children[node]! + +(direction >= 0));
    if (direction)
      eachStep(tree, children, node, (before, after) =>
        direction > 0 ? lower[after]!.push(before) : lower[before]!.push(after),
      );
  }
  list(0);

  const [pools, mass] = [splits.map((_, node) => node), [...weights]];
  const poolOf = (leaf: number): number => (pools[leaf] === leaf ? leaf : (pools[leaf] = poolOf(pools[leaf]!)));
  for (const leaf of leaves)
    for (;;) {
      let highest = leaf;
      for (const other of lower[leaf]!) if (values[poolOf(other)]! > values[highest]!) highest = poolOf(other);
      if (highest === leaf) break;
      mass[leaf]! += mass[highest]!;
      const pooled = values[leaf]! + ((values[highest]! - values[leaf]!) * mass[highest]!) / mass[leaf]!;
      values[leaf] = Math.min(pooled, values[highest]!);
      lower[leaf]!.push(...lower[highest]!);
      pools[highest] = leaf;
    }
  for (const leaf of leaves) values[leaf] = values[poolOf(leaf)]!;
}
