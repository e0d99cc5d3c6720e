import { mean, rootMeanSquare } from "@shiftwise/core/statistics";
import { type Amounts, type Calibration, errorOfBlanks } from "@shiftwise/model/parts";
import { effectiveUnits, lossOf, pool } from "../scoring/outcomes.js";
import { errorsOf } from "../tasks/amounts.js";
import { UNMEASURED } from "./drift.js";
import type { Evidence, Expected } from "./evidence.js";
import type { Drift } from "./few-rows.js";

/** The target as the model sees it before calibration. Each list has one value for each row. */
export interface Forecast {
  /** With no value taken for a mistake. Its `epistemic` holds `remote`. */
  readonly predicted: Amounts;
  /** The error of distance. */
  readonly remote: Float64Array;
  /** The error if the values far outside the training range are mistakes. */
  readonly ifMistaken: Float64Array;
}

/** The root mean square of the target's noise. */
function noiseAtTarget({ plan, trained, target }: Evidence, { predicted }: Forecast, calibration: Calibration): number {
  const heldOut = pool(plan.random);
  // A noise that varies by row is scaled for its likelihood, which says little of its mean square.
  const usual = trained.onReserved
    ? Math.max(lossOf([heldOut]) ** 2 - rootMeanSquare(heldOut.epistemic) ** 2, lossOf([trained.onSample]) ** 2)
    : (calibration.noiseScale * rootMeanSquare(predicted.aleatoric)) ** 2;
  // The held-out rows' errors hold those of their blanks.
  const [here, there] = [trained.sample.x, target!.x].map((x) => rootMeanSquare(errorOfBlanks(calibration, x)) ** 2);
  return Math.sqrt(usual + Math.max(0, there! - here!));
}

export function expectedRmse(evidence: Evidence, forecast: Forecast, calibration: Calibration, drift: Drift): Expected {
  const { problem, plan, trained } = evidence;
  const { predicted, remote, ifMistaken } = forecast;
  const noise = noiseAtTarget(evidence, forecast, calibration);
  // The drift stands for the error of distance too, as far as it reaches.
  const beyondDrift = predicted.epistemic.map((sd, row) => sd ** 2 - Math.min(drift.covering, remote[row]!) ** 2);
  const own = Math.sqrt(Math.max(0, mean(beyondDrift)));
  // The noise was measured on some rows, and the score will be on others. Both vary more if the errors have heavy tails.
  const measured = plan.random.length > 0 ? pool(plan.random) : (plan.onTarget ?? trained.onSample);
  const squares = errorsOf(measured).map((error) => error ** 2);
  const variation = Math.max(2, (rootMeanSquare(squares) / mean(squares)) ** 2 - 1 || 0);
  const chance = 1 + Math.sqrt(variation * (1 / Math.max(1, effectiveUnits(measured)) + 1 / remote.length));
  const high = chance * Math.hypot(noise, UNMEASURED * own, Math.max(drift.high, rootMeanSquare(ifMistaken)));
  // The target may have gross labels too.
  const { y } = problem.encoded.data.source;
  const centre = mean(y);
  const gross = problem.tables.leftOut.reduce((sum, label) => sum + (label - centre) ** 2 / y.length, 0);
  return {
    metric: "rmse",
    value: Math.hypot(noise, own, drift.likely),
    // The target's noise may be less than the source's.
    low: Math.min(noise, plan.onTarget ? lossOf([plan.onTarget]) : noise) / chance,
    high: Math.hypot(high, Math.sqrt(2 * gross)),
  };
}
