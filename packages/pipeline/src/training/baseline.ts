import type { Warning } from "@shiftwise/core";
import type { TableData } from "../inputs/rows.js";
import { figure, heldOutOf, lossName, type Plan } from "../methods/plan.js";
import { centreOf } from "./blend.js";
import { LEAST_ROWS } from "./folds.js";
import { asConstant, lead, lossOf, type Outcome, pool } from "./outcomes.js";
import type { Job } from "./recipe.js";

/** The model's RMSE or log loss on held-out rows, beside that of one prediction for all rows. */
export interface Baseline {
  readonly model: number;
  /** Of the training rows' mean label, or of their class shares. */
  readonly constant: number;
  readonly judgedOn: string;
}

/** A model has learned something if it leads by this many standard errors, or lowers the loss by this share. */
const LEARNED = { errors: 1.65, share: 0.05 };

/** Compares the model's held-out predictions with a constant, and warns if none of them clearly beat it. */
export function compareWithConstant(
  plan: Plan,
  { source }: TableData,
  job: Job,
): { baseline?: Baseline; warnings: Warning[] } {
  const { outcome, judgedOn } = heldOutOf(plan);
  if (outcome.y.length === 0) return { warnings: [] };
  const centre = centreOf(source.y, job.classes, plan.weights);
  const baseline = { model: lossOf([outcome]), constant: lossOf([asConstant(outcome, centre)]), judgedOn };
  const evidence = [outcome, pool(plan.random)].filter(({ y }) => y.length >= LEAST_ROWS);
  const beatsConstant = (each: Outcome): boolean =>
    lead([each], [asConstant(each, centre)]) > LEARNED.errors ||
    lossOf([each]) < (1 - LEARNED.share) * lossOf([asConstant(each, centre)]);
  const message =
    `The model has learned nothing that held-out rows can show: its ${lossName(job)} on them is ${figure(baseline.model)}, and ` +
    `a constant's is ${figure(baseline.constant)}. Check that each label belongs to its row and that no rule opposes the data, or add rows or better columns.`;
  const isIdle = evidence.length > 0 && !evidence.some(beatsConstant);
  return { baseline, warnings: isIdle ? [{ code: "NOTHING_LEARNED", message }] : [] };
}
