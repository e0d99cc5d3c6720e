import { deriveKey, permutation } from "@shiftwise/core";
import { joined, upTo } from "@shiftwise/core/statistics";
import { type Fitted, kindOf, openFit } from "@shiftwise/model/parts";
import type { Trained } from "../calibration/evidence.js";
import { type LabelledRows, pickRows, sampleRows, type TableData, withWeights } from "../data/rows.js";
import { type LearnerName, LEARNERS } from "../learners/registry.js";
import { leadOf } from "../learners/stored-network.js";
import type { Trainer } from "../learners/trainer.js";
import type { Problem } from "../methods/problem.js";
import { methodNamed } from "../methods/registry.js";
import { removesColumns } from "../rules/bind.js";
import { lead, lossOf, outcomeOf, pool } from "../scoring/outcomes.js";
import { poorFit } from "../selection/baseline.js";
import type { Plan } from "../selection/plan.js";
import { fitRecipe, leadShare, type RecipeRun, sourceFit } from "../selection/recipe.js";
import type { Outcome } from "../tasks/task.js";
import { figure } from "../wording/words.js";

/** A model is far worse than its trials if, on their held-out rows, its loss is this many times theirs, and clearly so. */
const FAR_WORSE = { times: 1.5, errors: 3 };
const RESERVED_ROWS = 300;
/** Residuals are studied on at most this many rows. */
const SAMPLED_ROWS = 4000;
const UNCONSTRAINED_STEPS = 1000;

/** Stage 7: trains the model that is saved. */
export async function train(problem: Problem, plan: Plan, trainer: Trainer): Promise<Trained> {
  const { data } = problem.encoded;
  const { rules } = problem.setup;
  const home = methodNamed(plan.method).leavesSource ? data.labelledTarget! : data.source;
  const reserved = reservedRows(plan, data);
  const isReserved = new Set(reserved);
  const sampledRows = permutation(deriveKey(problem.budget.key, "measure"), home.x.rows)
    .filter((row) => !isReserved.has(row))
    .subarray(0, SAMPLED_ROWS);
  const sample = pickRows(home, sampledRows);
  const [{ fitted, warnings }, unconstrained] = await Promise.all([
    trainChecked(problem, plan, { data: withWeights(data, plan.recipe.weights), reserved }, trainer),
    trainUnconstrained(problem, sample, trainer),
  ]);

  const onSample = outcomeOf(fitted, sample, rules);
  // Weights and target labels move a model away from the source's rows on purpose.
  const shouldFit = methodNamed(plan.method).isBaseline ?? home !== data.source;
  return {
    ...{ fitted, unconstrained, sample, sampledRows, onSample },
    onSource: await outcomeOnSource(problem, plan, trainer),
    onReserved: reserved.length > 0 ? outcomeOnReserved(fitted, problem, plan, reserved) : undefined,
    warnings: [...warnings, ...(shouldFit ? poorFit(onSample, problem.setup.classes) : [])],
  };
}

/**
 * The source rows that the final fit's lead does not train on. A noise that varies by row overfits its own rows' errors,
 * differently in each fit, so only rows that it has not seen can calibrate it.
 */
function reservedRows({ recipe, folds }: Plan, data: TableData): number[] {
  if (recipe.settings.noise !== "by-row" || data.labelledTarget || folds.random.length === 0) return [];
  const { heldOut, kept } = folds.random[0]!;
  const { groups } = data.source;
  if (!groups) return [...heldOut.subarray(0, RESERVED_ROWS)];
  const trained = new Set(Array.from(kept, (row) => groups[row]));
  const reserved = new Set(Array.from(heldOut.subarray(0, RESERVED_ROWS), (row) => groups[row]));
  return upTo(groups.length).filter((row) => reserved.has(groups[row]) && !trained.has(groups[row]));
}

/** For a fit that goes on from the source's: what that model's network makes of its own rows. */
async function outcomeOnSource(problem: Problem, { recipe }: Plan, trainer: Trainer): Promise<Outcome | undefined> {
  const { needsStart, leavesSource } = methodNamed(recipe.method);
  if (problem.start || !needsStart || !leavesSource) return undefined;
  const fit = await sourceFit(problem, recipe, trainer);
  const rows = sampleRows(problem.encoded.data.source, SAMPLED_ROWS, deriveKey(problem.budget.key, "measure"));
  return outcomeOf(openFit(leadOf(fit)), rows, problem.setup.rules);
}

