import { InputError, type Matrix, rowOf } from "@shiftwise/core";

// The probabilities within the limits that have the least log loss are the original ones times a common factor, each
// clamped. The factor is found as by Bitran and Hax (1981): each round fixes the classes below their minimum or those
// above their maximum, whichever exceed by more in total.

/** The least and the most chance of each class. */
export type ChanceLimits = {
  readonly min: readonly number[];
  readonly max: readonly number[];
};

/** The constants of `cutOffRows`, for code that must give the same result on tensors. */
export const CUT_OFF = {
  /** This share of the uncut chance is kept, so that rows at a limit keep their order. */
  kept: 1e-4,
  /** Added to each probability, so that a class at 0 can be scaled up when another is clamped. */
  tiny: 1e-30,
  /** One for each class that has a limit. */
  rounds: ({ min, max }: ChanceLimits): number => min.filter((least, at) => least > 0 || max[at]! < 1).length,
} as const;

export function checkChanceLimits({ min, max }: ChanceLimits, classes: number): void {
  const total = (ends: readonly number[]): number => ends.reduce((sum, end) => sum + end, 0);
  if (
    [min, max].some((ends) => ends?.length !== classes) ||
    !min.every((least, at) => least >= 0 && least <= max[at]! && max[at]! <= 1) ||
    !(total(min) <= 1 && total(max) >= 1)
  )
    throw new InputError(
      "BAD_OPTION",
      `limits needs a min and a max from 0 to 1 for each of ${classes} classes, between which chances can sum to 1.`,
    );
}

/** Cuts off `[rows, classes]` chances, in place. */
export function cutOffRows(chances: Matrix<Float64Array>, limits: ChanceLimits): Matrix<Float64Array> {
  const { min, max } = limits;
  const { kept, tiny } = CUT_OFF;
  const rounds = CUT_OFF.rounds(limits);
  const cut = new Float64Array(chances.cols);
  const isFixed = new Uint8Array(chances.cols);
  for (let row = 0; row < chances.rows; row++) {
    const free = rowOf(chances, row);
    isFixed.fill(0);
    for (let round = 0; round <= rounds; round++) {
      let [left, loose, crossed] = [1, 0, 0];
      for (let at = 0; at < cut.length; at++)
        if (isFixed[at]) left -= cut[at]!;
        else loose += free[at]! + tiny;
      for (let at = 0; at < cut.length; at++) {
        if (!isFixed[at]) cut[at] = ((free[at]! + tiny) / loose) * left;
        crossed += Math.min(max[at]!, Math.max(min[at]!, cut[at]!)) - cut[at]!;
      }
      for (let at = 0; at < cut.length; at++) {
        if (!(crossed >= 0 ? cut[at]! < min[at]! : cut[at]! > max[at]!)) continue;
        cut[at] = crossed >= 0 ? min[at]! : max[at]!;
        isFixed[at] = 1;
      }
    }
    for (let at = 0; at < cut.length; at++) free[at] = (1 - kept) * cut[at]! + kept * free[at]!;
  }
  return chances;
}
