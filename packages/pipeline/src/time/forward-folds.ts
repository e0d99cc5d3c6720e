// Folds that predict later rows from earlier ones (Tashman, 2000).
import { deriveKey, type Key, permutation } from "@shiftwise/core";
import { atShare, mean, upTo } from "@shiftwise/core/statistics";
import { damped, type RuledRows } from "@shiftwise/model/parts";
import { type Fold, isJudgeable, MOST_HELD_OUT } from "../data/folds.js";
import type { Timeline } from "./timeline.js";

/** Shares of the rows: a fold holds out from `least` to `most`, and keeps at least `kept`. */
const SHARES = { least: 0.1, usual: 0.2, most: 0.4, kept: 1 / 3 };
/** From this many rows, two folds are enough. Fewer get three. */
const AMPLE_ROWS = 1500;

/** Each holds out as long a stretch as the target's horizon, as far as the rows allow. The latest comes first. */
export function forwardFolds({ times, end, horizon, feature, reach, isRuled }: Timeline, key: Key): Fold[] {
  const sorted = times.toSorted();
  const within = horizon > 0 ? mean(times.map((time) => Number(time > end - horizon))) : SHARES.usual;
  const share = Math.max(SHARES.least, Math.min(SHARES.most, within));
  const count = times.length < AMPLE_ROWS ? 3 : 2;
  const step = Math.min(share, (1 - share - SHARES.kept) / (count - 1));
  const order = permutation(deriveKey(key, "forward"), times.length);
  /** Rows of one time stay together, so an origin is the time whose end lies nearest to the wanted share. */
  function originAt(wanted: number): number {
    const own = atShare(sorted, wanted);
    const [first, last] = [sorted.indexOf(own), sorted.lastIndexOf(own) + 1];
    const isEarlier = own >= end || (first > 0 && first + last > 2 * wanted * sorted.length);
    return isEarlier ? (sorted[first - 1] ?? own) : own;
  }
  const origins = new Set(upTo(count).map((at) => originAt(1 - share - at * step)));
  const folds = [...origins].map((origin) => {
    const first = sorted.lastIndexOf(origin) + 1;
    const until = Math.min(end, atShare(sorted, Math.min(1, first / sorted.length + share - 1 / sorted.length)));
    return {
      kept: order.filter((row) => times[row]! <= origin),
      heldOut: order.filter((row) => times[row]! > origin && times[row]! <= until),
      origin: { time: origin, feature, reach: isRuled ? undefined : reach },
    };
  });
  return folds.filter(isJudgeable);
}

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

/** How far each held-out row lies past the fold's origin. */
export const agesIn = ({ heldOut, origin }: Fold, { times }: Timeline): Float64Array =>
  Float64Array.from(heldOut, (row) => (origin ? times[row]! - origin.time : 0));
