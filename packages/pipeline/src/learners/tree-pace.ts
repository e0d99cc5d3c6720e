import type { Matrix } from "@shiftwise/core";
import type { Effort } from "./effort.js";
import type { Run } from "./learner.js";

/** Each member holds out one of the `folds`. */
export type Pace = Readonly<Record<"members" | "rounds" | "rate" | "bins" | "folds", number>>;

/** An effort's trees are for one output, and for up to this many rows × columns. Past those they are fewer, and learn faster. */
const BUDGET = { cells: 6.25e6, leastRounds: 40, mostRate: 0.3 };
/** A tree searches every bin of every column in every leaf. Past this many in all, columns get fewer bins. */
const BINS = { searched: 2e6, least: 16, most: 255 };
/** From `ampleRows`, the members hold out a quarter of the rows between them, and below it half. */
const FOLDS = { least: 8, ampleRows: 2000 };

/** How much boosting a table of this size gets. */
export function paceOf(
  { rows, cols }: Matrix,
  outputs: number,
  { mode, steps, settings }: Run,
  { trees }: Effort,
): Pace {
  const wanted = mode === "final" ? trees : { members: 2, rate: 2 * trees.rate, rounds: trees.rounds / 2 };
  const share = Math.min(1, BUDGET.cells / (rows * cols)) / outputs;
  const members = share < 0.5 ? 2 : wanted.members;
  const affordable = (share * wanted.members * wanted.rounds) / members;
  // A fit that is given few steps is meant to be short.
  const rounds = Math.round(Math.max(BUDGET.leastRounds, Math.min(wanted.rounds, affordable, steps / 3)));
  return {
    members,
    rounds,
    rate: Math.min(BUDGET.mostRate, wanted.rate * Math.sqrt(wanted.rounds / rounds)),
    bins: Math.round(Math.max(BINS.least, Math.min(BINS.most, BINS.searched / (cols * settings.trees!.leaves)))),
    folds: Math.max(FOLDS.least, members * (rows < FOLDS.ampleRows ? 2 : 4)),
  };
}
