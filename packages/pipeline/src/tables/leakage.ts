// Whether a row's group gives its label away. The nearest row stands in for a model that can learn rows by heart.
import type { Matrix } from "@shiftwise/core";
import { moments, upTo } from "@shiftwise/core/statistics";
import { lineResiduals } from "../data/line-residuals.js";
import { type Neighbours, searchNeighbours } from "./neighbours.js";
import { constantWithin } from "./subjects.js";

export interface Leakage extends Pick<Neighbours, "isSharedBy"> {
  /** The share of the label's variance, beyond a line's, that the nearest row tells only if it is of the same group. */
  readonly size: number;
}

const LEAST = { size: 0.1, errors: 3 };

function leakageAmong({ found, isSharedBy }: Neighbours, residuals: readonly Float64Array[]): Leakage | undefined {
  const variance = residuals.reduce((sum, each) => sum + moments(each).sd ** 2, 0);
  const gains = Float64Array.from(found, ({ row, any, stranger }) =>
    residuals.reduce((sum, each) => sum + (each[row]! * (each[any.row]! - each[stranger.row]!)) / variance, 0),
  );
  const { mean: size, sd } = moments(gains);
  return size > Math.max(LEAST.size, (LEAST.errors * sd) / Math.sqrt(gains.length)) ? { size, isSharedBy } : undefined;
}

/**
 * The leakage under each of the `groupings`, if it has any. `outcomes` has the amounts, or a column of 0 and 1 for each of
 * some classes. A model may know a group by any columns.
 */
export function findLeakages(
  x: Matrix<Float32Array>,
  outcomes: readonly Float64Array[],
  groupings: readonly Float64Array[],
): (Leakage | undefined)[] {
  let overAll: Neighbours[] | undefined;
  return groupings.map((ids, at) => {
    const traits = constantWithin(x, ids);
    // A line through the groups' own traits would take up their effects.
    const varying = upTo(x.cols).filter((col) => !traits.includes(col));
    const residuals = outcomes.map((y) => lineResiduals(x, y, varying));
    const byTraits = traits.length > 0 ? leakageAmong(searchNeighbours(x, [ids], traits)[0]!, residuals) : undefined;
    return byTraits ?? leakageAmong((overAll ??= searchNeighbours(x, groupings, upTo(x.cols)))[at]!, residuals);
  });
}
