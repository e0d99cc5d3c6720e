import type { BackendName, BackendTiming } from "@shiftwise/backend";
import type { Key, Warning } from "@shiftwise/core";
import type { Likelihood } from "../likelihoods/likelihood.js";
import type { Network, ParameterGroup } from "../networks/network.js";
import type { Optimiser } from "../optimisers.js";
import type { Posterior, Prior } from "../posterior.js";
import type { Term } from "../term.js";
import type { Checkpoints } from "./checkpoints.js";

/** Means over some steps of the loss and its summands. Lower is better for each. */
export interface Losses {
  readonly loss: number;
  readonly negLogLikelihood: number;
  /** The posterior's penalty over N. */
  readonly penalty: number;
  /** Each term times its weight, in the order given. */
  readonly terms: readonly number[];
}

/** The losses are means since the last event. */
export interface Progress extends Losses {
  /** From 0, of `members`. */
  readonly member: number;
  readonly members: number;
  /** How many of `steps` this member has taken. */
  readonly step: number;
  readonly steps: number;
  /** The monitored loss on the validation rows. */
  readonly validation?: number;
}

export interface EarlyStopping {
  /** How many checks in a row may bring no gain. @default 10 */
  readonly patience?: number;
  /** The loss on the validation rows that decides. The terms are added to it. @default "logLoss" */
  readonly monitor?: "logLoss" | "error";
}

export interface FitOptions<Prediction = unknown> {
  readonly network: Network;
  /** @default gaussian(); without labels, none: the network then has as many outputs as inputs */
  readonly likelihood?: Likelihood<Prediction>;
  /** @default pointEstimate() */
  readonly posterior?: Posterior;
  /** @default the posterior's own choice */
  readonly prior?: Prior;
  readonly terms?: readonly Term[];
  /** Moves the named parameters of the network to another group. */
  readonly groups?: Readonly<Record<string, ParameterGroup>>;
  /** @default adam() */
  readonly optimiser?: Optimiser;
  /** @default 2000 */
  readonly steps?: number;
  /** Passes over the source rows, in place of `steps`. */
  readonly epochs?: number;
  /** Rows from each stream per step, unless the network asks for whole domains. @default 64 */
  readonly batchSize?: number;
  /** Steps between progress events, and between checks for divergence and early stopping. @default steps / 50 */
  readonly checkEvery?: number;
  /** Stops when the validation rows no longer improve, and keeps the best state. */
  readonly earlyStopping?: EarlyStopping;
  /** In place of `validation`: the share of the source that each member sets aside, a different one for each. */
  readonly holdOut?: number;
  /** Trains only this one of the posterior's members, from 0, exactly as the whole fit would. */
  readonly member?: number;
  /** Rescales each member's noise so that its validation rows are likeliest. For regression. @default false */
  readonly calibrateNoise?: boolean;
  /** A seed or a key, from which all randomness follows. @default 0 */
  readonly seed?: number | Key;
  /** "auto" chooses by the network's size, from `timings`. @default the one in use, or "wasm" */
  readonly backend?: BackendName | "auto";
  /** From `timeBackends`. @default under Node, those in the file that SHIFTWISE_TIMINGS names */
  readonly timings?: readonly BackendTiming[];
  /** @default true on the wasm backend */
  readonly compile?: boolean;
  /** Saves the fit as it goes, and goes on from an earlier attempt. From `openCheckpoints`. */
  readonly checkpoints?: Pick<Checkpoints, "nextFit">;
  /** Stops training. `fit` then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  readonly onWarning?: (warning: Warning) => void;
}
