import type { BackendName } from "@shiftwise/backend";
import type { Key, Warning } from "@shiftwise/core";
import type { Task } from "@shiftwise/datasets";
import type { BoundRule, Curve, StoredFit } from "@shiftwise/model/parts";
import type { FitOptions } from "@shiftwise/nn";
import type { FittedPrior } from "@shiftwise/variational";
import type { TableData } from "../data/rows.js";
import type { FamilyChoice, Noise } from "../tasks/task.js";
import type { Effort } from "./effort.js";
import type { PosteriorName } from "./posteriors.js";

/** What held-out rows choose between. */
export interface Settings {
  /** The widths of the hidden layers. */
  readonly hidden: readonly number[];
  /** How strongly to regularise, as the weight of the KL term. */
  readonly klWeight: number;
  readonly noise: Noise;
  /** Whether the prior is first learned from the soft rules. */
  readonly learnsPrior?: boolean;
  /** For a network: a feature that it is not given. */
  readonly unread?: number;
  /** For trees. They do not split on the `unread` features. */
  readonly trees?: { readonly leaves: number; readonly columnShare: number; readonly unread: readonly number[] };
}

/** What all the fits for one table share. */
export interface Setup extends FamilyChoice {
  readonly task: Task;
  readonly classes: number;
  readonly posterior: PosteriorName;
  readonly effort: Effort;
  /** The learner that leads the blend, and so gives its noise. */
  readonly lead: string;
  readonly rules: readonly BoundRule[];
  /** What the exact rules about slopes allow each column, in the label's units. */
  readonly curves: readonly Curve[];
  /** For each rule, whether it contradicts another. */
  readonly conflicting: readonly boolean[];
}

export interface Run {
  readonly settings: Settings;
  readonly steps: number;
  readonly key: Key;
  /**
   * A `trial` saves time: it tunes the τ of softened rules only, and an ensemble has one member. A `draft` leaves out
   * the rules that are losses as well.
   */
  readonly mode: "final" | "trial" | "draft";
  /** The only member of an ensemble to train. */
  readonly member?: number;
}

/** What one fit may use besides its rows. */
export interface FitContext extends Pick<FitOptions, "signal" | "checkpoints"> {
  readonly setup: Setup;
  /** A network starts it. */
  readonly backend?: BackendName;
  /** All the table's rows. Rules and priors cover them all, whichever rows the fit learns from. */
  readonly all: TableData;
  readonly priorKey: Key;
  /** Priors that earlier fits to this table have learned. */
  readonly priors: Map<string, FittedPrior>;
  readonly onWarning: (warning: Warning) => void;
  /** From 0 to 1. */
  readonly onProgress: (done: number) => void;
}

export interface LadderOptions {
  /** Whether to try more settings, as the default fit does. */
  readonly isLong?: boolean;
  /** How many copies of itself the median row has, itself included. */
  readonly copies?: number;
  /** Whether the model will predict for other rows than the source's. */
  readonly isShifted?: boolean;
  /** The features of the dates that the target lies beyond. */
  readonly passed?: readonly number[];
}

/** Turns rows, their weights, the rules and a family into a predictor. */
export interface Learner {
  /** What reports call it. */
  readonly title: string;
  /** How it obeys a rule, if it can. It stays out of a blend with a rule that it cannot obey. */
  obeys(rule: BoundRule): "by construction" | "by a loss" | "without its column" | undefined;
  /** Whether it is worth its cost in a blend. @default always */
  suits?(setup: Pick<Setup, "classes">): boolean;
  /** Whether it is a network when it leads, so that any method and any posterior can train it. */
  readonly isNetwork?: boolean;
  /** The settings to try on this many rows. The first stands unless held-out rows favour a later one. */
  ladder(rows: number, options?: LadderOptions): Settings[];
  /** Its training steps, if they do not grow with the table. */
  readonly steps?: number;
  /** For a learner that underfits: its rows' weights and its settings when the target lies elsewhere. */
  towardTarget?(data: TableData, settings: Settings): { readonly data: TableData; readonly settings: Settings };
  /** As the `lead`, it must give a noise for amounts, and should give draws. */
  fit(data: TableData, run: Run, context: FitContext): Promise<StoredFit>;
  /** For an ensemble whose members can train side by side: how many a run has, and the fit that they make together. */
  readonly ensemble?: {
    size(setup: Setup, run: Run): number;
    join(members: readonly StoredFit[]): StoredFit;
  };
}
