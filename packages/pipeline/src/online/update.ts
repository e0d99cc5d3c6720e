import { createKey, deriveKey, refuseUnknown, type Warning } from "@shiftwise/core";
import { atShare, mean, upTo } from "@shiftwise/core/statistics";
import type { Rows, TableModel } from "@shiftwise/model";
import {
  isProved,
  memoryOf,
  partsOf,
  tableModel,
  toTable,
  withMemory,
  withRegionFeatures,
} from "@shiftwise/model/parts";
import { LEAST_ROWS } from "../data/folds.js";
import { lossOf, outcomeOf } from "../scoring/outcomes.js";
import { describeChange } from "../update/changes.js";
import { percent } from "../wording/words.js";
import { withRecent } from "./column-memory.js";
import { mergedErrors, rememberErrors, underNoise } from "./error-memory.js";
import { lastingShare } from "./forgetting.js";
import { type NewRows, pickNew, type RowOptions, takeIn } from "./new-rows.js";
import { reasonsToRefit } from "./refit.js";
import { afterUpdate } from "../tables/seen-rows.js";
import { MEMORY_ROWS, step, type Stepped } from "./step.js";
import { debtsAfter, missesOf } from "./tracking.js";

export interface UpdateOptions extends RowOptions {
  /** @default 0 */
  readonly seed?: number;
}

export interface UpdateReport {
  /** How many labelled rows the model learned from, and how many it had seen already. */
  readonly rows: number;
  readonly seen: number;
  readonly metric: "logLoss" | "rmse";
  /** How the model did on the new rows as it was. Like the next two, it is absent if there were none. */
  readonly before?: { readonly loss: number; readonly coverage: number };
  /** On the latest `rows` of them: the loss as it was, and as corrected with each row's own label left out. */
  readonly latest?: Readonly<Record<"rows" | "before" | "after", number>>;
  /** What the labels changed, in words. */
  readonly change?: string;
  /** Why a full refit would do better, or null. */
  readonly refit: string | null;
  readonly rules: readonly { readonly rule: string; readonly status: "proved" | "measured" }[];
  readonly warnings: readonly Warning[];
}

export interface UpdatedModel {
  readonly model: TableModel;
  readonly report: UpdateReport;
}

const OPTIONS = { time: true, domain: true, keepExtremeLabels: true, seed: true } as const;
/** The latest batch has the rows of the last `time`, in standard deviations of the training times, within these limits. */
const LATEST = { least: 50, most: 400, time: 0.15 };
/** From this many rows, a coverage below this share suggests other labels than the model's. */
const AMISS = { rows: 20, coverage: 0.1 };
const NEARLY_ALL = 0.95;

function latestSize({ ages }: NewRows): number {
  if (!ages) return LATEST.most;
  const last = atShare(ages.toSorted(), 0.95);
  return Math.max(LATEST.least, Math.min(LATEST.most, ages.filter((age) => age > last - LATEST.time).length));
}

function ofCoverage(rows: number, coverage: number): Warning[] {
  const message = `The model covered only ${percent(coverage)} of the new labels, and is moved to match them. If their unit or meaning has changed, convert them and update the earlier model.`;
  return rows >= AMISS.rows && coverage < AMISS.coverage ? [{ code: "LOW_COVERAGE", message }] : [];
}

/** The earliest first, each twice as large as the next. A remainder joins its neighbour. */
function batchesOf(rows: number, size: number): number[][] {
  if (rows < 1.5 * size) return rows > 0 ? [upTo(rows)] : [];
  return [...batchesOf(rows - size, 2 * size), upTo(size).map((at) => rows - size + at)];
}

function updateTable(given: TableModel, labelled: Rows, options: UpdateOptions): UpdatedModel {
  const { seed = 0, ...ofRows } = refuseUnknown("update", options, OPTIONS);
  const start = partsOf(given);
  const { rows, checksums, seen, foreign, warnings } = takeIn(start, toTable(labelled), ofRows);
  const reportOn = (model: typeof start): UpdateReport => ({
    ...{ rows: rows.y.length, seen, metric: given.task === "regression" ? "rmse" : "logLoss", refit: null, warnings },
    rules: model.rules.map((rule) => ({ rule: rule.label, status: isProved(model, rule) ? "proved" : "measured" })),
  });
  if (rows.y.length === 0) return { model: given, report: reportOn(start) };

  const earlier = memoryOf(start);
  const key = deriveKey(deriveKey(createKey(seed), "update"), earlier.seen.added);
  const debts = debtsAfter(start, rows, earlier.debts);
  const batches = batchesOf(rows.y.length, latestSize(rows)).map((some) => pickNew(rows, some));
  let last: Stepped | undefined;
  for (const [at, batch] of batches.entries())
    last = step(last?.model ?? start, batch, { debts, lasting: last?.lasting ?? earlier.lasting }, deriveKey(key, at));
  const [{ model, heldOut, corrected, lasting }, latest] = [last!, batches.at(-1)!];
  const memory = {
    ...{ ...earlier, debts, lasting, seen: afterUpdate(earlier.seen, checksums) },
    columns: earlier.columns && withRecent(model, earlier.columns, latest),
    errors:
      latest.y.length < LEAST_ROWS
        ? earlier.errors
        : mergedErrors(
            earlier.errors && underNoise(earlier.errors, model.calibration.noiseScale / start.calibration.noiseScale),
            rememberErrors(model, latest, heldOut),
            MEMORY_ROWS,
          ),
  };
  const reasons = reasonsToRefit({ model, memory, rows: latest, heldOut, foreign: foreign / checksums.length }, key);
  const [onAll, onLatest] = [rows, latest].map((some) => outcomeOf(start.fitted, some, start.rules));
  const coverage = 1 - mean(missesOf(start, rows), onAll!.weights);
  const kept = lastingShare(lasting);
  const features = withRegionFeatures(start.encoder.features, start.rules);
  const changed = {
    before: start.fitted,
    after: model.fitted,
    x: latest.x,
    hasTarget: false,
    features,
    classes: given.classes,
  };
  return {
    model: tableModel(withMemory(model, memory)),
    report: {
      ...reportOn(model),
      before: { loss: lossOf([onAll!]), coverage },
      warnings: [...warnings, ...ofCoverage(rows.y.length, coverage)],
      latest: { rows: latest.y.length, before: lossOf([onLatest!]), after: lossOf([heldOut]) },
      change: [
        describeChange({ ...changed, corrected: batches.length === 1 ? corrected : undefined }),
        ...(corrected && kept < NEARLY_ALL
          ? [`Earlier corrections did not all last, so ${percent(kept)} of this one is kept.`]
          : []),
      ].join(" "),
      refit: reasons.length > 0 ? `A full refit would likely do better: ${reasons.join("; ")}.` : null,
    },
  };
}

/**
 * Gives a model new labels, in the order of their time. It corrects the predictions, forgets earlier corrections that no longer
 * hold, and tracks the coverage. Rows that the model has seen are skipped, and the given model stays as it is.
 */
export const update = (model: TableModel, labelled: Rows, options: UpdateOptions = {}): Promise<UpdatedModel> =>
  new Promise((resolve) => resolve(updateTable(model, labelled, options)));
