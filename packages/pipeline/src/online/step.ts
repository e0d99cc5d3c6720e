// One batch of new labels: the model forgets what no longer holds, is corrected, and has its doubt set anew.
import { deriveKey, type Key, permutation, takeRows } from "@shiftwise/core";
import { atShare, columnOf, mean, rootMeanSquare } from "@shiftwise/core/statistics";
import {
  type Memory,
  type ModelParts,
  openFit,
  readsDomains,
  varianceAt,
  withRegionFeatures,
} from "@shiftwise/model/parts";
import { curvesFor } from "../rules/curves.js";
import { effectiveRows, lossOf, outcomeOf } from "../scoring/outcomes.js";
import { extendStats } from "../tables/column-stats.js";
import type { Outcome } from "../tasks/task.js";
import { spreadsOf } from "../update/amount-changes.js";
import { correct, type Corrected } from "../update/correct.js";
import { carriedOver } from "../update/domains.js";
import { allowsCorrection } from "../update/freedom.js";
import { faded } from "../update/stored.js";
import { forget, type Lasting, lastingShare } from "./forgetting.js";
import type { NewRows } from "./new-rows.js";
import { track } from "./tracking.js";

/** What was measured before counts as this many rows beside new ones. */
export const MEMORY_ROWS = 300;
/** Rows lie within the model's reach once this share of a batch of `least` or more has lain there. */
const REACH = { share: 0.9, least: 20 };
const TYPICAL_ROWS = 400;
/** Errors that the correction has removed may not come again. So one batch widens intervals by at most this, beyond what is left. */
const MOST_GROWTH = 1.5;

export interface Stepped {
  readonly model: ModelParts;
  /** The batch, each row as predicted without its label. */
  readonly heldOut: Outcome;
  readonly corrected?: Corrected;
  readonly lasting: Lasting;
}

export const isCorrectable = ({ rules, fitted }: ModelParts): boolean =>
  allowsCorrection(rules) && !readsDomains(fitted);

/** For amounts: the held-out errors, as a multiple of those that the model expects. */
const excessOf = (model: ModelParts, heldOut: Outcome): number =>
  lossOf([heldOut]) / rootMeanSquare(spreadsOf(model, heldOut), heldOut.weights);

/** The noise moves toward what the held-out errors show, and the stretch makes up for it, so that intervals stay as tracked. */
function withNoiseOf(model: ModelParts, heldOut: Outcome): ModelParts {
  const { noiseScale, stretch, lowerStretch } = model.calibration;
  const factor = Math.sqrt(mean([1, excessOf(model, heldOut) ** 2], [MEMORY_ROWS, effectiveRows(heldOut)]));
  const widths = {
    noiseScale: factor * noiseScale,
    stretch: stretch / factor,
    lowerStretch: lowerStretch && lowerStretch / factor,
  };
  return { ...model, calibration: { ...model.calibration, ...widths } };
}

/** The model with its doubt set by these rows. They meet it as it was, since the next rows will meet it unprepared too. */
function withDoubtOf(start: ModelParts, rows: NewRows, heldOut: Outcome, debts: readonly number[]): ModelParts {
  if (start.labels.task === "classification") return track(start, rows, debts, Infinity);
  // The drift was a guess at errors that labels now show.
  const drift = start.calibration.drift * Math.sqrt(MEMORY_ROWS / (MEMORY_ROWS + rows.y.length));
  const most = MOST_GROWTH * Math.max(1, excessOf(start, heldOut));
  return withNoiseOf(track({ ...start, calibration: { ...start.calibration, drift } }, rows, debts, most), heldOut);
}

/** The rows are no longer new to the model: its ranges, its reach and its last time take them in. */
function widenedTo(model: ModelParts, rows: NewRows): ModelParts {
  const { familiarity, stats, transforms, encoder } = model;
  const distances = familiarity.outward.distance(rows.x).sort();
  const reach = Math.max(familiarity.reach, distances.length < REACH.least ? 0 : atShare(distances, REACH.share));
  return {
    ...model,
    familiarity: { ...familiarity, reach },
    stats: extendStats(stats, [{ x: rows.raw, offsets: transforms }], encoder.features),
  };
}

function corrections(start: ModelParts, rows: NewRows, key: Key): Corrected {
  const { encoder, rules, stats, calibration, labels, fitted } = start;
  const features = withRegionFeatures(encoder.features, rules);
  const x = takeRows(rows.x, permutation(key, rows.y.length).subarray(0, TYPICAL_ROWS));
  const setup = {
    rules,
    classes: labels.classes.length,
    curves: curvesFor(rules, { source: rows, features }, fitted.width),
  };
  // The correction's prior is as wide as the change that the model expects.
  const aged = rows.ages ? mean(rows.ages.map((age) => varianceAt(calibration.ageing, age))) : 0;
  const before = { ...start, calibration: { ...calibration, drift: Math.sqrt(calibration.drift ** 2 + aged) } };
  return correct(
    before,
    { labelled: rows, x, features, time: stats.time?.feature },
    setup,
    deriveKey(key, "correction"),
  );
}

export function step(
  start: ModelParts,
  batch: NewRows,
  { debts, lasting: earlier }: Pick<Memory, "debts" | "lasting">,
  key: Key,
): Stepped {
  const { time } = start.stats;
  // Earlier batches have moved the model's last time on.
  const rows = { ...batch, ages: time && columnOf(batch.raw, time.feature).map((each) => each - time.end) };
  const { fit, lasting } = forget(start, rows, earlier);
  const corrected = isCorrectable(start) ? corrections({ ...start, fitted: openFit(fit) }, rows, key) : undefined;
  const heldOut = corrected?.heldOut ?? outcomeOf(start.fitted, rows, start.rules);
  const model = widenedTo(withDoubtOf(start, rows, heldOut, debts), rows);
  if (!corrected) return { model, heldOut, lasting };
  const domains = model.domains && { ...model.domains, contents: carriedOver(model.domains, rows.places, 0).contents };
  return {
    model: { ...model, fitted: openFit(faded(corrected.fit, lastingShare(lasting))), domains },
    heldOut,
    corrected,
    lasting,
  };
}
