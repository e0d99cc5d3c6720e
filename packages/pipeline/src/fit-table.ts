import { type BackendName, useBackend } from "@shiftwise/backend";
import { createKey, deriveKey, InputError, permutation, type Warning } from "@shiftwise/core";
import type { Table } from "@shiftwise/datasets";
import type { ClassPrediction, RegressionPrediction } from "@shiftwise/nn";
import type { Runner } from "@shiftwise/runner";
import type { RatioMethod } from "@shiftwise/shift/density-ratio";
import { calibrate } from "./calibration/calibrate.js";
import type { FitDetail, FitReport } from "./fit-report.js";
import { pickRows } from "./inputs/rows.js";
import { encodeTables, shiftReport, shiftWarnings, surveyTarget } from "./inputs/survey.js";
import { chooseRunner, isHuge } from "./jobs/choose-runner.js";
import { createFits } from "./jobs/fits.js";
import { createSchedule, type Schedule } from "./jobs/schedule.js";
import { choosePlan, foreseeTrials } from "./methods/choose.js";
import { describeDomains, detailOf } from "./methods/describe.js";
import { removesOffset } from "./methods/explanation.js";
import { absentClasses, leavesSource } from "./methods/few-labels.js";
import { byDomain, readsDomains } from "./methods/networks.js";
import { checkMethod, type MethodName } from "./methods/registry.js";
import { withWeights } from "./methods/weights.js";
import type { TableModelParts } from "./parts.js";
import { checkPosterior, type PosteriorName } from "./posteriors.js";
import { type PreparedTable, prepareTable, type TableOptions } from "./prepare.js";
import { isMonotone } from "./rules/bind.js";
import { findConflicts } from "./rules/conflicts.js";
import { freeFit, reviewRules } from "./rules/review.js";
import { partsOf, type TableModel, tableModel } from "./table-model.js";
import { checkpointsFor, type CheckpointStore } from "./training/checkpoints.js";
import { LEAST_ROWS } from "./training/folds.js";
import { outcomeOf } from "./training/outcomes.js";
import { poorFit } from "./training/poor-fit.js";
import { trackProgress } from "./training/progress.js";
import type { Job } from "./training/recipe.js";
import type { Trials } from "./training/trials.js";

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
  /** Where the trials and the fits run. The model is the same on any. @default this thread */
  readonly runner?: Runner;
  readonly signal?: AbortSignal;
  /** Called with the share of the work that is done, from 0 to 1. */
  readonly onProgress?: (done: number) => void;
}

export interface FittedTable {
  readonly model: TableModel;
  readonly report: FitReport;
  readonly detail: FitDetail;
}

/** The encoded tables, and all that follows from them. */
interface SetUp {
  readonly encoded: ReturnType<typeof encodeTables>;
  readonly conflicts: ReturnType<typeof findConflicts>;
  readonly job: Job;
  readonly trials: Trials;
}

/** Residuals are studied on at most this many rows. */
const MEASURED_ROWS = 4000;

/** Hundreds of passes over a small table, and a few over a very large one. */
const stepsFor = (rows: number): number => Math.round(Math.min(30_000, Math.max(3000, 90 * Math.sqrt(rows))));

/** Half as many, and fewer still past 240 features, so that choosing takes no longer on a wider table. */
const trialSteps = (steps: number, features: number): number =>
  Math.round(Math.max(1500, (steps / 2) * Math.min(1, 240 / features)));

/** About the weights of the usual network, two layers of 50, times the 64 rows of a batch. */
const workOf = (features: number): number => 50 * (features + 50) * 64;

/** Fits a Bayesian neural network that predicts one column of a table from the others, and obeys the given rules. */
export async function fitTable(table: Table, options: FitTableOptions): Promise<FittedTable> {
  const posterior = checkPosterior(options.posterior ?? "mean-field");
  const parent = options.from && partsOf(options.from);
  const prepared = prepareTable(table, options, parent);
  const method = checkRequest(prepared, options, parent);
  const width = prepared.encoder.features.length;
  const aboutBackend: Warning[] = [];
  const backend = await useBackend(options.backend, {
    work: workOf(width),
    onWarning: (warning) => aboutBackend.push(warning),
  });
  const cells =
    width * [table, options.target, options.labelledTarget].reduce((sum, each) => sum + (each?.rows ?? 0), 0);
  const runner = chooseRunner(options.runner, cells, backend);
  const schedule = createSchedule(runner, options.signal);
  try {
    // A resumed fit has its first trials already.
    const looksAhead = runner.lanes > 1 && !isHuge(cells) && !options.checkpoints?.resume;
    return await fitOn(
      { schedule, backend, aboutBackend, looksAhead },
      { table, prepared, parent, method, posterior },
      options,
    );
  } finally {
    await schedule.end();
  }
}

/** What was asked for, with all bad input refused. */
interface Checked {
  readonly table: Table;
  readonly prepared: PreparedTable;
  readonly parent?: TableModelParts;
  readonly method: MethodName | "auto";
  readonly posterior: PosteriorName;
}

/** Where a fit's jobs run. */
interface Workplace {
  readonly schedule: Schedule;
  readonly backend: BackendName;
  readonly aboutBackend: readonly Warning[];
  /** Whether idle lanes start on jobs that are likely to be needed. */
  readonly looksAhead: boolean;
}

