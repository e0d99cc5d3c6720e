import { checkLists, type Lists } from "../inputs.js";
import { kolmogorovTail, type TestResult } from "./tails.js";

const EXACT_PAIRS = 1_000_000;

/**
 * The largest gap between two empirical distribution functions. The p-value is exact, ties included, while the
 * product of the sizes is at most a million. Past that it is Kolmogorov's limit, which ties make conservative.
 */
export function kolmogorovSmirnov(samples: Lists): TestResult {
  const { source, target } = checkLists(samples);
  const [few, many] = source.length <= target.length ? [source.sort(), target.sort()] : [target.sort(), source.sort()];
  const [n, m] = [few.length, many.length];
  // The functions can be compared only where a run of equal values ends. Gaps are in whole units of 1 / nm.
  const endsRun = new Uint8Array(n + m + 1);
  let widest = 0;
  for (let i = 0, j = 0; i < n || j < m;) {
    const value = Math.min(few[i] ?? Infinity, many[j] ?? Infinity);
    while (few[i] === value) i++;
    while (many[j] === value) j++;
    endsRun[i + j] = 1;
    widest = Math.max(widest, Math.abs(i * m - j * n));
  }
  if (widest === 0) return { statistic: 0, pValue: 1 };
  const statistic = widest / (n * m);
  if (n * m <= EXACT_PAIRS) return { statistic, pValue: chanceOfGap(widest, n, m, endsRun) };
  return { statistic, pValue: kolmogorovTail(statistic * Math.sqrt((n * m) / (n + m))) };
}

/** Deals the sorted values to the two samples at random, and adds up the chance of first reaching `gap`. */
function chanceOfGap(gap: number, n: number, m: number, endsRun: Uint8Array): number {
  // chances[i]: that the first sample holds i of the values dealt so far, and the gap has not been reached.
  const chances = new Float64Array(n + 1);
  chances[0] = 1;
  let reached = 0;
  for (let dealt = 1; dealt <= n + m; dealt++) {
    const left = n + m - dealt + 1;
    for (let i = Math.min(n, dealt); i >= Math.max(0, dealt - m); i--) {
      const j = dealt - i;
      const chance = (chances[i]! * (m - j + 1) + (i > 0 ? chances[i - 1]! * (n - i + 1) : 0)) / left;
      const isOut = endsRun[dealt] === 1 && Math.abs(i * m - j * n) >= gap;
      if (isOut) reached += chance;
      chances[i] = isOut ? 0 : chance;
    }
  }
  return Math.min(1, reached);
}
