import { createKey, deriveKey, permutation, type Warning } from "@shiftwise/core";
import { selectRows } from "@shiftwise/datasets";
import type { ClassPrediction, RegressionPrediction } from "@shiftwise/nn";
import { calibrate } from "./calibration/calibrate.js";
import type { FitTableOptions, FittedTable } from "./fit-options.js";
import type { FitReport } from "./fit-report.js";
import { pickEncoded } from "./inputs/encode.js";
import { medianCopies } from "./inputs/groups.js";
import { pickRows } from "./inputs/rows.js";
import { encodeTables, shiftReport, shiftWarnings, surveyTarget } from "./inputs/survey.js";
import type { Moves } from "./inputs/taming.js";
import { createFits } from "./jobs/fits.js";
import type { Workplace } from "./jobs/workplace.js";
import { choosePlan, foresees, foreseeTrials } from "./methods/choose.js";
import { confirmsOffset } from "./methods/confirm-offset.js";
import { describeDomains, detailOf } from "./methods/describe.js";
import { rivalsTo } from "./methods/explanation.js";
import { absentClasses, leavesSource } from "./methods/few-labels.js";
import { byDomain, readsDomains, settingsOf } from "./methods/networks.js";
import type { MethodName } from "./methods/registry.js";
import { flagsOf, transported, unmovedOutcome } from "./methods/transport.js";
import { withWeights } from "./methods/weights.js";
import type { TableModelParts } from "./parts.js";
import type { PosteriorName } from "./posteriors.js";
import type { PreparedTable } from "./prepare.js";
import { isMonotone } from "./rules/bind.js";
import { findConflicts } from "./rules/conflicts.js";
import { freeFit, reviewRules } from "./rules/review.js";
import { tableModel } from "./table-model.js";
import { compareWithConstant } from "./training/baseline.js";
import { checkpointsFor } from "./training/checkpoints.js";
import { predictOutcome, reservedRows, trainFinal } from "./training/final.js";
import { LEAST_ROWS } from "./training/folds.js";
import { outcomeOf } from "./training/outcomes.js";
import { poorFit } from "./training/poor-fit.js";
import { trackProgress } from "./training/progress.js";
import type { Job } from "./training/recipe.js";
import type { Trials } from "./training/trials.js";

/** The encoded tables, and all that follows from them. */
interface SetUp {
  readonly encoded: ReturnType<typeof encodeTables>;
  readonly conflicts: ReturnType<typeof findConflicts>;
  readonly job: Job;
  readonly trials: Trials;
}

/** Residuals are studied on at most this many rows. */
const MEASURED_ROWS = 4000;
/** And the target on this many. */
const TARGET_ROWS = 2000;

/** Hundreds of passes over a small table, and a few over a very large one. */
const stepsFor = (rows: number): number => Math.round(Math.min(30_000, Math.max(3000, 90 * Math.sqrt(rows))));

/** Half as many, and fewer still past 240 features, so that choosing takes no longer on a wider table. */
const trialSteps = (steps: number, features: number): number =>
  Math.round(Math.max(1500, (steps / 2) * Math.min(1, 240 / features)));

/** What was asked for, with all bad input refused. */
interface Checked {
  readonly prepared: PreparedTable;
  readonly parent?: TableModelParts;
  readonly method: MethodName | "auto";
  readonly posterior: PosteriorName;
}

