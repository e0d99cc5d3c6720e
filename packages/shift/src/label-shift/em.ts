import type { Matrix } from "@shiftwise/core";
import { minimise } from "../classifier/minimise.js";
import { matchMeans } from "./bbse.js";
import { type Calibration, MOST_POWER } from "./correct.js";
import {
  checkPredictions,
  isUsable,
  onSimplex,
  type Predictions,
  type Problem,
  renormalised,
  report,
  type ShareEstimate,
} from "./shares.js";

export interface EmEstimate extends ShareEstimate {
  /** What `correctForShares` applies before the weights. */
  readonly calibration: Calibration;
}

const MOST_STEPS = 2000;
const TOLERANCE = 1e-8;

/** Bias-corrected temperature scaling. A weak pull on the power towards 1 keeps it finite on separable rows. */
function calibrate({ source, labels }: Problem): Calibration {
  const { rows, cols } = source;
  const [logs, odds] = [source.data.map(Math.log), new Float64Array(cols)];
  // The biases, then the power.
  const start = new Float64Array(cols + 1).fill(1, cols);
  function loss(point: Float64Array, gradient: Float64Array): number {
    const power = point[cols]!;
    if (Math.abs(power) > MOST_POWER) return Infinity;
    gradient.fill(0)[cols] = (0.1 * (power - 1)) / rows;
    let total = 0.05 * (power - 1) ** 2;
    for (let row = 0; row < rows; row++) {
      let sum = 0;
      for (let col = 0; col < cols; col++) sum += odds[col] = Math.exp(power * logs[row * cols + col]! + point[col]!);
      total -= Math.log(odds[labels[row]!]! / sum);
      for (let col = 0; col < cols; col++) {
        const pull = (odds[col]! / sum - Number(col === labels[row])) / rows;
        gradient[col]! += pull;
        gradient[cols]! += pull * logs[row * cols + col]!;
      }
    }
    return total / rows;
  }
  const best = minimise(loss, start, 1e-7, 200);
  return { power: best[cols]!, bias: best.subarray(0, cols) };
}

/** Each step makes the shares the mean of the probabilities that they imply. */
function maximiseLikelihood(
  { rows, cols, data }: Matrix,
  sourceShares: Float64Array,
  start: Float64Array,
): Float64Array {
  let shares = start;
  for (let step = 0, moved = Infinity; step < MOST_STEPS && moved > TOLERANCE; step++) {
    const weights = shares.map((share, col) => share / sourceShares[col]!);
    const next = new Float64Array(cols);
    for (let first = 0; first < data.length; first += cols) {
      let sum = 0;
      for (let col = 0; col < cols; col++) sum += weights[col]! * data[first + col]!;
      for (let col = 0; col < cols; col++) next[col]! += (weights[col]! * data[first + col]!) / (sum * rows);
    }
    moved = Math.max(...next.map((share, col) => Math.abs(share - shares[col]!)));
    shares = next;
  }
  return shares;
}

/**
 * The target's class shares by maximum likelihood (Saerens, Latinne and Decaestecker, 2002), after the probabilities
 * are calibrated on the source (Alexandari, Kundaje and Shrikumar, 2020).
 */
export function em(predictions: Predictions): EmEstimate {
  const problem = checkPredictions(predictions);
  const { power, bias } = calibrate(problem);
  const [columns, sourceShares] = [[...problem.counts.keys()], onSimplex(problem.counts)];
  /** The problem with calibrated probabilities, as they would be under the given shares. */
  function under(shares: Float64Array): Problem {
    const factors = shares.map((share, col) => (Math.exp(bias[col]!) * share) / sourceShares[col]!);
    const change = (side: Matrix): Matrix<Float64Array> =>
      renormalised(side, columns, (chance, col) => chance ** power * factors[col]!);
    return { ...problem, source: change(problem.source), target: change(problem.target) };
  }
  // A share of exactly 0 could never move, and would leave its class no column to be measured by.
  const offEdge = (shares: Float64Array): Float64Array =>
    onSimplex(shares).map((share, col) => 0.95 * share + 0.05 * sourceShares[col]!);
  const calibration = { power, bias: new Array<number>(problem.classes).fill(0) };
  problem.present.forEach((label, col) => (calibration.bias[label] = bias[col]!));

  const calibrated = under(sourceShares);
  const first = matchMeans(calibrated);
  if (!isUsable(first)) return { ...report(problem), calibration };
  const shares = maximiseLikelihood(calibrated.target, sourceShares, offEdge(first.shares));
  // EM's fixed point matches the means of the corrected probabilities, so it has about that estimator's errors.
  return { ...report(problem, matchMeans(under(offEdge(shares))), shares), calibration };
}
