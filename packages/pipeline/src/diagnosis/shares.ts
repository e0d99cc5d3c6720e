import { dot, type Key, type Matrix, rowOf } from "@shiftwise/core";
import { columnOf, joined, mean } from "@shiftwise/core/statistics";
import { crossPredict, fitClassifier, type Samples } from "@shiftwise/shift";
import { correctForShares, em, type EmEstimate } from "@shiftwise/shift/label-shift";
import { type PooledRows, rejectsRealMove } from "./real-move.js";

export interface ClassSamples {
  readonly x: Samples<Matrix>;
  /** The source's classes. */
  readonly y: Float64Array;
  readonly classes: number;
  readonly seed: Key;
}

/** The target's class shares under each explanation of a shift. `targetShares` are those of a label shift. */
export interface ShareEstimates extends Pick<
  EmEstimate,
  "targetShares" | "standardErrors" | "identified" | "warnings"
> {
  /** If the rule is unchanged: the mean of the target's class probabilities. */
  readonly sameRuleShares: Float64Array;
  /** What became of the rival explanation, a real move. It is `harmless` if a needless correction would cost little. */
  readonly realMove: "rejected" | "harmless" | "stands";
}

/** A needless correction may add this share to the log loss. */
const HARMLESS = 0.03;

const stacked = ({ source, target }: Samples<Matrix>): Matrix<Float64Array> => ({
  rows: source.rows + target.rows,
  cols: source.cols,
  data: joined([source.data, target.data]),
});

export function estimateShares(samples: ClassSamples): ShareEstimates {
  const { x, y, ...options } = samples;
  const rows = { x: x.source, y };
  const chances = { source: crossPredict(rows, options), target: fitClassifier(rows, options).probabilities(x.target) };
  const estimate = em({
    source: { probabilities: chances.source, labels: y },
    target: { probabilities: chances.target },
  });
  const { targetShares, standardErrors, identified, warnings, sourceShares } = estimate;
  const unchanged = { ...estimate, targetShares: sourceShares };
  const sameRule = correctForShares(chances.target, unchanged);
  const lossIfSameRule = ({ data }: Matrix): number =>
    sameRule.data.reduce((sum, chance, at) => sum - chance * Math.log(data[at]! + Number.EPSILON), 0);
  const isHarmless =
    lossIfSameRule(correctForShares(chances.target, estimate)) <= (1 + HARMLESS) * lossIfSameRule(sameRule);
  const isRejected =
    identified && rejectsRealMove(poolRows(samples, estimate, correctForShares(stacked(chances), unchanged)));
  return {
    ...{ targetShares, standardErrors, identified, warnings },
    sameRuleShares: sourceShares.map((_, at) => mean(columnOf(sameRule, at))),
    realMove: isRejected ? "rejected" : isHarmless ? "harmless" : "stands",
  };
}

/** `calibrated` has the class probabilities of the source's rows and then the target's. */
function poolRows({ x, y, classes, seed }: ClassSamples, estimate: EmEstimate, calibrated: Matrix): PooledRows {
  const all = stacked(x);
  const isTarget = new Float64Array(all.rows).fill(1, y.length);
  function placesBy(probabilities: Matrix, gains: ArrayLike<number>): Float64Array {
    const logs = { ...probabilities, data: probabilities.data.map((chance) => Math.log(chance + Number.MIN_VALUE)) };
    return isTarget.map((_, row) => dot(gains, rowOf(logs, row)));
  }
  const linear = fitClassifier({ x: x.source, y }, { kind: "linear", classes, seed }).probabilities(all);
  return {
    isTarget,
    ratios: [calibrated, linear].map((each) => isTarget.map((_, row) => dot(estimate.weights, rowOf(each, row)))),
    alongClasses: placesBy(
      linear,
      estimate.targetShares.map((share, at) => share - estimate.sourceShares[at]!),
    ),
    alongMove: placesBy(crossPredict({ x: all, y: isTarget }, { kind: "linear", seed }), [-1, 1]),
  };
}
