import type { Warning } from "@shiftwise/core";
import type { MethodName } from "../methods/registry.js";
import { pool } from "../scoring/outcomes.js";
import type { Outcome } from "../tasks/task.js";
import type { Recipe } from "./recipe.js";
import type { Folds } from "./validation.js";

/** One of the models that were compared. Losses compare only among those that were judged on the same rows. */
export interface Candidate {
  readonly name: string;
  /** The log loss, or the RMSE. */
  readonly loss: number;
  readonly judgedOn: string;
  readonly chosen: boolean;
}

/** How the final model will be fitted, and the evidence on how well it will do. */
export interface Plan {
  /** What the report calls it. Weights or an offset make it differ from the recipe's method. */
  readonly method: MethodName;
  readonly recipe: Recipe;
  readonly folds: Folds;
  /** The recipe's trials, one for each of the random folds, the shifted ones and the forward ones. */
  readonly random: readonly Outcome[];
  readonly shifted: readonly Outcome[];
  readonly forward: readonly Outcome[];
  /** The labelled target's rows, each predicted without it. */
  readonly onTarget?: Outcome;
  /** Whether those predictions clearly beat the source's own model. */
  readonly beatsSource?: boolean;
  /** The error that a correction by those rows is known to leave, on the family's own scale. */
  readonly leastDrift?: number;
  /** The same rows, each given the constant of the others. */
  readonly targetConstant?: Outcome;
  /** Which of those rows `onTarget` has, in its order. */
  readonly targetOrder?: Float64Array;
  readonly reasons: readonly string[];
  readonly candidates: readonly Candidate[];
  readonly warnings: readonly Warning[];
}

export const JUDGED_ON = {
  domains: "held-out source domains",
  forward: "later source rows, predicted from earlier ones",
  "stand-in": "held-out source rows, among them those most like the target",
  random: "held-out source rows",
  groups: "held-out groups of source rows",
  weighted: "held-out source rows, weighted to resemble the target",
  labelled: "the labelled target rows, each held out in turn",
} as const;

/** The held-out predictions that speak best for the target. */
export function heldOutOf({ onTarget, folds, shifted, random }: Plan): { outcome: Outcome; judgedOn: string } {
  if (onTarget) return { outcome: onTarget, judgedOn: JUDGED_ON.labelled };
  if (folds.kind === "domains" || folds.kind === "forward")
    return { outcome: pool(shifted), judgedOn: JUDGED_ON[folds.kind] };
  return { outcome: pool(random), judgedOn: random[0]?.groups ? JUDGED_ON.groups : JUDGED_ON.random };
}

/** For candidates that a later comparison has overruled. */
export const passedOver = (candidates: readonly Candidate[]): Candidate[] =>
  candidates.map((candidate) => ({ ...candidate, chosen: false }));