async function fitOn(
  { schedule, backend, aboutBackend, looksAhead }: Workplace,
  { table, prepared, parent, method, posterior }: Checked,
  options: FitTableOptions,
): Promise<FittedTable> {
  const { estimator, seed = 0 } = options;
  const progress = trackProgress(options.onProgress);
  const key = createKey(seed);
  const { encoder, labels, rules } = prepared;

  // Every trial fit may repeat a warning. An unmet rule is reported from the final model instead.
  const fromTraining = new Map<string, Warning>();
  const onWarning = (warning: Warning): unknown =>
    warning.code !== "RULE_UNMET" && fromTraining.set(warning.message, warning);
  const { rows } = prepared.source.x;
  const steps = stepsFor(rows);
  function setUp(tables: PreparedTable, moved: readonly string[]): SetUp {
    const encoded = encodeTables(tables, moved, parent?.taming);
    const data = parent
      ? { ...encoded.data, labelledTarget: encoded.data.labelledTarget ?? encoded.data.source }
      : encoded.data;
    const conflicts = findConflicts(rules, labels.classes.length, [data.source, data.target]);
    const conflicting = rules.map((rule) => conflicts.rules.has(rule));
    const job: Job = { task: labels.task, classes: labels.classes.length, posterior, rules, conflicting };
    const trialKey = deriveKey(key, "trials");
    const fits = createFits(schedule, { backend, job, all: data, priorKey: deriveKey(trialKey, "prior") }, onWarning);
    const budget = { steps: trialSteps(steps, data.features.length), key: trialKey, nextFit: progress.nextTrial };
    return { encoded, conflicts, job, trials: { fits, data, hasRules: rules.length > 0, ...budget } };
  }
  async function guessAhead(): Promise<SetUp | undefined> {
    if (!looksAhead || !prepared.target || parent) return undefined;
    // The comparison's jobs set off first.
    await schedule.handOut();
    // Encoding alters the source in place, and must be done again if an offset is found.
    const x = { ...prepared.source.x, data: prepared.source.x.data.slice() };
    const guess = setUp({ ...prepared, source: { ...prepared.source, x } }, []);
    foreseeTrials(guess.trials, method);
    return guess;
  }

  const [survey, guess] = await Promise.all([surveyTarget(schedule, prepared, seed, key), guessAhead()]);
  const isMovedBack = !parent && removesOffset(method, survey);
  const moved = isMovedBack ? (survey?.offsets.columns ?? []) : [];
  if (moved.length > 0) schedule.dropGuesses();
  const { encoded, conflicts, job, trials } = guess && moved.length === 0 ? guess : setUp(prepared, moved);
  const { data, fits } = trials;
  if (options.checkpoints) {
    const request = { method, estimator, posterior, seed, backend, parent };
    schedule.saveIn(
      await checkpointsFor(options.checkpoints, prepared, data, request),
      options.checkpoints.everySeconds ?? 10,
    );
  }

  const final = { steps, care: "final", key: deriveKey(key, "final") } as const;
  const plan = await choosePlan({ job, trials, survey, final }, { method, estimator, seed, from: parent?.model });
  const home = leavesSource(plan.method) ? data.labelledTarget! : data.source;
  const sample = pickRows(home, permutation(deriveKey(key, "measure"), home.x.rows).subarray(0, MEASURED_ROWS));
  const reviewKey = deriveKey(key, "review");
  if (rules.some((rule) => isMonotone(rule) || rule.kind === "ignore"))
    fits.foresee(freeFit(sample, data, reviewKey), "maybe");
  const model = await plan.train(withWeights(data, plan.weights), {
    ...final,
    settings: plan.settings,
    onProgress: progress.final,
  });
  progress.final(1);
  fits.foreseeMeasure(model);
  await schedule.handOut();

  const predicted = (await (readsDomains(model) ? byDomain(model, sample.domains!) : model).predict(sample.x)) as
    RegressionPrediction | ClassPrediction;
  // Weights and target labels move a model away from the source's rows on purpose.
  const isPlain = plan.method === "source-only" || home !== data.source;
  const isExplained = isMovedBack && survey?.offsets.explains && !(method === "auto" && survey.offsets.isGuess);
  const uncovered = isExplained ? 0 : (survey?.diagnosis.uncoveredShare ?? 0);
  const evidence = { plan, data, target: encoded.target, uncovered, trained: outcomeOf(predicted, sample), parent };
  const [review, { predictor, detector, expected, onTarget, ...calibrated }] = await Promise.all([
    reviewRules(model, { rules, fits }, data, { sample, predicted }, reviewKey),
    calibrate({ model, labels, rules }, evidence, key),
  ]);
  const fitted = tableModel({ ...predictor, encoder, taming: encoded.taming, detector });

  const fewRows = `${table.name} has only ${rows} labelled rows, so its predictions and their doubt are both rough. Give ${LEAST_ROWS} or more.`;
  const warnings = [
    ...[prepared, encoded, conflicts, plan, review].flatMap((part) => part.warnings),
    ...(isPlain ? poorFit(sample.y, predicted) : []),
    ...(isExplained ? [] : shiftWarnings(survey)),
    ...absentClasses(plan.method, labels.classes, data.labelledTarget?.y),
    ...aboutBackend,
    // Jobs end in any order.
    ...[...fromTraining.keys()].sort().map((message) => fromTraining.get(message)!),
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
    rules: review.reports,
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
