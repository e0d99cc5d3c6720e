import { stopGradient, type Tensor, tf } from "@shiftwise/backend";
import { InputError, type Matrix, rowOf } from "@shiftwise/core";

// Under limits, the chances with the least log loss are the free ones times a common factor, each cut off at its limits.
// The factor is found as by Bitran and Hax (1981): each round fixes the classes on the side that is crossed further.

/** The least and the most chance of each class. */
export type ChanceLimits = {
  readonly min: readonly number[];
  readonly max: readonly number[];
};

/** This share of the uncut chance is kept, so that rows at a limit keep their order. */
const KEPT = 1e-4;
/** A class with no chance at all could not be scaled up to take what another gives up. */
const TINY = 1e-30;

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

const roundsFor = ({ min, max }: ChanceLimits): number => min.filter((least, at) => least > 0 || max[at]! < 1).length;

/** Cuts off `[rows, classes]` chances, in place. */
export function cutOffRows(chances: Matrix<Float64Array>, limits: ChanceLimits): Matrix<Float64Array> {
  const { min, max } = limits;
  const rounds = roundsFor(limits);
  const cut = new Float64Array(chances.cols);
  const isFixed = new Uint8Array(chances.cols);
  for (let row = 0; row < chances.rows; row++) {
    const free = rowOf(chances, row);
    isFixed.fill(0);
    for (let round = 0; round <= rounds; round++) {
      let [left, loose, crossed] = [1, 0, 0];
      for (let at = 0; at < cut.length; at++)
        if (isFixed[at]) left -= cut[at]!;
        else loose += free[at]! + TINY;
      for (let at = 0; at < cut.length; at++) {
        if (!isFixed[at]) cut[at] = ((free[at]! + TINY) / loose) * left;
        crossed += Math.min(max[at]!, Math.max(min[at]!, cut[at]!)) - cut[at]!;
      }
      for (let at = 0; at < cut.length; at++) {
        if (!(crossed >= 0 ? cut[at]! < min[at]! : cut[at]! > max[at]!)) continue;
        cut[at] = crossed >= 0 ? min[at]! : max[at]!;
        isFixed[at] = 1;
      }
    }
    for (let at = 0; at < cut.length; at++) free[at] = (1 - KEPT) * cut[at]! + KEPT * free[at]!;
  }
  return chances;
}

/** The same as a tensor. The gradient is that of the uncut chances, so a rule can still move a row that is at a limit. */
export function cutOff(chances: Tensor, limits: ChanceLimits): Tensor {
  const [min, max] = [tf.tensor1d([...limits.min]), tf.tensor1d([...limits.max])];
  const free = stopGradient(chances);
  let cut = free;
  let isLoose: Tensor = tf.ones(chances.shape);
  for (let round = 0; round < roundsFor(limits); round++) {
    const gaps = cut.maximum(min).minimum(max).sub(cut);
    const side = gaps.sum(1, true).greaterEqual(0).toFloat().mul(2).sub(1);
    isLoose = isLoose.mul(gaps.mul(side).lessEqual(0).toFloat());
    const fixed = cut.add(gaps).mul(tf.sub(1, isLoose));
    const loose = free.add(TINY).mul(isLoose);
    cut = fixed.add(loose.div(loose.sum(1, true).maximum(TINY)).mul(tf.sub(1, fixed.sum(1, true))));
  }
  return chances.add(stopGradient(cut.sub(free)).mul(1 - KEPT));
}
