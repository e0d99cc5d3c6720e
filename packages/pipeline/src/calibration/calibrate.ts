import type { Key, Warning } from "@shiftwise/core";
import type { Detector } from "@shiftwise/uncertainty";
import { asEncoded, type EncodedRows } from "../inputs/encode.js";
import { type LabelledRows, pickRows, type TableData } from "../inputs/rows.js";
import type { Seen } from "../inputs/seen.js";
import type { Plan } from "../methods/plan.js";
import type { Predictor, TableModelParts } from "../parts.js";
import { errorOfDistance, predictAmounts } from "../prediction/amounts.js";
import { predictClasses } from "../prediction/classes.js";
import { movedByFarValues } from "../prediction/far-values.js";
import type { RuledRows } from "../rules/columns.js";
import { mean, moments, rootMeanSquare, upTo } from "../statistics.js";
import { centreOf } from "../training/blend.js";
import { bestNoiseScale, finalNoiseScale } from "../training/noise.js";
import { lossOf, type Outcome, pool, worthOf } from "../training/outcomes.js";
import { expectedRmse, findDrift, stretchOn } from "./amounts.js";
import { errorOfBlanks, measureBlanks } from "./blanks.js";
import {
  type Calibration,
  type Expected,
  fewCalibrationRows,
  LEAST_CALIBRATION_ROWS,
  NOMINAL,
  UNCALIBRATED,
} from "./calibration.js";
import { calibrateClasses, expectedAccuracy } from "./classes.js";
import { findSurroundings } from "./familiar.js";
import { allowForRealMove } from "./real-move.js";
import { allowForRivals, type Rival } from "./rivals.js";

export interface Evidence {
  readonly plan: Plan;
  readonly data: TableData;
  readonly seen: Seen;
  /** Each source row's group of copies. */
  readonly copies?: Float64Array;
  /** A sample of the unlabelled target. */
  readonly target?: EncodedRows;
  /** The share of the target that the source does not cover, once the method has done its part. */
  readonly uncovered: number;
  readonly hasSubjects: boolean;
  readonly rivals: readonly Rival[];
  /** Some rows that the final model was trained on, and its predictions for them. */
  readonly sample: LabelledRows;
  readonly trained: Outcome;
  /** Its predictions for rows that were kept from it. */
  readonly reserved?: Outcome;
  /** Under `transport`: its predictions for the sample as it was given. */
  readonly unmoved?: Outcome;
  /** The gross labels that were left out. */
  readonly leftOut: Float64Array;
  /** The model that this one went on from. */
  readonly parent?: TableModelParts;
}

const NOISE_ROWS = 2000;

/** Gives a fitted network its doubt. */
export async function calibrate(
  fitted: Pick<Predictor, "model" | "labels" | "rules">,
  evidence: Evidence,
  key: Key,
): Promise<{ predictor: Predictor; detector: Detector; expected?: Expected; onTarget?: Outcome; warnings: Warning[] }> {
  const { plan, data, trained, unmoved, rivals } = evidence;
  const { familiarity, detectorFor } = findSurroundings(fitted, evidence, key);
  const raw: Predictor = { ...fitted, familiarity, calibration: UNCALIBRATED };

  const target = evidence.target ?? (data.labelledTarget && asEncoded(data.labelledTarget));
  const forTask = fitted.labels.task === "regression" ? forAmounts : forClasses;
  const { onTarget = plan.onTarget, ...doubt } = await forTask(raw, evidence, target);
  const moved = unmoved ? allowForRealMove(doubt, plan, { trained, unmoved }) : { ...doubt, warnings: [] };
  const predictor = { ...raw, calibration: moved.calibration };
  const allowed = moved.expected && (await allowForRivals(predictor, target!, moved.expected, rivals));
  const warnings = [
    ...moved.warnings,
    ...(allowed?.warnings ?? []),
    ...(plan.onTarget
      ? fewCalibrationRows(plan.onTarget.y.length, "labelled target rows")
      : fewCalibrationRows(worthOf(pool(plan.random)), "held-out rows")),
  ];
  return { predictor, detector: await detectorFor(predictor), expected: allowed?.expected, onTarget, warnings };
}

type Calibrated = Promise<{ calibration: Calibration; expected?: Expected; onTarget?: Outcome }>;

