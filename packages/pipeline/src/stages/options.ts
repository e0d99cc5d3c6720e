import type { BackendName } from "@shiftwise/backend";
import type { Warning } from "@shiftwise/core";
import type { TableModel } from "@shiftwise/model";
import type { FamilyName } from "@shiftwise/model/parts";
import type { CheckpointOptions } from "@shiftwise/nn";
import type { Runner } from "@shiftwise/runner";
import type { RatioMethod } from "@shiftwise/shift/density-ratio";
import type { EffortName } from "../learners/effort.js";
import type { PosteriorName } from "../learners/posteriors.js";
import type { LearnerName } from "../learners/registry.js";
import type { MethodName } from "../methods/registry.js";
import type { TableOptions } from "../tables/prepare.js";

/** Where `fitTable` keeps its checkpoints. */
export type CheckpointStore = Omit<CheckpointOptions, "about">;

export interface FitTableOptions extends TableOptions {
  /** @default "auto" */
  readonly method?: MethodName | "auto";
  /** One kind of model, in place of the blend of all that `auto` and `source-only` fit. @default "auto" */
  readonly learner?: LearnerName | "auto";
  /** More time for less loss. @default "normal" */
  readonly effort?: EffortName;
  /** The distribution of an amount. @default "auto" */
  readonly family?: FamilyName | "auto";
  /** For the method `importance`. @default "classifier" */
  readonly estimator?: RatioMethod;
  /** A fitted model to go on from. Without `labelledTarget`, the training table holds the target's labels. */
  readonly from?: TableModel;
  /** @default "mean-field" */
  readonly posterior?: PosteriorName;
  /** @default 0 */
  readonly seed?: number;
  /** @default the one in use, or "wasm" */
  readonly backend?: BackendName | "auto";
  /** Saves the work as it goes, and goes on from an earlier attempt to the very same model. */
  readonly checkpoints?: CheckpointStore;
  /** Where the trials and the fits run. The model is the same on any. @default this thread */
  readonly runner?: Runner;
  readonly signal?: AbortSignal;
  /** Called before training with each warning that a rule will not be proved. The report has them too. */
  readonly onNotice?: (warning: Warning) => void;
  /** Called with the share of the work that is done, from 0 to 1. */
  readonly onProgress?: (done: number) => void;
}

export const FIT_OPTIONS: Readonly<Record<keyof FitTableOptions, true>> = {
  ...{ label: true, target: true, labelledTarget: true, domain: true, knowledge: true, drop: true, task: true },
  ...{ family: true, exposure: true, weight: true, time: true },
  ...{ types: true, keepExtremeLabels: true, method: true, learner: true, effort: true, estimator: true, from: true },
  ...{
    posterior: true,
    seed: true,
    backend: true,
    checkpoints: true,
    runner: true,
    signal: true,
    onProgress: true,
    onNotice: true,
  },
};
