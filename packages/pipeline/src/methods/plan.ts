import type { Warning } from "@shiftwise/core";
import type { Survey } from "../inputs/survey.js";
import { type Outcome, pool } from "../training/outcomes.js";
import type { Job, Run, Settings } from "../training/recipe.js";
import type { Folds, Studied } from "../training/study.js";
import type { Trials } from "../training/trials.js";
import type { Kit } from "./method.js";
import type { MethodName } from "./registry.js";

/** One of the models that were compared. Losses compare only among those that were judged on the same rows. */
export interface Candidate {
  readonly name: string;
  /** The log loss, or the RMSE. */
  readonly loss: number;
  readonly judgedOn: string;
  readonly chosen: boolean;
}

/** What planning works from. */
export interface Situation {
  readonly job: Job;
  readonly classes: readonly string[];
  readonly kit: Pick<Kit, "parent" | "hasParent">;
  /** The budget and the key of the final fit. */
  readonly final: Omit<Run, "settings">;
  readonly trials: Trials;
  readonly survey?: Survey;
  /** Whether the survey's offsets have been taken off the target's rows. */
  readonly isMovedBack: boolean;
  /** Whether the rows fall into subjects, which are held out whole. */
  readonly hasSubjects: boolean;
  /** How many copies of itself the median source row has, itself included. */
  readonly copies: number;
  readonly learner: "auto" | "network";
}

/** How the final model will be fitted, and the evidence on how well it will do. */
export interface Plan extends Studied {
  readonly method: MethodName;
  readonly settings: Settings;
  readonly folds: Folds;
  /** For the source's rows. */
  readonly weights?: Float64Array;
  /** The labelled target's rows, each predicted without it. */
  readonly onTarget?: Outcome;
  /** Which of those rows `onTarget` has, in its order. */
  readonly targetOrder?: Float64Array;
  readonly reasons: readonly string[];
  readonly candidates: readonly Candidate[];
  readonly warnings: readonly Warning[];
}

export const JUDGED_ON = {
  domains: "held-out source domains",
  "stand-in": "held-out source rows, among them those most like the target",
  random: "held-out source rows",
  groups: "held-out groups of source rows",
  weighted: "held-out source rows, weighted to resemble the target",
  labelled: "the labelled target rows, each held out in turn",
} as const;

/** The held-out predictions that speak best for the target. */
export function heldOutOf({ onTarget, folds, shifted, random }: Plan): { outcome: Outcome; judgedOn: string } {
  if (onTarget) return { outcome: onTarget, judgedOn: JUDGED_ON.labelled };
  if (folds.kind === "domains") return { outcome: pool(shifted), judgedOn: JUDGED_ON.domains };
  return { outcome: pool(random), judgedOn: random[0]?.groups ? JUDGED_ON.groups : JUDGED_ON.random };
}

/** For candidates that a later contest has overruled. */
export const passedOver = (candidates: readonly Candidate[]): Candidate[] =>
  candidates.map((candidate) => ({ ...candidate, chosen: false }));

export const figure = (value: number): string => String(Number(value.toPrecision(3)));
export const lossName = ({ task }: Job): string => (task === "regression" ? "RMSE" : "log loss");