/** The saved model's doubt on the reserved rows. Its partners have seen them, so the errors of a blend are its trial's. */
function outcomeOnReserved(
  fitted: Fitted,
  { encoded, setup }: Problem,
  plan: Plan,
  reserved: readonly number[],
): Outcome {
  const trial = plan.random[0]!;
  const places = new Map(Array.from(plan.folds.random[0]!.heldOut, (row, at) => [row, at]));
  const rows = reserved.filter((row) => places.has(row));
  const inTrial = (values: Float64Array): Float64Array => Float64Array.from(rows, (row) => values[places.get(row)!]!);
  const own = outcomeOf(fitted, pickRows(encoded.data.source, rows), setup.rules, inTrial(trial.weights));
  return leadShare(plan.recipe.blend) < 1
    ? { ...own, scores: { ...own.scores, data: inTrial(trial.scores.data) } }
    : own;
}

/** The rows on which trials of the final recipe were judged, and what they made of them. */
function trialsOf({ onTarget, targetOrder, folds, random, shifted }: Plan, data: TableData): [LabelledRows, Outcome] {
  if (onTarget) return [pickRows(data.labelledTarget!, targetOrder!), onTarget];
  const [some, outcomes] = folds.kind === "domains" ? [folds.shifted, shifted] : [folds.random, random];
  return [pickRows(data.source, joined(some.map(({ heldOut }) => heldOut))), pool(outcomes)];
}

/**
 * The final model has seen the rows that its trials were judged on, so to do far worse on them shows that training went
 * wrong. It is then trained with another key and, failing that, just as the trials were.
 */
async function trainChecked(
  problem: Problem,
  plan: Plan,
  rows: Pick<RecipeRun, "data" | "reserved">,
  trainer: Trainer,
): Promise<Pick<Trained, "fitted" | "warnings">> {
  const { steps, trialSteps, key, trialKey } = problem.budget;
  const final = { steps, mode: "final", key: deriveKey(key, "final") } as const;
  const asTrial = { steps: trialSteps, mode: "trial", key: deriveKey(trialKey, 0) } as const;
  const tried: { fitted: Fitted; loss: number }[] = [];
  const [judged, trials] = trialsOf(plan, problem.encoded.data);
  for (const run of [final, { ...final, key: deriveKey(final.key, "again") }, asTrial]) {
    const fitted = openFit(await fitRecipe(problem, plan.recipe, { ...rows, run, isLast: true }, trainer));
    if (trials.y.length === 0) return { fitted, warnings: [] };
    const own = outcomeOf(fitted, judged, problem.setup.rules, trials.weights);
    tried.push({ fitted, loss: lossOf([own]) });
    if (lossOf([own]) <= FAR_WORSE.times * lossOf([trials]) || lead([trials], [own]) <= FAR_WORSE.errors) break;
  }
  const best = tried.reduce((least, next) => (next.loss < least.loss ? next : least));
  const message =
    `The last training went wrong: its loss was ${figure(tried[0]!.loss)} where trial fits had ${figure(lossOf([trials]))}. ` +
    `It was repeated, and the model that is saved has ${figure(best.loss)}. A rule or a method that the data opposes can cause this.`;
  return { fitted: best.fitted, warnings: tried.length > 1 ? [{ code: "TRAINING_REPEATED", message }] : [] };
}

/** A fit without rules shows whether the labels oppose a rule about slopes. */
async function trainUnconstrained(
  problem: Problem,
  sample: LabelledRows,
  trainer: Trainer,
): Promise<Fitted | undefined> {
  const { setup, encoded, budget, learners } = problem;
  if (!setup.rules.some((rule) => kindOf(rule).about === "slopes" && !removesColumns(rule))) return undefined;
  const [learner] = learners as [LearnerName];
  const settings = LEARNERS[learner].ladder(sample.y.length)[0]!;
  const run = { settings, steps: UNCONSTRAINED_STEPS, key: deriveKey(budget.key, "review"), mode: "draft" } as const;
  const data = { source: sample, features: encoded.data.features };
  return openFit(await trainer.train({ learner, data, run, isUnconstrained: true }));
}
