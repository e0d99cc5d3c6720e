import { type BackendName, useBackend } from "@shiftwise/backend";
import { createKey, deriveKey, InputError, type Key, permutation, type Warning } from "@shiftwise/core";
import type { Table } from "@shiftwise/datasets";
import type { ClassPrediction, Model, RegressionPrediction } from "@shiftwise/nn";
import type { RatioMethod } from "@shiftwise/shift/density-ratio";
import { calibrate } from "./calibration/calibrate.js";
import type { FitDetail, FitReport } from "./fit-report.js";
import { pickRows, type TableData } from "./inputs/rows.js";
import { encodeTables, shiftReport, shiftWarnings, surveyTarget } from "./inputs/survey.js";
import { choosePlan } from "./methods/choose.js";
import { describeDomains, detailOf } from "./methods/describe.js";
import { removesOffset } from "./methods/explanation.js";
import { absentClasses, leavesSource } from "./methods/few-labels.js";
import { byDomain, readsDomains } from "./methods/networks.js";
import type { Plan } from "./methods/plan.js";
import { checkMethod, type MethodName } from "./methods/registry.js";
import { withWeights } from "./methods/weights.js";
import type { TableModelParts } from "./parts.js";
import { checkPosterior, type PosteriorName } from "./posteriors.js";
import { type PreparedTable, prepareTable, type TableOptions } from "./prepare.js";
import { findConflicts } from "./rules/conflicts.js";
import { reviewRules } from "./rules/review.js";
import { partsOf, type TableModel, tableModel } from "./table-model.js";
import { checkpointsFor, type CheckpointStore } from "./training/checkpoints.js";
import { LEAST_ROWS } from "./training/folds.js";
import { type Outcome, outcomeOf } from "./training/outcomes.js";
import { poorFit } from "./training/poor-fit.js";
import type { Job } from "./training/recipe.js";

export interface FitTableOptions extends TableOptions {
  /** @default "auto" */
  readonly method?: MethodName | "auto";
  /** For the method `importance`. @default "classifier" */
  readonly estimator?: RatioMethod;
  /** A fitted model to go on from. Without `labelledTarget`, the training table holds the target's labels. */
  readonly from?: TableModel;
  /** @default "mean-field" */
  readonly posterior?: PosteriorName;
  /** @default 0 */
  readonly seed?: number;
  /** @default the one in use, or "wasm" */
  readonly backend?: BackendName | "auto";
  /** Saves the work as it goes, and goes on from an earlier attempt to the very same model. */
  readonly checkpoints?: CheckpointStore;
  readonly signal?: AbortSignal;
  /** Called with the share of the work that is done, from 0 to 1. */
  readonly onProgress?: (done: number) => void;
}

export interface FittedTable {
  readonly model: TableModel;
  readonly report: FitReport;
  readonly detail: FitDetail;
}

/** Residuals are studied on at most this many rows. */
const MEASURED_ROWS = 4000;
/** The share of the progress that goes to trial fits, and of what is left of that, the share that each one takes. */
const PROGRESS = { trials: 0.7, each: 0.15 };

/** Hundreds of passes over a small table, and a few over a very large one. */
const stepsFor = (rows: number): number => Math.round(Math.min(30_000, Math.max(3000, 90 * Math.sqrt(rows))));

/** Half as many, and fewer still past 240 features, so that choosing takes no longer on a wider table. */
const trialSteps = (steps: number, features: number): number =>
  Math.round(Math.max(1500, (steps / 2) * Math.min(1, 240 / features)));

/** About the weights of the usual network, two layers of 50, times the 64 rows of a batch. */
const workOf = (features: number): number => 50 * (features + 50) * 64;

