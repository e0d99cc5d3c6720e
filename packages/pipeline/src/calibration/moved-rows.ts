import type { Warning } from "@shiftwise/core";
import { encodeRows, pickRuled } from "@shiftwise/model/parts";
import { outcomeOf, pool } from "../scoring/outcomes.js";
import type { Calibrator, Evidence, Measured } from "./evidence.js";

/**
 * A method that moves the source's rows takes the shift for a change of measurement, and no unlabelled row can refute
 * that. If the cases moved instead, the rows as they were given still follow the target's rule, and the model's error on
 * them shows what the mistake costs. So the doubt covers both accounts, unless labelled target rows have measured it.
 */
export function allowForUnmovedRows(
  doubt: Measured,
  { problem: { tables, encoded }, plan, trained }: Pick<Evidence, "problem" | "plan" | "trained">,
  calibrator: Calibrator,
): Measured & { readonly warnings: Warning[] } {
  const given = { ...pickRuled(encodeRows(encoded, tables.source.table), trained.sampledRows), y: trained.sample.y };
  const moved = [trained.onSample, pool(plan.random)].filter(({ y }) => y.length > 0);
  const { scores, ...widened } = calibrator.allowForUnmoved(
    doubt,
    moved,
    outcomeOf(trained.fitted, given, encoded.rules),
  );
  const [usual, unmoved] = scores;
  const { scoreName, show } = calibrator;
  const message =
    `"${plan.method}" moved the training rows far: the model's ${scoreName} is ${show(usual)} on the moved rows, and ${show(unmoved)} on them as they were given. That is right only if ` +
    "the same cases are measured in another way. If the cases themselves differ, it has erased a real change in the label. " +
    (plan.onTarget
      ? "Compare its expected score with that of --method auto, on the same labelled target rows."
      : "The doubt is widened to allow for that. Label some target rows to tell which, or use --method auto.");
  const warnings = calibrator.isFarWorse(unmoved, usual) ? [{ code: "MOVED_FAR", message }] : [];
  return { ...(plan.onTarget ? doubt : widened), warnings };
}
