// Labelled rows need not be a random sample: `suggest` prefers rows that are large or in doubt.
import { type Matrix, rowOf } from "@shiftwise/core";
import { atShare, upTo } from "@shiftwise/core/statistics";
import { type Fitted, summarise } from "@shiftwise/model/parts";

const STRATA = 4;
/** The χ² that a random sample passes once in a hundred times. */
const BY_CHANCE = 11.3;

/**
 * How much each labelled row speaks for the target, by post-stratification on what the model predicted: an amount, or the
 * chance of the likeliest class. Rows that may be a random sample all count alike.
 */
export function samplingWeights(fitted: Fitted, labelled: Matrix, target: Matrix): Float64Array | undefined {
  const [own, all] = [labelled, target].map((x) => {
    const { means } = summarise(fitted, x);
    return new Float64Array(x.rows).map((_, row) => Math.max(...rowOf(means, row)));
  }) as [Float64Array, Float64Array];
  const sorted = all.toSorted();
  const edges = upTo(STRATA - 1).map((at) => atShare(sorted, (at + 1) / STRATA));
  const stratumOf = (value: number): number => edges.filter((edge) => value > edge).length;
  const countsOf = (values: Float64Array): number[] =>
    upTo(STRATA).map((stratum) => values.filter((value) => stratumOf(value) === stratum).length);
  // One more row in each stratum keeps the weights tame.
  const counts = countsOf(own).map((count) => count + 1);
  const expected = countsOf(all).map((count) => (count * own.length) / all.length + 1);
  const squares = counts.reduce((sum, count, at) => sum + (count - expected[at]!) ** 2 / expected[at]!, 0);
  if (squares < BY_CHANCE * (1 + own.length / all.length)) return undefined;
  return own.map((value) => expected[stratumOf(value)]! / counts[stratumOf(value)]!);
}
