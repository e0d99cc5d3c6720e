import { type BackendName, useBackend } from "@shiftwise/backend";
import { createKey, deriveKey, permutation, type Warning } from "@shiftwise/core";
import type { Table, Task } from "@shiftwise/datasets";
import type { ClassPrediction, RegressionPrediction } from "@shiftwise/nn";
import { fitDetector } from "@shiftwise/uncertainty";
import type { Predictor } from "./parts.js";
import { checkPosterior, type PosteriorName } from "./posteriors.js";
import { fitFamiliarity } from "./prediction/familiarity.js";
import { predictRows } from "./prediction/predict.js";
import { prepareTable, type TableOptions } from "./prepare.js";
import { pickRows } from "./rules/columns.js";
import { findConflicts } from "./rules/conflicts.js";
import type { RuleReport } from "./rules/report.js";
import { reviewRules } from "./rules/review.js";
import { type TableModel, tableModel } from "./table-model.js";
import { finalNoiseScale } from "./training/noise.js";
import { poorFit } from "./training/poor-fit.js";
import { type Candidate, createLearner, type Job } from "./training/recipe.js";
import { LEAST_ROWS, makeFolds, selectCandidate } from "./training/select.js";

export interface FitTableOptions extends TableOptions {
  /** @default "mean-field" */
  readonly posterior?: PosteriorName;
  /** @default 0 */
  readonly seed?: number;
  /** @default the one in use, or "wasm" */
  readonly backend?: BackendName;
  readonly signal?: AbortSignal;
  /** Called with the share of the work that is done, from 0 to 1. */
  readonly onProgress?: (done: number) => void;
}

export interface FitReport {
  /** How the model adapts to the target. `source-only` does not: target rows serve only to enforce the rules. */
  readonly method: string;
  readonly posterior: PosteriorName;
  readonly task: Task;
  readonly label: string;
  readonly classes: readonly string[];
  /** How many labelled rows it was trained on. */
  readonly rows: number;
  readonly inputs: readonly string[];
  /** What the held-out rows chose. */
  readonly settings: Candidate;
  /** Whether the training step ran compiled. */
  readonly compiled: boolean;
  readonly rules: readonly RuleReport[];
  readonly warnings: readonly Warning[];
}

/** Residuals are studied on at most this many rows. */
const MEASURED_ROWS = 4000;
/** The share of the progress that goes to choosing settings. */
const SELECTING = 0.65;

/** Hundreds of passes over a small table, and a few over a very large one. */
const stepsFor = (rows: number): number => Math.round(Math.min(30_000, Math.max(3000, 90 * Math.sqrt(rows))));

/** Fits a Bayesian neural network that predicts one column of a table from the others, and obeys the given rules. */
export async function fitTable(
  table: Table,
  options: FitTableOptions,
): Promise<{ model: TableModel; report: FitReport }> {
  const { signal, onProgress = () => {} } = options;
  const posterior = checkPosterior(options.posterior ?? "mean-field");
  const key = createKey(options.seed ?? 0);
  const { encoder, labels, rules, data, warnings } = prepareTable(table, options);
  const backend = await useBackend(options.backend);
  const conflicts = findConflicts(rules, labels.classes.length, [data.source, data.target]);
  // Every trial fit may repeat a warning. An unmet rule is reported from the final model instead.
  const fromTraining = new Map<string, Warning>();
  const onWarning: Job["onWarning"] = (warning) =>
    warning.code !== "RULE_UNMET" && fromTraining.set(warning.message, warning);
  const job: Job = {
    task: labels.task,
    classes: labels.classes.length,
    posterior,
    rules,
    conflicting: conflicts.rules,
    signal,
    onWarning,
  };
  const { x } = data.source;
  const steps = stepsFor(x.rows);
  const learn = createLearner(data, job, deriveKey(key, "prior"));

  const folds = makeFolds(x.rows, deriveKey(key, "folds"));
  if (x.rows < LEAST_ROWS)
    warnings.push({
      code: "FEW_ROWS",
      message: `${table.name} has only ${x.rows} labelled rows, so its predictions and their doubt are both rough. Give ${LEAST_ROWS} or more.`,
    });
  const { candidate, heldOut } = await selectCandidate(
    { data, learn, folds },
    {
      steps: Math.round(steps / 2),
      trial: true,
      key: deriveKey(key, "select"),
      onProgress: (done) => onProgress(SELECTING * done),
    },
  );
  const model = await learn(data.source, candidate, {
    steps,
    key: deriveKey(key, "final"),
    trial: false,
    onProgress: (done) => onProgress(SELECTING + (1 - SELECTING) * done),
  });

  const sample = pickRows(data.source, permutation(deriveKey(key, "measure"), x.rows).subarray(0, MEASURED_ROWS));
  const predicted = (await model.predict(sample.x)) as RegressionPrediction | ClassPrediction;
  const review = await reviewRules(model, job, data, { sample, predicted }, deriveKey(key, "review"));
  const [kept, spare] = folds[0]
    ? [pickRows(data.source, folds[0].kept), pickRows(data.source, folds[0].heldOut)]
    : [data.source, data.source];
  const predictor: Predictor = {
    labels,
    model,
    rules,
    noiseScale: "mean" in predicted ? finalNoiseScale({ ...predicted, y: sample.y }, heldOut) : 1,
    familiarity: fitFamiliarity(
      { kept: kept.x, heldOut: spare.x },
      { ...job, features: data.features },
      deriveKey(key, "distance"),
    ),
  };
  const { signals } = await predictRows(predictor, { ...spare, gaps: [] });
  const fitted = tableModel({ ...predictor, encoder, detector: fitDetector(signals) });
  const { task, label, classes, inputs } = fitted;
  warnings.push(...conflicts.warnings, ...fromTraining.values(), ...review.warnings, ...poorFit(sample.y, predicted));
  const compiled = backend === "wasm" && !warnings.some(({ code }) => code === "JIT_FALLBACK");
  const summary = { method: "source-only", posterior, task, label, classes, rows: x.rows, inputs };
  return { model: fitted, report: { ...summary, settings: candidate, compiled, rules: review.reports, warnings } };
}
