import { type BackendName, useBackend } from "@shiftwise/backend";
import { createKey, deriveKey, type Key, type Matrix, permutation, takeRows, type Warning } from "@shiftwise/core";
import type { Table, Task } from "@shiftwise/datasets";
import type { ClassPrediction, RegressionPrediction } from "@shiftwise/nn";
import { fitFamiliarity } from "./familiarity.js";
import { finalNoiseScale, rootMeanSquare } from "./noise.js";
import { checkPosterior, type PosteriorName } from "./posteriors.js";
import { prepareTable, type TableOptions } from "./prepare.js";
import { type Candidate, createLearner, type Job } from "./recipe.js";
import { reportRules, type RuleReport, ruleWarnings } from "./rule-report.js";
import { CAUTIOUS, LEAST_ROWS, makeFolds, selectCandidate } from "./select.js";
import { type TableModel, tableModel } from "./table-model.js";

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

/** Rules and noise are measured on at most this many rows. */
const MEASURED_ROWS = 1000;
/** The share of the progress that goes to choosing settings. */
const SELECTING = 0.65;

/** Hundreds of passes over a small table, and a few over a very large one. */
const stepsFor = (rows: number): number => Math.round(Math.min(30_000, Math.max(3000, 90 * Math.sqrt(rows))));

const sampleOf = (rows: number, key: Key): Int32Array => permutation(key, rows).subarray(0, MEASURED_ROWS);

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
  let compiled = backend === "wasm";
  const onWarning = (warning: Warning): void => {
    if (compiled) warnings.push(warning);
    compiled = false;
  };
  const job: Job = { task: labels.task, classes: labels.classes.length, posterior, rules, signal, onWarning };
  const { x, y } = data.source;
  const steps = stepsFor(x.rows);
  const learn = createLearner(data, job, deriveKey(key, "prior"));

  const folds = makeFolds(x.rows, deriveKey(key, "folds"));
  if (folds.length === 0)
    warnings.push({
      code: "FEW_ROWS",
      message: `${table.name} has only ${x.rows} labelled rows, too few to check the model's doubt. Give ${LEAST_ROWS} or more.`,
    });
  const { candidate, heldOut } = await selectCandidate(
    { data, learn, folds },
    {
      steps: Math.round(steps / 2),
      key: deriveKey(key, "select"),
      onProgress: (done) => onProgress(SELECTING * done),
    },
  );
  const model = await learn(data.source, candidate, {
    steps,
    key: deriveKey(key, "final"),
    tuned: true,
    onProgress: (done) => onProgress(SELECTING + (1 - SELECTING) * done),
  });

  const measured = sampleOf(x.rows, deriveKey(key, "measure"));
  const sample = { x: takeRows(x, measured), y: Float64Array.from(measured, (row) => y[row]!) };
  const predicted = (await model.predict(sample.x)) as RegressionPrediction | ClassPrediction;
  const reports = await reportRules(model, rules, {
    x: sample.x,
    features: encoder.features,
    fitFreely: () =>
      createLearner(data, { ...job, rules: [] }, key)(sample, CAUTIOUS, { steps: 1000, key: deriveKey(key, "free") }),
    residuals: residualsOf(sample.y, predicted),
    target: data.target && takeRows(data.target.x, sampleOf(data.target.x.rows, deriveKey(key, "measure"))),
  });
  const split = folds[0]
    ? { kept: takeRows(x, folds[0].kept), heldOut: takeRows(x, folds[0].heldOut) }
    : { kept: x, heldOut: x };
  const fitted = tableModel({
    encoder,
    labels,
    model,
    rules,
    noiseScale: "mean" in predicted ? finalNoiseScale({ ...predicted, y: sample.y }, heldOut) : 1,
    familiarity: fitFamiliarity(split, encoder.features, rules, deriveKey(key, "prototypes")),
  });
  const { task, label, classes, inputs } = fitted;
  return {
    model: fitted,
    report: {
      ...{
        method: "source-only",
        posterior,
        task,
        label,
        classes,
        rows: x.rows,
        inputs,
        settings: candidate,
        compiled,
      },
      rules: reports,
      warnings: [...warnings, ...ruleWarnings(reports)],
    },
  };
}

function residualsOf(y: Float64Array, predicted: RegressionPrediction | ClassPrediction): Matrix {
  if ("mean" in predicted) {
    const centre = y.reduce((sum, label) => sum + label / y.length, 0);
    const scale = rootMeanSquare(y.map((label) => label - centre)) || 1;
    return { rows: y.length, cols: 1, data: y.map((label, row) => (label - predicted.mean[row]!) / scale) };
  }
  const { rows, cols, data } = predicted.probabilities;
  return { rows, cols, data: data.map((share, at) => Number(y[Math.floor(at / cols)] === at % cols) - share) };
}
