import { LEAST_ROWS } from "../data/folds.js";
import type { LadderOptions, Settings } from "./learner.js";

const LADDER = {
  deep: [50, 50],
  /** The full ELBO leaves a network of this size almost constant on a small table. Clean data bears the lowest weight. */
  klWeights: [0.3, 0.1, 0.03],
  /** One hidden layer bears a stronger prior without going flat, which suits noisy tables. */
  shallow: { hidden: [50], klWeight: 0.5 },
  /** Below this many rows even those weights are too much, and are scaled down. */
  fullWeightRows: 100,
};

/** A network's settings, from the most cautious to the least. Copies of a row are no more evidence than the row. */
export function networkLadder(rows: number, { isLong = false, copies = 1 }: LadderOptions = {}): Settings[] {
  const scale = copies * Math.min(1, Math.sqrt(rows / copies / LADDER.fullWeightRows));
  const deep = LADDER.klWeights.map((klWeight) => ({ hidden: LADDER.deep, klWeight }));
  const ladder = rows < LEAST_ROWS ? [deep[1]!] : isLong ? [LADDER.shallow, ...deep] : deep;
  return ladder.map(({ hidden, klWeight }) => ({
    hidden,
    klWeight: Number((klWeight * scale).toPrecision(2)),
    noise: "constant",
  }));
}

/** For a fit whose settings are not searched. */
export const middleOf = (ladder: readonly Settings[]): Settings => ladder[Math.floor((ladder.length - 1) / 2)]!;
