import { deriveKey, type Warning } from "@shiftwise/core";
import { joined, rootMeanSquare } from "@shiftwise/core/statistics";
import { distributionFor, openFit } from "@shiftwise/model/parts";
import { crossFolds, type Fold } from "../data/folds.js";
import { pickRows } from "../data/rows.js";
import type { Learner, Setup } from "../learners/learner.js";
import { LEARNERS } from "../learners/registry.js";
import type { Trainer } from "../learners/trainer.js";
import type { Problem } from "../methods/problem.js";
import { type MethodName, methodNamed } from "../methods/registry.js";
import { asConstant, effectiveUnits, lead, lossOf, outcomeOf, pool } from "../scoring/outcomes.js";
import { taskOf } from "../tasks/registry.js";
import type { Outcome } from "../tasks/task.js";
import { figure, percent } from "../wording/words.js";
import { partnersOf } from "./kept-partners.js";
import { JUDGED_ON, passedOver, type Plan } from "./plan.js";
import { describeOffset } from "./reasons.js";
import { fitRecipe, NO_BLEND, type Recipe, sourceFit } from "./recipe.js";
import { averaged, sharesFor } from "./shares.js";

const FOLDS = 3;
const LEAD = {
  /** In standard errors: the lead by which any other way replaces the usual one, and the lag that is warned of. */
  other: 1,
  harm: 1.5,
  /** Both grow by this over the degrees of freedom, as Student's t does, since a standard error from few rows is rough. */
  fewRows: 1.5,
};

/** Each way's outcomes on the labelled target, one for each fold. */
type Tried = ReadonlyMap<MethodName, Outcome[]>;

/** The plan's learner under another method. It starts from the plan's model, if it needs a start. */
function recipeFor({ recipe }: Plan, method: MethodName, keepsWeights: boolean): Recipe {
  const { learner, settings, source = recipe } = recipe;
  return { learner, settings, method, source, blend: NO_BLEND, weights: keepsWeights ? recipe.weights : undefined };
}

function crossValidate(problem: Problem, recipe: Recipe, folds: readonly Fold[], trainer: Trainer): Promise<Outcome[]> {
  const { data } = problem.encoded;
  const labelled = data.labelledTarget!;
  const outcomes = folds.map(async ({ kept, heldOut }, at) => {
    const rows = pickRows(labelled, kept);
    // After --from, the training table may be these very rows.
    const known = { ...data, source: data.source === labelled ? rows : data.source, labelledTarget: rows };
    const run = {
      steps: problem.budget.trialSteps,
      mode: "trial",
      key: deriveKey(problem.budget.trialKey, at),
    } as const;
    const fit = await (methodNamed(recipe.method).isBaseline || kept.length === 0
      ? sourceFit(problem, recipe, trainer)
      : fitRecipe(problem, recipe, { data: known, run }, trainer));
    return outcomeOf(openFit(fit), { ...pickRows(labelled, heldOut), domains: undefined }, problem.setup.rules);
  });
  return Promise.all(outcomes);
}

/** Each fold's rows, given the constant that suits the other folds' labels. */
function constantOfOthers(outcomes: readonly Outcome[], setup: Setup): Outcome {
  const others = (own: Outcome): Float64Array => pool(outcomes.filter((each) => each !== own)).y;
  return pool(outcomes.map((own) => asConstant(own, taskOf(setup).constant(others(own), setup.classes))));
}

/** The ways to compare, the usual one first. A named method is measured beside the two baselines (Wang et al., 2019). */
function contenders({ method, start, encoded, setup, adaptation }: Problem, plan: Plan, folds: number): MethodName[] {
  const { labelledTarget, foreign } = encoded.data;
  // Pooling would give a lone row half of the say.
  const usual: MethodName[] = start || folds === 1 ? ["fine-tune"] : ["pooled", "fine-tune"];
  const { isNetwork }: Learner = LEARNERS[plan.recipe.learner];
  const automatic: MethodName[] = isNetwork ? usual : ["pooled"];
  const all = new Set(method ? [plan.method] : automatic);
  if (taskOf(setup).canStandAlone(labelledTarget!.y, setup.classes, 1 / FOLDS)) all.add("target-only");
  // Rows of other columns cannot predict the target by themselves, and moved rows are not the source's.
  if (!foreign && adaptation?.undoes !== "measurement") all.add("source-only");
  return [...all];
}

/** Under `auto`, the share that the source's partners should keep beside a fit with these outcomes, and the outcomes then. */
async function besidePartners(
  problem: Problem,
  plan: Plan,
  {
    winner,
    outcomes,
    folds,
  }: { readonly winner: MethodName; readonly outcomes: Outcome[]; readonly folds: readonly Fold[] },
  trainer: Trainer,
): Promise<{ kept: number; outcomes: Outcome[] }> {
  const { method, setup, encoded } = problem;
  // They know nothing of a soft rule that came after them.
  const mayKeep = !method && !methodNamed(winner).isBaseline && setup.rules.every(({ isExact }) => isExact);
  const partners = mayKeep && partnersOf(await sourceFit(problem, plan.recipe, trainer));
  if (!partners) return { kept: 0, outcomes };
  const fitted = openFit(partners);
  const theirs = folds.map(({ heldOut }) =>
    outcomeOf(fitted, pickRows(encoded.data.labelledTarget!, heldOut), setup.rules),
  );
  const [own, other] = [pool(outcomes), pool(theirs)];
  // One or two rows cannot set a share, but they can show that the partners are far off.
  const noise = own.family ? rootMeanSquare(distributionFor(own.family).sd(own.scores.data, own.aleatoric)) : 1;
  if (!taskOf(setup).roughLikelihood(other, noise).fits) return { kept: 0, outcomes };
  const shares = sharesFor([own, other], effectiveUnits(own), setup);
  return { kept: shares[1]!, outcomes: outcomes.map((each, fold) => averaged([each, theirs[fold]!], shares)) };
}

