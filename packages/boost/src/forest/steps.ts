import { type Forest, linksOf, type Nodes } from "./forest.js";

/**
 * Calls `visit` with each pair of leaves between which a row can step as one column passes the threshold of `node`. Cells of
 * other columns are taken to vary freely, which can only add pairs.
 */
export function eachStep(
  { splits, values, cells }: Nodes & Pick<Forest, "cells">,
  children: Int32Array,
  node: number,
  visit: (before: number, after: number) => void,
): void {
  const [{ column }, edge] = [cells[splits[node]!]!, values[node]!];
  // The splits on the way down, and which child was taken: 1 for the second.
  const [path, sides] = [[] as number[], [] as number[]];
  function isOpen(at: number, side: number): boolean {
    for (let step = 0; step < path.length; step++) {
      const other = path[step]!;
      if (splits[other] !== splits[at] || sides[step] === side) continue;
      if (side === 1 ? values[at]! >= values[other]! : values[at]! <= values[other]!) return false;
    }
    return true;
  }
  function descend(before: number, after: number): void {
    const isBefore = splits[before]! >= 0;
    const at = isBefore ? before : after;
    if (splits[at]! < 0) return visit(before, after);
    const isOwn = cells[splits[at]!]!.column === column;
    for (let side = 0; side < 2; side++) {
      if (isOwn ? side !== +(isBefore ? edge > values[at]! : edge >= values[at]!) : !isOpen(at, side)) continue;
      path.push(at);
      sides.push(side);
      descend(isBefore ? children[at]! + side : before, isBefore ? after : children[at]! + side);
      path.pop();
      sides.pop();
    }
  }
  descend(children[node]!, children[node]! + 1);
}

/** Whether a score may rise, and whether it may fall. */
export interface Trend {
  readonly rises: boolean;
  readonly falls: boolean;
}

/** For each output: what can happen as a column grows, in any tree and at any row. It reads nothing but the nodes. */
export function trendsOf(forest: Forest, column: number): Trend[] {
  const { outputs, cells, splits, values } = forest;
  const { roots, children } = linksOf(forest);
  const trends = Array.from({ length: outputs }, () => ({ rises: false, falls: false }));
  roots.forEach((root, tree) => {
    const trend = trends[tree % outputs]!;
    for (let node = root; node < (roots[tree + 1] ?? splits.length) && !(trend.rises && trend.falls); node++) {
      const cell = cells[splits[node]!];
      if (cell?.column !== column) continue;
      if (cell.table) trend.rises = trend.falls = true;
      else
        eachStep(forest, children, node, (before, after) => {
          trend.rises ||= values[after]! > values[before]!;
          trend.falls ||= values[after]! < values[before]!;
        });
    }
  });
  return trends;
}