async function forAmounts(raw: Predictor, evidence: Evidence, target?: EncodedRows): Calibrated {
  const { plan, data, uncovered, hasSubjects, seen, sample, trained, reserved, parent, leftOut } = evidence;
  const learned = plan.onTarget ? await noiseOn(raw, data.labelledTarget!) : NaN;
  const widths = await scaleNoise(evidence, learned);
  // The drift must make up what the final model's noise leaves, and the trials learned another noise.
  const gain = plan.onTarget ? (widths.noiseScale * learned) / rootMeanSquare(plan.onTarget.aleatoric) : 1;
  const onTarget = plan.onTarget && { ...plan.onTarget, aleatoric: plan.onTarget.aleatoric.map((sd) => gain * sd) };
  const foretold = target && {
    predicted: await predictAmounts(raw, { ...target, far: [] }, NOMINAL.coverage),
    remote: errorOfDistance(raw, target),
    ifMistaken: await movedByFarValues(raw.model, target),
  };
  const labels = moments(data.source.y);
  const predicted = foretold && mean(foretold.predicted.prediction);
  const drift = findDrift({ ...plan, onTarget }, { uncovered, labels, hasSubjects, predicted }, widths.stretch);
  const measured = measureBlanks(seen, sample.x, trained);
  const inherited = parent?.calibration.blanks.filter(({ flag }) => !measured.some((own) => own.flag === flag)) ?? [];
  const calibration = { ...widths, drift: drift.covering, blanks: [...inherited, ...measured] };
  if (!foretold) return { calibration, onTarget };

  const heldOut = plan.random.length > 0 ? pool(plan.random) : plan.onTarget;
  // A noise that varies by row is scaled for its likelihood, which says little of its mean square.
  const usual = reserved
    ? Math.sqrt(
        Math.max(lossOf([heldOut!]) ** 2 - mean(heldOut!.epistemic.map((sd) => sd ** 2)), lossOf([trained]) ** 2),
      )
    : widths.noiseScale * rootMeanSquare(foretold.predicted.aleatoric);
  // The held-out rows' errors hold those of their blanks.
  const [here, there] = [sample.x, target.x].map((x) => rootMeanSquare(errorOfBlanks(calibration, x)) ** 2);
  const noise = Math.sqrt(usual ** 2 + Math.max(0, there! - here!));
  const expected = expectedRmse(foretold, { noise, drift }, heldOut ?? trained);
  // The target may have gross labels too.
  const gross = leftOut.reduce((sum, label) => sum + (label - labels.mean) ** 2 / data.source.y.length, 0);
  return { calibration, onTarget, expected: { ...expected, high: Math.hypot(expected.high, Math.sqrt(2 * gross)) } };
}

async function noiseOn(predictor: Predictor, rows: RuledRows): Promise<number> {
  const some = pickRows(rows, upTo(Math.min(NOISE_ROWS, rows.x.rows)));
  return rootMeanSquare((await predictAmounts(predictor, asEncoded(some), NOMINAL.coverage)).aleatoric);
}

/**
 * The noise gets the level that held-out rows showed, and the stretch that covers them. Where they are too few, it keeps
 * the parent's. `learned` is the model's own level on the labelled target.
 */
async function scaleNoise(
  { plan, data, trained, reserved, parent }: Evidence,
  learned: number,
): Promise<Pick<Calibration, "noiseScale" | "stretch">> {
  if (reserved) {
    const noiseScale = bestNoiseScale(reserved);
    return { noiseScale, stretch: stretchOn(reserved, noiseScale) };
  }
  if (parent && plan.onTarget!.y.length < LEAST_CALIBRATION_ROWS)
    return { noiseScale: (await noiseOn(parent, data.labelledTarget!)) / learned, stretch: parent.calibration.stretch };
  if (!parent && plan.random.length === 0) return { noiseScale: 1, stretch: 1 };

  const heldOut = parent ? plan.onTarget! : pool(plan.random);
  const shown = finalNoiseScale(trained, heldOut);
  const stretch = stretchOn(heldOut, bestNoiseScale(heldOut));
  // What suiting the model to other rows costs on the training rows is no noise.
  if (plan.blend.trust < 1 || plan.folds.kind === "stand-in") return { noiseScale: shown, stretch };
  // New rows do no better than the model's own, in their mean square or in their coverage.
  const noiseScale = Math.max(shown, lossOf([trained]) / rootMeanSquare(trained.aleatoric));
  if (worthOf(heldOut) < LEAST_CALIBRATION_ROWS) return { noiseScale, stretch };
  return { noiseScale, stretch: Math.max((stretch * shown) / noiseScale, stretchOn(trained, noiseScale)) };
}

async function forClasses(
  raw: Predictor,
  { plan, data, uncovered, parent }: Evidence,
  target?: EncodedRows,
): Calibrated {
  const { y } = data.source;
  const own = centreOf(y, raw.labels.classes.length, plan.weights).map(Math.exp);
  // The parent's rates count as this many rows.
  const earlier = parent?.calibration.baseRates;
  const counts = own.map((share, at) => share * y.length + LEAST_CALIBRATION_ROWS * (earlier?.[at] ?? 0));
  const baseRates = counts.map((count) => count / (mean(counts) * counts.length));
  const calibration = { ...UNCALIBRATED, baseRates };
  const probabilities =
    target && (await predictClasses({ ...raw, calibration }, { ...target, far: [] }, NOMINAL.coverage)).probabilities;
  return {
    calibration: { ...calibration, thresholds: calibrateClasses(plan, probabilities) },
    expected: probabilities && expectedAccuracy(plan, probabilities, uncovered),
  };
}