/** From the comparison of the tables to the calibrated model and its report. */
export async function fitOn(
  { schedule, backend, aboutBackend, looksAhead }: Workplace,
  { prepared, parent, method, posterior }: Checked,
  options: FitTableOptions,
): Promise<FittedTable> {
  const { estimator, seed = 0, learner = "auto" } = options;
  const progress = trackProgress(options.onProgress);
  const key = createKey(seed);
  const { encoder, labels, rules } = prepared;

  // Every trial fit may repeat a warning. An unmet rule is reported from the final model instead.
  const fromTraining = new Map<string, Warning>();
  const onWarning = (warning: Warning): unknown =>
    warning.code !== "RULE_UNMET" && fromTraining.set(warning.message, warning);
  const { rows } = prepared.source.x;
  const steps = stepsFor(rows);
  const copies = medianCopies(prepared.groups);
  function setUp(tables: PreparedTable, removed: Moves = new Map()): SetUp {
    const encoded = encodeTables(tables, removed, parent);
    const data = { ...encoded.data };
    if (parent || data.foreign) data.labelledTarget ??= data.source;
    if (method === "transport") data.source = transported(data, rules, deriveKey(key, "transport"), flagsOf(encoder));
    const conflicts = findConflicts(rules, labels.classes.length, [data.source, data.target]);
    const conflicting = rules.map((rule) => conflicts.rules.has(rule));
    const job: Job = { task: labels.task, classes: labels.classes.length, posterior, rules, conflicting };
    const trialKey = deriveKey(key, "trials");
    const fits = createFits(schedule, { backend, job, all: data, priorKey: deriveKey(trialKey, "prior") }, onWarning);
    const budget = { steps: trialSteps(steps, data.features.length), key: trialKey, nextFit: progress.nextTrial };
    return { encoded, conflicts, job, trials: { fits, data, hasRules: rules.length > 0, ...budget } };
  }
  /** Encoding alters the source in place, and must be done again if an offset is removed. */
  function setUpOnCopy(): SetUp {
    const x = { ...prepared.source.x, data: prepared.source.x.data.slice() };
    return setUp({ ...prepared, source: { ...prepared.source, x } });
  }
  async function guessAhead(): Promise<SetUp | undefined> {
    if (!looksAhead || !prepared.target || parent || !foresees(method)) return undefined;
    // The comparison's jobs set off first.
    await schedule.handOut();
    const guess = setUpOnCopy();
    foreseeTrials(guess.trials, method, copies);
    return guess;
  }

  const [survey, guess] = await Promise.all([surveyTarget(schedule, prepared, seed, key), guessAhead()]);
  async function isOffsetConfirmed(): Promise<boolean> {
    const { labelledTarget: labelled } = prepared;
    if (method !== "auto" || !labelled || !survey?.offsets.explains || survey.diagnosis.classShift?.explains)
      return false;
    const { trials, encoded } = guess ?? setUpOnCopy();
    return confirmsOffset(trials, encoded, { labelled, moves: survey.moves }, deriveKey(key, "offset"));
  }
  const isMovedBack = !parent && (method === "offset" || (await isOffsetConfirmed()));
  const removed = isMovedBack && survey?.moves.size ? survey.moves : undefined;
  if (removed) schedule.dropGuesses();
  const { encoded, conflicts, job, trials } = guess && !removed ? guess : setUp(prepared, removed);
  const { data, fits } = trials;
  if (options.checkpoints) {
    const request = { method, learner, estimator, posterior, seed, backend, parent };
    schedule.saveIn(
      await checkpointsFor(options.checkpoints, prepared, data, request),
      options.checkpoints.everySeconds ?? 10,
    );
  }

  const final = { steps, care: "final", key: deriveKey(key, "final") } as const;
  const hasSubjects = prepared.groups?.areSubjects ?? false;
  const situation = { job, trials, survey, final, classes: labels.classes, isMovedBack, hasSubjects, copies, learner };
  const plan = await choosePlan(situation, { method, estimator, seed, from: parent?.model });
  const home = leavesSource(plan.method) ? data.labelledTarget! : data.source;
  const reserved = reservedRows(plan, data);
  const isReserved = new Set(reserved);
  const measured = permutation(deriveKey(key, "measure"), home.x.rows)
    .filter((row) => !isReserved.has(row))
    .subarray(0, MEASURED_ROWS);
  const sample = pickRows(home, measured);
  const reviewKey = deriveKey(key, "review");
  if (rules.some((rule) => isMonotone(rule) || rule.kind === "ignore"))
    fits.foresee(freeFit(sample, data, reviewKey), "maybe");
  const { model, ...training } = await trainFinal(plan, withWeights(data, plan.weights), {
    final: { ...final, settings: plan.settings, onProgress: progress.final },
    trial: { steps: trials.steps, care: "trial", key: deriveKey(trials.key, 0), settings: plan.settings },
  });
  progress.final(1);
  fits.foreseeMeasure(model);
  await schedule.handOut();

  const predicted = (await (readsDomains(model) ? byDomain(model, sample.domains!) : model).predict(sample.x)) as
    RegressionPrediction | ClassPrediction;
  // Weights and target labels move a model away from the source's rows on purpose.
  const isPlain = plan.method === "source-only" || home !== data.source;
  const isExplained = isMovedBack && survey?.offsets.explains;
  const uncovered = isExplained ? 0 : (survey?.diagnosis.uncoveredShare ?? 0);
  const trained = outcomeOf(predicted, sample);
  const unmoved = method === "transport" ? await unmovedOutcome(model, prepared, encoded, measured) : undefined;
  const someRows =
    encoded.target && permutation(deriveKey(key, "target"), encoded.target.x.rows).subarray(0, TARGET_ROWS);
  const weightOf = new Map(
    Array.from(plan.folds.random[0]?.heldOut ?? [], (row, at) => [row, plan.random[0]!.weights[at]!]),
  );
  const weights = Float64Array.from(reserved, (row) => weightOf.get(row) ?? 1);
  const evidence = {
    ...{ plan, data, uncovered, sample, trained, unmoved, parent, seen: encoded.seen, leftOut: prepared.leftOut },
    copies: prepared.groups?.copies,
    hasSubjects,
    target: someRows && pickEncoded(encoded.target, someRows),
    rivals: someRows ? rivalsTo(plan, situation, encoded, selectRows(prepared.target!, someRows)) : [],
    reserved: reserved.length > 0 ? await predictOutcome(model, pickRows(data.source, reserved), weights) : undefined,
  };
  const { baseline, ...compared } = compareWithConstant(plan, data, job);
  const [review, { predictor, detector, expected, onTarget, ...calibrated }] = await Promise.all([
    reviewRules(model, { rules, fits }, data, { sample, predicted }, reviewKey),
    calibrate({ model, labels, rules }, evidence, key),
  ]);
  const fitted = tableModel({ ...predictor, encoder, taming: encoded.taming, seen: encoded.seen, detector });

  const isRough = rows < LEAST_ROWS && !parent;
  const fewRows = `${prepared.source.table.name} has only ${rows} labelled rows, so its predictions and their doubt are both rough. Give ${LEAST_ROWS} or more.`;
  const warnings = [
    ...[prepared, encoded, conflicts, plan, training, review, compared].flatMap((part) => part.warnings),
    ...(isPlain ? poorFit(sample.y, predicted) : []),
    ...(isExplained ? [] : shiftWarnings(survey)),
    ...absentClasses(plan.method, labels.classes, data.labelledTarget?.y),
    ...aboutBackend,
    // Jobs end in any order.
    ...[...fromTraining.keys()].sort().map((message) => fromTraining.get(message)!),
    ...calibrated.warnings.filter(({ code }) => !isRough || code !== "FEW_CALIBRATION_ROWS"),
    ...(isRough ? [{ code: "FEW_ROWS", message: fewRows }] : []),
  ];
  const { task, label, classes, inputs } = fitted;
  const report: FitReport = {
    ...{
      method: plan.method,
      reasons: plan.reasons,
      candidates: plan.candidates,
      baseline,
      expected,
      shift: shiftReport(survey),
    },
    ...{ posterior, task, label, classes, rows: rows + prepared.leftOut.length, inputs },
    settings: { ...settingsOf(model, posterior), ...plan.blend },
    compiled: backend === "wasm" && !warnings.some(({ code }) => code === "JIT_FALLBACK"),
    rules: review.reports,
    domains: await describeDomains(predictor, data, prepared.domains?.names ?? []),
    warnings,
  };
  const detail = detailOf({ ...plan, onTarget }, predictor, survey);
  return { model: fitted, report, detail: { ...detail, trainedOnTarget: encoded.sourceSide === "target" } };
}
