import type { Key, Warning } from "@shiftwise/core";
import type { ModelParts } from "@shiftwise/model/parts";
import type { RatioMethod } from "@shiftwise/shift/density-ratio";
import type { Shift } from "../diagnosis/shift.js";
import type { Setup } from "../learners/learner.js";
import type { LearnerName } from "../learners/registry.js";
import type { EncodedTables } from "../tables/encode.js";
import type { FamilyOption } from "../tables/families.js";
import type { Labelled, PreparedTable } from "../tables/prepare.js";

/** All that the stages work from. Each of the first five adds to it. */
export interface Problem {
  readonly tables: PreparedTable;
  readonly encoded: EncodedTables;
  readonly setup: Setup;
  /** Those that the labels allow. `setup` has the first until one is chosen. */
  readonly families: readonly FamilyOption[];
  /** The method that the user named. Without one, `auto` chooses. */
  readonly method?: string;
  readonly estimator?: RatioMethod;
  /** Those that may take part, the leading one first. */
  readonly learners: readonly LearnerName[];
  /** The model that the user gave to go on from. */
  readonly start?: ModelParts;
  /** Whether the labelled target updates a model, `start` or else the source's. */
  readonly updates: boolean;
  /** The labelled target, while the source's model is fitted without it. */
  readonly heldBack?: Labelled;
  /** Whether gross labels are trained on. */
  readonly keepsExtremes: boolean;
  readonly seed: number;
  readonly budget: Budget;
  /** From reading the tables and the rules. */
  readonly warnings: readonly Warning[];
  /** The rules that will not be proved, which is worth knowing before the training. */
  readonly notices: readonly Warning[];
  /** After `diagnose`, if there is a target. */
  readonly shift?: Shift;
  /** After `adapt`. */
  readonly adaptation?: Adaptation;
  /** After `chooseFamily`, if there was a choice. */
  readonly familyReason?: string;
}

export interface Budget {
  readonly steps: number;
  readonly trialSteps: number;
  /** All randomness is derived from `key`. All trials share `trialKey`, so that luck cancels between them. */
  readonly key: Key;
  readonly trialKey: Key;
}

/** What a method changes in the rows, before any learner sees them. */
export interface Adaptation {
  /** In place of the problem's. */
  readonly encoded?: EncodedTables;
  /** For the source's rows. */
  readonly weights?: Float64Array;
  /** What it takes to be the whole cause of the shift, and has undone. */
  readonly undoes?: "offset" | "class shares" | "class shares by domain" | "measurement";
  readonly reasons?: readonly string[];
  readonly warnings?: readonly Warning[];
}
