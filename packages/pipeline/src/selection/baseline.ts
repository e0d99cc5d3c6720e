import type { Warning } from "@shiftwise/core";
import { LEAST_ROWS } from "../data/folds.js";
import type { Problem } from "../methods/problem.js";
import { asConstant, constantFor, lead, lossOf, pool } from "../scoring/outcomes.js";
import { taskOf } from "../tasks/registry.js";
import type { Outcome } from "../tasks/task.js";
import { figure } from "../wording/words.js";
import { heldOutOf, type Plan } from "./plan.js";

/** The model's RMSE or log loss on held-out rows, beside that of one prediction for all rows. */
export interface Baseline {
  readonly model: number;
  /** Of the mean label or the class shares: the training rows', or the other labelled target rows' if that does better. */
  readonly constant: number;
  readonly judgedOn: string;
}

/** A model has learned something if it leads by this many standard errors, or lowers the loss by this share. */
const LEARNED = { errors: 1.65, share: 0.05 };
/** A model that learned nothing ties with a constant on its own rows, so a poor fit must be this many times worse. */
const POOR = 1.2;

/** Compares the model's held-out predictions with a constant, and warns if none of them clearly beat it. */
export function compareWithConstant(
  { setup, encoded }: Problem,
  plan: Plan,
): { baseline?: Baseline; warnings: Warning[] } {
  const { outcome, judgedOn } = heldOutOf(plan);
  if (outcome.y.length === 0) return { warnings: [] };
  const task = taskOf(setup);
  const constant = constantFor(setup, encoded.data.source, plan.recipe.weights);
  const constants = [asConstant(outcome, constant), ...(plan.targetConstant ? [plan.targetConstant] : [])];
  const baseline = {
    model: lossOf([outcome]),
    constant: Math.min(...constants.map((each) => lossOf([each]))),
    judgedOn,
  };
  const evidence = [outcome, pool(plan.random)].filter(({ y }) => y.length >= LEAST_ROWS);
  const beatsConstant = (each: Outcome): boolean =>
    lead([each], [asConstant(each, constant)]) > LEARNED.errors ||
    lossOf([each]) < (1 - LEARNED.share) * lossOf([asConstant(each, constant)]);
  const message =
    `The model has learned nothing that held-out rows can show: its ${task.lossName} on them is ${figure(baseline.model)}, and ` +
    `a constant's is ${figure(baseline.constant)}. Check that each label belongs to its row and that no rule opposes the data, or add rows or better columns.`;
  const learnedNothing = evidence.length > 0 && !evidence.some(beatsConstant);
  return { baseline, warnings: learnedNothing ? [{ code: "NOTHING_LEARNED", message }] : [] };
}

/** Warns if a model does worse on its own training rows than one constant prediction would. */
export function poorFit(trained: Outcome, classes: number): Warning[] {
  const constant = asConstant(trained, taskOf(trained).constant(trained.y, classes, trained.rowWeights));
  const message =
    "The model fits its training rows worse than one constant prediction would, so do not rely on it. " +
    'A rule may be too tight: raise its "tau", or lower its "strength".';
  // A few target rows may all have one label, which no constant gets wrong.
  const isPoor = new Set(trained.y).size > 1 && lossOf([trained]) > POOR * lossOf([constant]);
  return isPoor ? [{ code: "POOR_FIT", message }] : [];
}
