import { takeRows } from "@shiftwise/core";
import { joined, mean, upTo } from "@shiftwise/core/statistics";
import type { Task } from "@shiftwise/datasets";
import {
  type BoundRule,
  clampToLimits,
  EXPOSURE,
  familyNamed,
  type Fitted,
  isExactLimit,
  type RuledRows,
  summarise,
  WEIGHT,
} from "@shiftwise/model/parts";
import { effectiveSampleSize } from "@shiftwise/shift/density-ratio";
import { meanScore } from "@shiftwise/transfer";
import { type LabelledRows, weightsOf } from "../data/rows.js";
import { taskOf } from "../tasks/registry.js";
import type { Outcome } from "../tasks/task.js";

/** What a model makes of labelled rows, within the exact limits of `rules`. One that reads domains takes each row in its own. */
export function outcomeOf(
  fitted: Fitted,
  rows: LabelledRows,
  rules: readonly BoundRule[] = [],
  weights?: Float64Array,
): Outcome {
  const { x, y, groups, domains, columns } = rows;
  const { family } = fitted.stored;
  const { task, shape } = familyNamed(family.name);
  const { means, epistemic, aleatoric } = summarise(fitted, x, domains);
  const [exposure, rowWeights] = [columns[EXPOSURE], columns[WEIGHT]];
  exposure?.forEach((multiple, row) => {
    means.data[row]! *= multiple;
    epistemic[row]! *= multiple;
    aleatoric[row]! *= multiple ** (shape?.exposurePower ?? 0);
  });
  return {
    ...{ task, y, weights: weights ?? rowWeights ?? y.map(() => 1), epistemic, aleatoric },
    scores: taskOf({ task }).toScores(clampToLimits(rules, columns, means)),
    ...(groups && { groups }),
    ...(shape && { family }),
    ...(exposure && { exposure }),
    ...(rowWeights && { rowWeights }),
  };
}

/** The outcome with the user's weights alone, and none toward the target. */
export const withOwnWeights = (outcome: Outcome): Outcome => ({
  ...outcome,
  weights: outcome.rowWeights ?? outcome.y.map(() => 1),
});

/** How many unweighted rows would say as much. */
export const effectiveRows = ({ weights }: Outcome): number => (weights.length > 0 ? effectiveSampleSize(weights) : 0);

/** The same, with a group counted once. */
export const effectiveUnits = (outcome: Outcome): number =>
  outcome.groups ? Math.min(effectiveRows(outcome), new Set(outcome.groups).size) : effectiveRows(outcome);

/** The rows of all the outcomes in turn. */
export function pool(outcomes: readonly Outcome[]): Outcome {
  if (outcomes.length === 1) return outcomes[0]!;
  const all = (field: Exclude<keyof Outcome, "scores" | "task" | "family">): Float64Array =>
    joined(outcomes.map((outcome) => outcome[field] ?? []));
  // With no rows, the task plays no part.
  const { task, scores, groups, family, exposure, rowWeights }: Partial<Outcome> = outcomes[0] ?? {};
  const y = all("y");
  return {
    ...{ task: task ?? "regression", y, weights: all("weights"), ...(groups && { groups: all("groups") }) },
    ...(family && { family }),
    ...(exposure && { exposure: all("exposure") }),
    ...(rowWeights && { rowWeights: all("rowWeights") }),
    scores: { rows: y.length, cols: scores?.cols ?? 1, data: joined(outcomes.map((each) => each.scores.data)) },
    epistemic: all("epistemic"),
    aleatoric: all("aleatoric"),
  };
}

/** The given rows of an outcome. */
export function pickOutcome(outcome: Outcome, rows: readonly number[]): Outcome {
  const picked = Object.entries(outcome).flatMap(([field, values]) =>
    values instanceof Float64Array ? [[field, Float64Array.from(rows, (row) => values[row]!)]] : [],
  );
  return { ...outcome, ...(Object.fromEntries(picked) as Partial<Outcome>), scores: takeRows(outcome.scores, rows) };
}

const rowLosses = (outcome: Outcome): Float64Array => taskOf(outcome).rowLosses(outcome);

/** The RMSE, or the log loss. */
export function lossOf(outcomes: readonly Outcome[]): number {
  const all = pool(outcomes);
  return taskOf(all).toLoss(mean(rowLosses(all), all.weights));
}

/** By how many standard errors the challenger's loss lies below the holder's, on the same rows. One row shows nothing. */
export function lead(challenger: readonly Outcome[], holder: readonly Outcome[], lossesOf = rowLosses): number {
  if (
    challenger.every(({ scores, aleatoric }, at) => scores === holder[at]?.scores && aleatoric === holder[at].aleatoric)
  )
    return 0;
  const [first, second] = [pool(challenger), pool(holder)];
  const counted = first.y.map((_, row) => first.groups?.[row] ?? row).filter((_, row) => first.weights[row]! > 0);
  if (new Set(counted).size < 2) return 0;
  const held = lossesOf(second);
  const gains = lossesOf(first).map((loss, row) => held[row]! - loss);
  const { loss: gain, standardError } = meanScore(gains, first.weights, first.groups);
  return gain / standardError || 0;
}

/** The constant that suits these labelled rows best. `weights` are a method's. */
export function constantFor(
  setup: { task: Task; classes: number },
  rows: LabelledRows,
  weights?: Float64Array,
): number[] {
  const [all, exposure] = [weightsOf(rows, weights), rows.columns[EXPOSURE]];
  return taskOf(setup)
    .constant(rows.y, setup.classes, all)
    .map((score) => (exposure ? score / mean(exposure, all) : score));
}

/** The same rows, all given the same scores, for each unit of any exposure. */
export function asConstant(outcome: Outcome, constant: readonly number[]): Outcome {
  const { scores, exposure } = outcome;
  const data = scores.data.map((_, at) => constant[at % constant.length]! * (exposure?.[at] ?? 1));
  return { ...outcome, scores: { ...scores, data } };
}

/** The same rows in five parts, each given the constant that suits the labels of the others. */
export function constantOfOthers(outcome: Outcome, { classes }: { readonly classes: number }): Outcome {
  const { y, scores, weights, exposure } = outcome;
  const constants = upTo(5).map((part) => {
    const others = (values: Float64Array): Float64Array => values.filter((_, row) => row % 5 !== part);
    const unit = exposure ? mean(others(exposure), others(weights)) : 1;
    return taskOf(outcome)
      .constant(others(y), classes, others(weights))
      .map((score) => score / unit);
  });
  const data = scores.data.map(
    (_, at) => constants[Math.floor(at / scores.cols) % 5]![at % scores.cols]! * (exposure?.[at] ?? 1),
  );
  return { ...outcome, scores: { ...scores, data } };
}

/** The outcome as `predict` would give it: within the exact limits. `columns` has the rules' marks for its rows. */
export function withinLimits(outcome: Outcome, rules: readonly BoundRule[], columns: RuledRows["columns"]): Outcome {
  if (!rules.some(isExactLimit)) return outcome;
  const task = taskOf(outcome);
  return { ...outcome, scores: task.toScores(clampToLimits(rules, columns, task.toMeans(outcome.scores))) };
}
