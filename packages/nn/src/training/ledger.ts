import type { Tensor, Tensors } from "@shiftwise/backend";
import type { Arrays } from "../records.js";
import type { Losses } from "./options.js";

// The ledger is the running total of each summand of the loss, and its count of finite steps. The step updates it, so
// nothing is read back between checks and no NaN is missed.

export function emptyLedger(summands: number): Arrays {
  const zeros = { shape: [summands], data: new Float32Array(summands) };
  return { total: zeros, finiteSteps: zeros };
}

/** `losses` is `[summands]`. */
export function record({ total, finiteSteps }: Tensors, losses: Tensor): Tensors {
  return { total: total!.add(losses), finiteSteps: finiteSteps!.add(losses.abs().less(1e37).toFloat()) };
}

/** The ledger of the steps since the last check. */
export interface Reading extends Losses {
  readonly steps: number;
  /** For each summand, in how many of those steps it was finite. */
  readonly finiteSteps: readonly number[];
}

export function readLedger({ total, finiteSteps }: Arrays, steps: number): Reading {
  const means = Array.from(total!.data, (sum) => sum / steps);
  return {
    loss: means.reduce((sum, mean) => sum + mean, 0),
    negLogLikelihood: means[0]!,
    penalty: means[1]!,
    terms: means.slice(2),
    steps,
    finiteSteps: Array.from(finiteSteps!.data),
  };
}