/** Fits a Bayesian neural network that predicts one column of a table from the others, and obeys the given rules. */
export async function fitTable(table: Table, options: FitTableOptions): Promise<FittedTable> {
  const { signal, estimator, seed = 0, onProgress = () => {} } = options;
  const posterior = checkPosterior(options.posterior ?? "mean-field");
  const key = createKey(seed);
  const parent = options.from && partsOf(options.from);
  const prepared = prepareTable(table, options, parent);
  const { encoder, labels, rules } = prepared;
  const method = checkRequest(prepared, options, parent);

  const survey = surveyTarget(prepared, seed, key);
  const isMovedBack = !parent && removesOffset(method, survey);
  const encoded = encodeTables(prepared, isMovedBack ? (survey?.offsets.columns ?? []) : [], parent?.taming);
  const data = parent
    ? { ...encoded.data, labelledTarget: encoded.data.labelledTarget ?? encoded.data.source }
    : encoded.data;
  const aboutBackend: Warning[] = [];
  const backend = await useBackend(options.backend, {
    work: workOf(data.features.length),
    onWarning: (warning) => aboutBackend.push(warning),
  });
  const conflicts = findConflicts(rules, labels.classes.length, [data.source, data.target]);
  // Every trial fit may repeat a warning. An unmet rule is reported from the final model instead.
  const fromTraining = new Map<string, Warning>();
  const onWarning: Job["onWarning"] = (warning) =>
    warning.code !== "RULE_UNMET" && fromTraining.set(warning.message, warning);
  const request = { method, estimator, posterior, seed, backend, parent };
  const job: Job = {
    task: labels.task,
    classes: labels.classes.length,
    posterior,
    rules,
    conflicting: conflicts.rules,
    signal,
    onWarning,
    checkpoints: options.checkpoints && (await checkpointsFor(options.checkpoints, prepared, data, request)),
  };

  const { rows } = data.source.x;
  const steps = stepsFor(rows);
  const trials = {
    data,
    steps: trialSteps(steps, data.features.length),
    key: deriveKey(key, "trials"),
    nextFit: trialProgress(onProgress),
  };
  const plan = await choosePlan({ job, trials, survey }, { method, estimator, seed, steps, from: parent?.model });
  const model = await plan.train(withWeights(data, plan.weights), {
    settings: plan.settings,
    steps,
    care: "final",
    key: deriveKey(key, "final"),
    onProgress: (done) => onProgress(PROGRESS.trials + (1 - PROGRESS.trials) * done),
  });

  const { trained, reports, ...review } = await inspect(model, plan, job, data, key);
  const isExplained = isMovedBack && survey?.offsets.explains && !(method === "auto" && survey.offsets.isGuess);
  const uncovered = isExplained ? 0 : (survey?.diagnosis.uncoveredShare ?? 0);
  const evidence = { plan, data, target: encoded.target, uncovered, trained, parent };
  const { predictor, detector, expected, onTarget, ...calibrated } = await calibrate(
    { model, labels, rules },
    evidence,
    key,
  );
  const fitted = tableModel({ ...predictor, encoder, taming: encoded.taming, detector });

  const fewRows = `${table.name} has only ${rows} labelled rows, so its predictions and their doubt are both rough. Give ${LEAST_ROWS} or more.`;
  const warnings = [
    ...[prepared, encoded, conflicts, plan, review].flatMap((part) => part.warnings),
    ...(isExplained ? [] : shiftWarnings(survey)),
    ...absentClasses(plan.method, labels.classes, data.labelledTarget?.y),
    ...aboutBackend,
    ...fromTraining.values(),
    ...(rows < LEAST_ROWS && !parent ? [{ code: "FEW_ROWS", message: fewRows }] : calibrated.warnings),
  ];
  const { task, label, classes, inputs } = fitted;
  const report: FitReport = {
    ...{
      method: plan.method,
      reasons: plan.reasons,
      candidates: plan.candidates,
      expected,
      shift: shiftReport(survey),
    },
    ...{ posterior, task, label, classes, rows, inputs, settings: { ...plan.settings, ...plan.blend } },
    compiled: backend === "wasm" && !warnings.some(({ code }) => code === "JIT_FALLBACK"),
    rules: reports,
    domains: await describeDomains(predictor, data, prepared.domains?.names ?? []),
    warnings,
  };
  const detail = detailOf({ ...plan, onTarget }, predictor, survey);
  return { model: fitted, report, detail: { ...detail, trainedOnTarget: encoded.sourceSide === "target" } };
}

function checkRequest(
  { target, labelledTarget, domains, labels }: PreparedTable,
  options: FitTableOptions,
  parent?: TableModelParts,
): MethodName | "auto" {
  if (parent && readsDomains(parent.model))
    throw new InputError(
      "BAD_METHOD",
      "A latent-domain model needs no retraining, so it cannot be given as --from. Use predict --domain.",
    );
  return checkMethod(options.method ?? "auto", {
    target: target !== undefined,
    labelledTarget: labelledTarget !== undefined,
    domain: (domains?.names.length ?? 0) > 1,
    from: parent !== undefined,
    classes: labels.task === "classification",
    estimator: options.estimator,
  });
}

/** The number of trials is not known beforehand, so each takes a share of what is left. */
function trialProgress(onProgress: (done: number) => void): () => (done: number) => void {
  let started = 0;
  return () => {
    const before = started++;
    return (done) => onProgress(PROGRESS.trials * (1 - (1 - PROGRESS.each) ** (before + done)));
  };
}

/** How the final model does on the rows that it describes, and how well it keeps the rules. */
async function inspect(
  model: Model,
  { method }: Plan,
  job: Job,
  data: TableData,
  key: Key,
): Promise<Awaited<ReturnType<typeof reviewRules>> & { trained: Outcome }> {
  const home = leavesSource(method) ? data.labelledTarget! : data.source;
  const sample = pickRows(home, permutation(deriveKey(key, "measure"), home.x.rows).subarray(0, MEASURED_ROWS));
  const predictor = readsDomains(model) ? byDomain(model, sample.domains!) : model;
  const predicted = (await predictor.predict(sample.x)) as RegressionPrediction | ClassPrediction;
  const { reports, warnings } = await reviewRules(model, job, data, { sample, predicted }, deriveKey(key, "review"));
  // Weights and target labels move a model away from the source's rows on purpose.
  const isPlain = method === "source-only" || home !== data.source;
  return {
    reports,
    warnings: [...warnings, ...(isPlain ? poorFit(sample.y, predicted) : [])],
    trained: outcomeOf(predicted, sample),
  };
}
