import { deriveKey, permutation, type Warning } from "@shiftwise/core";
import { selectRows, type Task } from "@shiftwise/datasets";
import { asEncoded, type ModelParts, pickEncoded, UNCALIBRATED } from "@shiftwise/model/parts";
import { amountCalibrator } from "../calibration/amounts.js";
import { classCalibrator } from "../calibration/classes.js";
import { withClocks } from "../calibration/clocks.js";
import {
  type Calibrator,
  type Expected,
  fewCalibrationRows,
  type HeldOut,
  type Trained,
} from "../calibration/evidence.js";
import { isExplainedByOffset, rivalsTo } from "../calibration/explanations.js";
import { findSurroundings, type Surroundings } from "../calibration/familiarity.js";
import { allowForUnmovedRows } from "../calibration/moved-rows.js";
import { allowForRivals } from "../calibration/rivals.js";
import type { Problem } from "../methods/problem.js";
import { effectiveRows, pool } from "../scoring/outcomes.js";
import type { Plan } from "../selection/plan.js";

/** The target is studied on at most this many rows. */
const TARGET_ROWS = 2000;

const CALIBRATORS: Readonly<Record<Task, Calibrator>> = {
  regression: amountCalibrator,
  classification: classCalibrator,
};

export interface Calibrated {
  readonly parts: ModelParts;
  readonly expected?: Expected;
  readonly heldOut?: HeldOut;
  readonly warnings: readonly Warning[];
}

/** Stage 8: gives the model its doubt, and says what score to expect on the target. */
export function calibrate(
  problem: Problem,
  plan: Plan,
  trained: Trained,
  { familiarity, detector }: Surroundings = findSurroundings(problem),
): Calibrated {
  const { tables, encoded, setup, shift, adaptation, budget } = problem;
  const calibrator = CALIBRATORS[setup.task];
  const { labelledTarget } = encoded.data;
  const sampled =
    encoded.target && permutation(deriveKey(budget.key, "target"), encoded.target.x.rows).subarray(0, TARGET_ROWS);
  const target = sampled ? pickEncoded(encoded.target, sampled) : labelledTarget && asEncoded(labelledTarget);
  const uncovered = isExplainedByOffset(problem) ? 0 : (shift?.diagnosis.uncoveredShare ?? 0);

  const raw = {
    fitted: trained.fitted,
    labels: tables.labels,
    rules: setup.rules,
    familiarity,
    calibration: UNCALIBRATED,
  };
  const {
    heldOut,
    warnings = [],
    ...measured
  } = calibrator.calibrate(raw, { problem, plan, trained, target, uncovered });
  const moved =
    adaptation?.undoes === "measurement"
      ? allowForUnmovedRows(measured, { problem, plan, trained }, calibrator)
      : { ...measured, warnings: [] };
  const model = { ...raw, calibration: moved.calibration };
  const rivals = sampled ? rivalsTo(problem, plan, selectRows(tables.target!, sampled)) : [];
  const allowed = moved.expected && allowForRivals(model, target!, moved.expected, rivals, calibrator);

  const { encoder, transforms, roles } = encoded;
  const stats = sampled ? withClocks(problem, sampled) : encoded.stats;
  const fewRows = plan.onTarget
    ? fewCalibrationRows(plan.onTarget.y.length, "labelled target row")
    : fewCalibrationRows(effectiveRows(pool(plan.random)), "held-out row");
  return {
    parts: { ...model, encoder, transforms, stats, roles, detector },
    expected: allowed?.expected,
    heldOut: heldOut?.(model.calibration),
    warnings: [...(fewRows.length > 0 ? [] : warnings), ...moved.warnings, ...(allowed?.warnings ?? []), ...fewRows],
  };
}
