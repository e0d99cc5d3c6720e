// Folds that predict later rows from earlier ones (Tashman, 2000).
import { deriveKey, type Key, permutation } from "@shiftwise/core";
import { atShare, mean } from "@shiftwise/core/statistics";
import { damped, type RuledRows } from "@shiftwise/model/parts";
import { type Fold, isJudgeable, MOST_HELD_OUT } from "../data/folds.js";
import type { Outcome } from "../tasks/task.js";
import type { Timeline } from "../tables/timeline.js";

/** The first fold holds out from `least` to `most` of the rows, and `rows` of them if that allows. Each keeps `kept`. */
const SHARES = { least: 0.15, usual: 0.2, most: 0.4, rows: 200, kept: 1 / 3 };
/** Only a fold that starts after a change can show that it lasts. So the last holds out this share of the rows at most. */
const LAST = 0.07;
/** Fewer rows than this need a longer last fold, and can afford one more. */
const FEW_ROWS = 1500;

function foldsOf(
  { times, end, horizon, feature, reach, isRuled }: Timeline,
  sharesBy: (share: number) => number[],
  key: Key,
): Fold[] {
  const sorted = times.toSorted();
  const within = horizon > 0 ? mean(times.map((time) => Number(time > end - horizon))) : SHARES.usual;
  const share = Math.min(SHARES.most, Math.max(SHARES.least, SHARES.rows / times.length, within));
  const order = permutation(deriveKey(key, "forward"), times.length);
  /** Rows of one time stay together, so an origin is the time whose end lies nearest to the wanted share. */
  function originAt(wanted: number): number {
    const own = Math.min(end, atShare(sorted, wanted));
    const [first, last] = [sorted.indexOf(own), sorted.lastIndexOf(own) + 1];
    const isEarlier = own === end || first + last > 2 * wanted * sorted.length;
    return isEarlier ? (sorted[first - 1] ?? own) : own;
  }
  return [...new Set(sharesBy(share).map((own) => originAt(Math.max(SHARES.kept, 1 - own))))]
    .map((time) => {
      const heldOut = order.filter((row) => times[row]! > time && times[row]! <= end);
      const say = MOST_HELD_OUT / Math.min(MOST_HELD_OUT, heldOut.length);
      const origin = { time, feature, reach: isRuled ? undefined : reach, say };
      return { kept: order.filter((row) => times[row]! <= time), heldOut, origin };
    })
    .filter(isJudgeable);
}

/**
 * All end with the last row. The first holds out as long a stretch as the target's horizon, as far as the rows allow. Later
 * origins show what the newest rows add, and choose better for the target than earlier ones would.
 */
export const forwardFolds = (time: Timeline, key: Key): Fold[] =>
  foldsOf(
    time,
    (share) =>
      time.times.length < FEW_ROWS ? [share, (2 * share) / 3, share / 3] : [share, Math.min(LAST, share / 3)],
    key,
  );

/** The folds, and one that starts earlier. The last stretch may have been calm, so the doubt is measured on more. */
export const withEarlier = (folds: readonly Fold[], time: Timeline, key: Key): Fold[] => [
  ...folds,
  ...foldsOf(time, (share) => [2 * share], key).filter(({ origin }) =>
    folds.every((fold) => origin!.time < fold.origin!.time),
  ),
];

/** As a trial holds them out. The rows are in random order. */
export const shortened = (fold: Fold): Fold => ({ ...fold, heldOut: fold.heldOut.subarray(0, MOST_HELD_OUT) });

/** Each fold of domains, cut in time too by one of the forward folds in turn. */
export function crossed(ofDomains: readonly Fold[], forward: readonly Fold[]): Fold[] {
  return ofDomains
    .map(({ kept }, at) => {
      const [known, own] = [new Set(kept), forward[at % forward.length]!];
      return shortened({
        ...own,
        kept: own.kept.filter((row) => known.has(row)),
        heldOut: own.heldOut.filter((row) => !known.has(row)),
      });
    })
    .filter(isJudgeable);
}

/** The held-out rows, with their time read as a model that ended at the fold's origin would read it. It works in place. */
export function pastOrigin<Rows extends RuledRows>(rows: Rows, { origin }: Pick<Fold, "origin">): Rows {
  if (!origin) return rows;
  const { cols, data } = rows.x;
  for (let at = origin.feature; at < data.length; at += cols)
    data[at] = origin.time + damped(data[at]! - origin.time, origin.reach);
  return rows;
}

export const withSay = (outcome: Outcome, { origin }: Fold): Outcome => ({
  ...outcome,
  weights: outcome.weights.map((weight) => weight * origin!.say),
});

/** `[rows]`: which of `count` equal stretches of time each held-out row lies in, from 0. */
export function stretchesIn(fold: Fold, time: Timeline, count: number): Float64Array {
  const ages = agesIn(fold, time);
  const oldest = Math.max(...ages);
  return ages.map((age) => Math.ceil((count * age) / oldest - 1e-9) - 1);
}

/** How far each held-out row lies past the fold's origin. */
export const agesIn = ({ heldOut, origin }: Fold, { times }: Timeline): Float64Array =>
  Float64Array.from(heldOut, (row) => (origin ? times[row]! - origin.time : 0));