/** Cross-validates on the labelled target. `auto` chooses by the result, and `plan` is then for the source alone. */
export async function withTargetLabels(problem: Problem, plan: Plan, trainer: Trainer): Promise<Plan> {
  const { encoded, budget, start, setup } = problem;
  const isAuto = !problem.method;
  const labelled = encoded.data.labelledTarget!;
  const folds = crossFolds(labelled.x.rows, FOLDS, deriveKey(budget.trialKey, "target folds"), labelled.groups);
  const names = contenders(problem, plan, folds.length);
  const validate = async (name: MethodName): Promise<[MethodName, Outcome[]]> => [
    name,
    await crossValidate(problem, recipeFor(plan, name, !isAuto), folds, trainer),
  ];
  // The source's own fit is asked for first, since it is the longest and others build on it.
  const tried = new Map((await Promise.all(names.toReversed().map(validate))).reverse());

  const margin = 1 + LEAD.fewRows / (effectiveUnits(pool(tried.get(names[0]!)!)) - 1);
  const leads = (challenger: MethodName, holder: MethodName): boolean =>
    lead(tried.get(challenger)!, tried.get(holder)!) > LEAD.other * margin;
  const trained = names.filter((name) => !methodNamed(name).isBaseline);
  const best = trained.reduce((holder, next) => (leads(next, holder) ? next : holder), names[0]!);
  const keepsSource = isAuto && !start && leads("source-only", best);
  const winner = !isAuto ? plan.method : keepsSource ? "source-only" : best;
  const { kept, outcomes } = await besidePartners(
    problem,
    plan,
    { winner, outcomes: tried.get(winner)!, folds },
    trainer,
  );
  tried.set(winner, outcomes);
  const lossBy = (name: MethodName): number => lossOf(tried.get(name)!);
  const measured: Plan = {
    ...plan,
    onTarget: pool(tried.get(winner)!),
    beatsSource: tried.has("source-only") && leads(winner, "source-only"),
    targetConstant: folds.length > 1 ? constantOfOthers(tried.get(winner)!, setup) : undefined,
    targetOrder: joined(folds.map(({ heldOut }) => heldOut)),
    candidates: [
      ...(keepsSource ? plan.candidates : passedOver(plan.candidates)),
      ...names.map((name) => ({ name, loss: lossBy(name), judgedOn: JUDGED_ON.labelled, chosen: name === winner })),
    ],
    warnings: encoded.data.foreign
      ? [littleTransfer(problem, winner, tried)]
      : negativeTransfer(problem, winner, tried, margin),
  };
  if (!isAuto) return measured;
  const worse = "Training on the target's labels did worse on those held out, so they only calibrate the doubt.";
  if (keepsSource) return { ...measured, reasons: [...plan.reasons, worse] };
  const reason =
    folds.length === 1
      ? "A lone target label cannot compare ways to train on it, so it is simply trained on. Its error without it sets the doubt."
      : `On the ${labelled.x.rows} labelled target rows, each held out in turn, no way to train on them clearly beat "${winner}". ` +
        `Its ${taskOf(setup).lossName} was ${figure(lossBy(winner))}, against ${figure(lossBy("source-only"))} without them.`;
  return {
    ...measured,
    // The doubt starts from the source's trials, which must be of the members that are left.
    ...(await plan.withPartnersAt?.(kept)),
    method: winner,
    recipe: { ...recipeFor(plan, winner, false), kept },
    reasons: [
      ...describeOffset(problem),
      reason,
      ...(kept > 0 ? [`The rest of the source's blend keeps ${percent(kept)} of the say beside it.`] : []),
    ],
  };
}

/** No row has both tables' columns, so nothing ties one table's inputs to the other's. */
function littleTransfer({ setup }: Problem, method: MethodName, tried: Tried): Warning {
  const alone = tried.get("target-only");
  const measured = alone
    ? ` On those rows, each held out in turn, its ${taskOf(setup).lossName} was ${figure(lossOf(tried.get(method)!))}, against ${figure(lossOf(alone))} without the training table.`
    : "";
  const message =
    `"${method}" carries almost nothing between tables with different columns: the model rests on the labelled target rows.${measured} ` +
    "If the tables share columns, another method on those may do better.";
  return { code: "LITTLE_TRANSFER", message };
}

/** What to do in place of each baseline, since neither can be named beside --from. */
const AFTER_START = {
  "source-only": "Keep the model given by --from",
  "target-only": "Use auto, or fit without --from",
};

function negativeTransfer({ setup, start }: Problem, method: MethodName, tried: Tried, margin: number): Warning[] {
  const own = tried.get(method)!;
  return Object.entries(AFTER_START).flatMap(([baseline, mend]) => {
    const other = tried.get(baseline as MethodName);
    if (!other || !(lead(other, own) >= LEAD.harm * margin)) return [];
    const message =
      `"${method}" does worse than "${baseline}" on the labelled target rows, each held out in turn: ${taskOf(setup).lossName} ` +
      `${figure(lossOf(own))} against ${figure(lossOf(other))}. ${start ? mend : `Use --method ${baseline}, or auto`}.`;
    return [{ code: "NEGATIVE_TRANSFER", message }];
  });
}
