// One batch of new labels: the model forgets what no longer holds, is corrected, and has its doubt set anew.
import { deriveKey, type Key, permutation, takeRows } from "@shiftwise/core";
import { atShare, mean, rootMeanSquare } from "@shiftwise/core/statistics";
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
import { asReadBy, followsTrend, withTrendRunOn } from "./trend.js";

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

/** For amounts: the share of these rows' variance that grows with their age. */
function shareOfAge(model: ModelParts, { ages }: NewRows, heldOut: Outcome): number {
  const { ageing, stretch, drift } = model.calibration;
  if (!ageing || !ages) return 0;
  const { own, valid } = model.fitted.family.distribution!;
  const noises = spreadsOf(model, heldOut).map(
    (sd, row) => (stretch * sd) / own.unit(valid(heldOut.scores.data[row]!)),
  );
  const grown = ageing.rate * Math.max(0, mean(ages));
  return grown / (grown + ageing.first + drift ** 2 + rootMeanSquare(noises) ** 2);
}

/** The model with its doubt set by these rows. They meet it as it was, since the next rows will meet it unprepared too. */
function withDoubtOf(start: ModelParts, rows: NewRows, heldOut: Outcome, debts: readonly number[]): ModelParts {
  if (start.labels.task === "classification") return track(start, rows, { debts, most: Infinity, byAge: 0 });
  // The drift was a guess at errors that labels now show.
  const drift = start.calibration.drift * Math.sqrt(MEMORY_ROWS / (MEMORY_ROWS + rows.y.length));
  const most = MOST_GROWTH * Math.max(1, excessOf(start, heldOut));
  const model = { ...start, calibration: { ...start.calibration, drift } };
  return withNoiseOf(track(model, rows, { debts, most, byAge: shareOfAge(model, rows, heldOut) }), heldOut);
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
    { labelled: rows, x, features, time: stats.time?.feature, keepsShares: followsTrend(start) },
    setup,
    deriveKey(key, "correction"),
  );
}

export function step(
  given: ModelParts,
  batch: NewRows,
  { debts, lasting: earlier }: Pick<Memory, "debts" | "lasting">,
  key: Key,
): Stepped {
  const [met, widened] = [asReadBy(given, batch), widenedTo(given, batch)];
  const { fit, lasting } = forget(given, met, earlier);
  const start = withTrendRunOn({ ...given, fitted: openFit(fit) }, batch, widened.stats.time?.end ?? 0);
  const rows = asReadBy(start, batch);
  const corrected = isCorrectable(start) ? corrections(start, rows, key) : undefined;
  const heldOut = corrected?.heldOut ?? outcomeOf(start.fitted, rows, start.rules);
  const { calibration, domains: tracked } = withDoubtOf(given, met, heldOut, debts);
  const model = { ...widened, transforms: start.transforms, calibration, domains: tracked };
  if (!corrected) return { model, heldOut, lasting };
  const domains = model.domains && { ...model.domains, contents: carriedOver(model.domains, rows.places, 0).contents };
  return {
    model: { ...model, fitted: openFit(faded(corrected.fit, lastingShare(lasting))), domains },
    heldOut,
    corrected,
    lasting,
  };
}
