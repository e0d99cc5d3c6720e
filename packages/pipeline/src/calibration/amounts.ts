import { mean, moments, rootMeanSquare, upTo } from "@shiftwise/core/statistics";
import {
  type Amounts,
  asEncoded,
  type CalibratedFit,
  type Calibration,
  type EncodedRows,
  errorOfDistance,
  movedByFarValues,
  pickRuled,
  predictRows,
  type RuledRows,
} from "@shiftwise/model/parts";
import { bestNoiseScale, finalNoiseScale } from "../scoring/noise.js";
import { effectiveRows, lossOf, pool } from "../scoring/outcomes.js";
import { heldOutOf, type Plan } from "../selection/plan.js";
import { figure } from "../wording/words.js";
import { measureBlanks } from "./blanks.js";
import { findDrift, stretchOn } from "./drift.js";
import { type Calibrator, type Evidence, type HeldOut, LEAST_CALIBRATION_ROWS } from "./evidence.js";
import { expectedRmse } from "./expected-rmse.js";

const NOISE_ROWS = 2000;
/** An RMSE is far worse from this many times another. */
const FAR_WORSE = 1.25;
/** The top of the expected range allows for this many times an error that is itself only estimated. */
const ROOM = { rival: 1.2, unmoved: 1.5 };

const amountsFor = (model: CalibratedFit, rows: EncodedRows): Amounts => predictRows(model, rows) as Amounts;

function noiseOn(model: CalibratedFit, rows: RuledRows): number {
  const some = pickRuled(rows, upTo(Math.min(NOISE_ROWS, rows.x.rows)));
  return rootMeanSquare(amountsFor(model, asEncoded(some)).aleatoric);
}

/**
 * The noise gets the level that held-out rows showed, and the stretch that covers them. Where they are too few, it keeps
 * that of the model that it went on from. `learned` is the model's own level on the labelled target.
 */
function scaleNoise(
  { problem, plan, trained }: Evidence,
  learned: number,
): Pick<Calibration, "noiseScale" | "stretch"> {
  const { start, encoded } = problem;
  const { onSample, onReserved } = trained;
  if (onReserved) {
    const noiseScale = bestNoiseScale(onReserved);
    return { noiseScale, stretch: stretchOn(onReserved, noiseScale) };
  }
  if (start && plan.onTarget!.y.length < LEAST_CALIBRATION_ROWS)
    return { noiseScale: noiseOn(start, encoded.data.labelledTarget!) / learned, stretch: start.calibration.stretch };
  if (!start && plan.random.length === 0) return { noiseScale: 1, stretch: 1 };

  const heldOut = start ? plan.onTarget! : pool(plan.random);
  const shown = finalNoiseScale(onSample, heldOut);
  const stretch = stretchOn(heldOut, bestNoiseScale(heldOut));
  // A model that is fitted for other rows has a larger error on its own, and that is no noise.
  if (plan.recipe.blend.trust < 1 || plan.folds.kind === "stand-in") return { noiseScale: shown, stretch };
  // New rows do no better than the model's own, in their mean square or in their coverage.
  const noiseScale = Math.max(shown, lossOf([onSample]) / rootMeanSquare(onSample.aleatoric));
  if (effectiveRows(heldOut) < LEAST_CALIBRATION_ROWS) return { noiseScale, stretch };
  return { noiseScale, stretch: Math.max((stretch * shown) / noiseScale, stretchOn(onSample, noiseScale)) };
}

function calibrateAmounts(raw: CalibratedFit, evidence: Evidence): ReturnType<Calibrator["calibrate"]> {
  const { problem, trained, target, uncovered } = evidence;
  const { encoded, tables, start } = problem;
  const given = evidence.plan.onTarget;
  const learned = given ? noiseOn(raw, encoded.data.labelledTarget!) : NaN;
  const widths = scaleNoise(evidence, learned);
  // The drift must make up what the final model's noise leaves, and the trials learned another noise.
  const gain = given ? (widths.noiseScale * learned) / rootMeanSquare(given.aleatoric) : 1;
  const plan = { ...evidence.plan, onTarget: given && { ...given, aleatoric: given.aleatoric.map((sd) => gain * sd) } };
  const forecast = target && {
    predicted: amountsFor(raw, { ...target, far: [] }),
    remote: errorOfDistance(raw.familiarity, target, raw.fitted.family.scale),
    ifMistaken: movedByFarValues(raw.fitted, target),
  };
  const labels = moments(encoded.data.source.y);
  const hasSubjects = tables.groups?.areSubjects ?? false;
  const predicted = forecast && mean(forecast.predicted.prediction);
  const drift = findDrift(plan, { uncovered, labels, hasSubjects, predicted }, widths.stretch);
  const measured = measureBlanks(encoded.stats, trained.sample.x, trained.onSample);
  const inherited = start?.calibration.blanks.filter(({ flag }) => !measured.some((own) => own.flag === flag)) ?? [];
  const calibration = { ...widths, drift: drift.covering, blanks: [...inherited, ...measured] };
  return {
    calibration,
    expected: forecast && expectedRmse(evidence, forecast, calibration, drift),
    heldOut: heldOutOf(plan).outcome.y.length > 0 ? (final) => heldOutAmounts(plan, final) : undefined,
  };
}

function heldOutAmounts(plan: Plan, { stretch, drift }: Calibration): HeldOut {
  const { outcome, judgedOn } = heldOutOf(plan);
  const noiseScale = plan.random.length > 0 && !plan.onTarget ? bestNoiseScale(pool(plan.random)) : 1;
  const added = plan.onTarget || plan.folds.kind === "domains" ? drift : 0;
  const sd = outcome.epistemic.map((own, row) =>
    Math.hypot(own, stretch * noiseScale * outcome.aleatoric[row]!, added),
  );
  return { rows: judgedOn, y: outcome.y, mean: outcome.scores.data, sd };
}

export const amountCalibrator: Calibrator = {
  calibrate: calibrateAmounts,
  scoreName: "RMSE",
  show: figure,
  isFarWorse: (score, than) => score > FAR_WORSE * than,
  underRival({ value, low, high }, own, truth) {
    const gap = rootMeanSquare(Float64Array.from(own.data, (each, row) => each - truth.data[row]!));
    return { value: Math.hypot(value, gap), low, high: Math.hypot(high, ROOM.rival * gap) };
  },
  allowForUnmoved({ calibration, expected }, moved, unmoved) {
    const [usual, error] = [Math.max(...moved.map((outcome) => lossOf([outcome]))), lossOf([unmoved])];
    const excess = Math.sqrt(Math.max(0, error ** 2 - usual ** 2));
    return {
      calibration: { ...calibration, drift: Math.hypot(calibration.drift, excess) },
      expected: expected && { ...expected, high: Math.hypot(expected.high, ROOM.unmoved * excess) },
      scores: [usual, error],
    };
  },
};
