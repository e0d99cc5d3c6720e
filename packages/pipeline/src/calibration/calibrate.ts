import { deriveKey, type Key, permutation, type Warning } from "@shiftwise/core";
import { type Detector, fitDetector } from "@shiftwise/uncertainty";
import type { EncodedRows } from "../inputs/encode.js";
import { joinRows, pickRows, type TableData } from "../inputs/rows.js";
import type { Plan } from "../methods/plan.js";
import type { Predictor } from "../parts.js";
import { predictAmounts } from "../prediction/amounts.js";
import { predictClasses } from "../prediction/classes.js";
import { fitFamiliarity } from "../prediction/familiarity.js";
import { predictRows } from "../prediction/predict.js";
import type { RuledRows } from "../rules/columns.js";
import { effectiveRows, mean, moments } from "../statistics.js";
import { randomFolds } from "../training/folds.js";
import { finalNoiseScale } from "../training/noise.js";
import { lossOf, type Outcome, pool } from "../training/outcomes.js";
import { calibrateAmounts, expectedRmse } from "./amounts.js";
import { type Calibration, type Expected, fewCalibrationRows, NOMINAL, UNCALIBRATED } from "./calibration.js";
import { calibrateClasses, expectedAccuracy } from "./classes.js";

export interface Evidence {
  readonly plan: Plan;
  readonly data: TableData;
  readonly target?: EncodedRows;
  /** The share of the target that the source does not cover, once the method has done its part. */
  readonly uncovered: number;
  /** The final model's predictions for rows that it was trained on. */
  readonly trained: Outcome;
  /** Of the model that this one went on from. */
  readonly inherited?: Calibration;
}

const TARGET_ROWS = 2000;
const KNOWN_ROWS = 100_000;
const asEncoded = (rows: RuledRows): EncodedRows => ({ ...rows, gaps: [], pulled: new Float64Array(rows.x.rows) });

/** Gives a fitted network its doubt. */
export async function calibrate(
  fitted: Pick<Predictor, "model" | "labels" | "rules">,
  evidence: Evidence,
  key: Key,
): Promise<{ predictor: Predictor; detector: Detector; expected?: Expected; warnings: Warning[] }> {
  const { plan, data } = evidence;
  const known = joinRows(data.source, data.labelledTarget === data.source ? undefined : data.labelledTarget);
  const [fold] = randomFolds(known.x.rows, deriveKey(key, "folds"));
  const [kept, spare] = fold
    ? [pickRows(known, fold.kept.subarray(0, KNOWN_ROWS)), pickRows(known, fold.heldOut)]
    : [known, known];
  const about = { features: data.features, rules: fitted.rules, task: fitted.labels.task };
  const familiarity = fitFamiliarity({ kept: kept.x, heldOut: spare.x }, about, deriveKey(key, "distance"));
  const raw: Predictor = { ...fitted, familiarity, calibration: UNCALIBRATED };

  const target = sampleOf(evidence.target, key) ?? (data.labelledTarget && asEncoded(data.labelledTarget));
  const { calibration, expected } = await (about.task === "regression" ? forAmounts : forClasses)(
    raw,
    evidence,
    target,
  );
  const predictor = { ...raw, calibration };
  const { signals } = await predictRows(predictor, asEncoded(spare));
  const warnings = plan.onTarget
    ? fewCalibrationRows(plan.onTarget.y.length, "labelled target rows")
    : fewCalibrationRows(effectiveRows(pool(plan.random).weights), "held-out rows");
  return { predictor, detector: fitDetector(signals), expected, warnings };
}

type Calibrated = Promise<{ calibration: Calibration; expected?: Expected }>;

async function forAmounts(
  raw: Predictor,
  { plan, data, uncovered, trained, inherited }: Evidence,
  target?: EncodedRows,
): Calibrated {
  const heldOut = pool(plan.random);
  // What suiting the model to other rows costs on the training rows is no noise.
  const own = plan.blend.trust < 1 || plan.folds.kind === "stand-in" ? 0 : lossOf([trained]);
  const noiseScale = heldOut.y.length > 0 ? finalNoiseScale(trained, heldOut, own) : (inherited?.noiseScale ?? 1);
  const { likelyDrift, ...widths } = calibrateAmounts(plan, {
    uncovered,
    labels: moments(data.source.y),
    predicted: target && mean((await predictAmounts(raw, target, NOMINAL.coverage)).prediction),
  });
  const calibration = { noiseScale, ...widths };
  const predicted = target && (await predictAmounts({ ...raw, calibration }, target, NOMINAL.coverage));
  return {
    calibration,
    expected: predicted && expectedRmse(predicted, { ...widths, likelyDrift }, (plan.onTarget ?? heldOut).y.length),
  };
}

async function forClasses(raw: Predictor, { plan, uncovered }: Evidence, target?: EncodedRows): Calibrated {
  const probabilities = target && (await predictClasses(raw, target, NOMINAL.coverage)).probabilities;
  return {
    calibration: { ...UNCALIBRATED, thresholds: calibrateClasses(plan, probabilities) },
    expected: probabilities && expectedAccuracy(plan, probabilities, uncovered),
  };
}

function sampleOf(rows: EncodedRows | undefined, key: Key): EncodedRows | undefined {
  if (!rows || rows.x.rows <= TARGET_ROWS) return rows;
  const some = permutation(deriveKey(key, "target"), rows.x.rows).subarray(0, TARGET_ROWS);
  return { ...asEncoded(pickRows<RuledRows>(rows, some)), pulled: Float64Array.from(some, (row) => rows.pulled[row]!) };
}
