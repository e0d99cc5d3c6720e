// Each tail is computed directly, never as 1 minus its complement, so that small p-values keep their digits.
// The special functions are libraries'. The sums are not: jStat's chi-square tail is such a complement, stdlib's `gammainc`
// is 2% off at 5,001 degrees of freedom, and neither exports Kolmogorov's tail or Fisher's exact test.
// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- the declaration bundler follows no other link
/// <reference path="./jstat.d.ts" />
import erfc from "@stdlib/math-base-special-erfc";
import jStat from "jstat";

export interface TestResult {
  readonly statistic: number;
  /** The chance of a difference at least this large if both samples came from one distribution. */
  readonly pValue: number;
}

/** Both tails of Student's t. */
export function studentTails(t: number, freedom: number): number {
  return jStat.ibeta(freedom / (freedom + t * t), freedom / 2, 0.5);
}

/** The upper tail, which for whole degrees of freedom is a finite sum. */
export function chiSquareTail(statistic: number, freedom: number): number {
  if (statistic <= 0) return 1;
  const half = statistic / 2;
  let tail = freedom % 2 === 1 ? erfc(Math.sqrt(half)) : 0;
  for (let power = (freedom % 2) / 2; power < freedom / 2; power++)
    tail += Math.exp(power * Math.log(half) - half - jStat.gammaln(power + 1));
  return Math.min(1, tail);
}

/** The limit of P(√n D > x) for the Kolmogorov-Smirnov statistic D. */
export function kolmogorovTail(x: number): number {
  if (x < 0.2) return 1;
  let tail = 0;
  for (let term = 25; term >= 1; term--) tail = 2 * Math.exp(-2 * (term * x) ** 2) - tail;
  return Math.min(1, tail);
}

/** Fisher's exact test, two-sided: `seen` of the `marked` items are among `drawn` of `total`. */
export function fisherTails(seen: number, marked: number, drawn: number, total: number): number {
  const rise = (at: number): number => ((marked - at) * (drawn - at)) / ((at + 1) * (total - marked - drawn + at + 1));
  const mode = Math.floor(((marked + 1) * (drawn + 1)) / (total + 2));
  // Chances relative to the mode's, walked outwards until they vanish.
  const chances = new Map<number, number>();
  for (let at = mode, chance = 1; chance > 1e-300; chance *= rise(at++)) chances.set(at, chance);
  const lowest = Math.max(0, marked + drawn - total);
  for (let at = mode - 1, chance = 1; at >= lowest && chance > 1e-300; at--) chances.set(at, (chance /= rise(at)));
  const limit = (chances.get(seen) ?? 0) * (1 + 1e-9);
  let [tails, all] = [0, 0];
  for (const chance of chances.values()) {
    all += chance;
    if (chance <= limit) tails += chance;
  }
  return tails / all;
}
