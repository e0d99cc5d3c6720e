// A method that the user named is measured on the labelled target, beside the two baselines (Wang et al., 2019).
import { deriveKey, type Warning } from "@shiftwise/core";
import { joined } from "@shiftwise/core/statistics";
import { openFit, type StoredFit } from "@shiftwise/model/parts";
import { crossFolds, type Fold } from "../data/folds.js";
import { pickRows, type TableData } from "../data/rows.js";
import type { Run } from "../learners/learner.js";
import type { Trainer } from "../learners/trainer.js";
import type { Problem } from "../methods/problem.js";
import { type MethodName, methodNamed } from "../methods/registry.js";
import { constantOfOthers, effectiveUnits, lead, lossOf, outcomeOf, pool } from "../scoring/outcomes.js";
import { taskOf } from "../tasks/registry.js";
import type { Outcome } from "../tasks/task.js";
import { figure } from "../wording/words.js";
import { JUDGED_ON, passedOver, type Plan } from "./plan.js";
import { fitRecipe, NO_BLEND, type Recipe, sourceFit } from "./recipe.js";

export const TARGET_FOLDS = 3;
const LEAD = {
  /** In standard errors: the lead that is clear, and the lag that is warned of. */
  clear: 1,
  harm: 1.5,
  /** Both grow by this over the degrees of freedom, as Student's t does, since a standard error from few rows is rough. */
  fewRows: 1.5,
};

/** Each way's outcomes on the labelled target, one for each fold. */
type Tried = ReadonlyMap<MethodName, Outcome[]>;

/** The plan's learner under another method. It starts from the plan's model, if it needs a start. */
function recipeFor({ recipe }: Plan, method: MethodName): Recipe {
  const { learner, settings, source = recipe, weights } = recipe;
  return { learner, settings, method, source, blend: NO_BLEND, weights };
}

/** The labelled target's folds. */
export const targetFolds = ({ encoded: { data }, budget }: Problem): Fold[] =>
  crossFolds(
    data.labelledTarget!.x.rows,
    TARGET_FOLDS,
    deriveKey(budget.trialKey, "target folds"),
    data.labelledTarget!.groups,
  );

/** Predicts each fold of the labelled target by a `fit` without it. */
export function crossValidate(
  problem: Problem,
  fit: (data: TableData, run: Omit<Run, "settings">) => Promise<StoredFit>,
): Promise<Outcome[]> {
  const {
    encoded: { data },
    budget,
    setup,
  } = problem;
  const labelled = data.labelledTarget!;
  const outcomes = targetFolds(problem).map(async ({ kept, heldOut }, at) => {
    const rows = pickRows(labelled, kept);
    // After --from, the training table may be these very rows.
    const known = { ...data, source: data.source === labelled ? rows : data.source, labelledTarget: rows };
    const fitted = openFit(
      await fit(known, { steps: budget.trialSteps, mode: "trial", key: deriveKey(budget.trialKey, at) }),
    );
    return outcomeOf(fitted, { ...pickRows(labelled, heldOut), domains: undefined }, setup.rules);
  });
  return Promise.all(outcomes);
}

function contenders({ encoded, setup, adaptation }: Problem, plan: Plan): MethodName[] {
  const { labelledTarget, foreign } = encoded.data;
  const all = new Set([plan.method]);
  if (taskOf(setup).canStandAlone(labelledTarget!.y, setup.classes, 1 / TARGET_FOLDS)) all.add("target-only");
  // Rows of other columns cannot predict the target by themselves, and moved rows are not the source's.
  if (!foreign && adaptation?.undoes !== "measurement") all.add("source-only");
  return [...all];
}

/** The plan, with what the labelled target shows of it. */
export async function withTargetLabels(problem: Problem, plan: Plan, trainer: Trainer): Promise<Plan> {
  const { method } = plan;
  const [names, folds] = [contenders(problem, plan), targetFolds(problem)];
  async function validate(name: MethodName): Promise<[MethodName, Outcome[]]> {
    const recipe = recipeFor(plan, name);
    const outcomes = await crossValidate(problem, (data, run) =>
      methodNamed(name).isBaseline || data.labelledTarget!.x.rows === 0
        ? sourceFit(problem, recipe, trainer)
        : fitRecipe(problem, recipe, { data, run }, trainer),
    );
    return [name, outcomes];
  }
  // The source's own fit is asked for first, since it is the longest and others build on it.
  const tried = new Map((await Promise.all(names.toReversed().map(validate))).reverse());
  const onTarget = pool(tried.get(method)!);
  const margin = 1 + LEAD.fewRows / (effectiveUnits(onTarget) - 1);
  return {
    ...{ ...plan, onTarget },
    beatsSource: tried.has("source-only") && lead([onTarget], tried.get("source-only")!) > LEAD.clear * margin,
    targetConstant: folds.length > 1 ? constantOfOthers(onTarget, problem.setup) : undefined,
    targetOrder: joined(folds.map(({ heldOut }) => heldOut)),
    candidates: [
      ...passedOver(plan.candidates),
      ...names.map((name) => ({
        name,
        loss: lossOf(tried.get(name)!),
        judgedOn: JUDGED_ON.labelled,
        chosen: name === method,
      })),
    ],
    warnings: problem.encoded.data.foreign
      ? [littleTransfer(problem, method, tried)]
      : negativeTransfer(problem, method, tried, margin),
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
