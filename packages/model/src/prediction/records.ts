import type { Warning } from "@shiftwise/core";
import { outputColumns } from "../families/columns.js";
import type { Predictions } from "./predict.js";

interface Common {
  readonly epistemic: number;
  readonly unfamiliar: number;
  readonly warnings: readonly Warning[];
}

export interface AmountPrediction extends Common {
  readonly prediction: number;
  readonly lower: number;
  readonly upper: number;
  readonly aleatoric: number;
  /** For a hurdle. */
  readonly p_zero?: number;
  /** Each quantile that was asked for. */
  readonly [quantile: `q_${number}`]: number;
}

export interface ClassPrediction extends Common {
  readonly prediction: string;
  /** Each class's chance. */
  readonly [chance: `p_${string}`]: number;
  readonly set: readonly string[];
  readonly entropy: number;
  /** With `cost`. */
  readonly decision?: string;
}

/** One row's prediction, with the columns that the command `predict` writes. */
export type Prediction = AmountPrediction | ClassPrediction;

export function firstRow(predictions: Predictions): Prediction {
  const cells = Object.fromEntries(outputColumns(predictions).map(({ name, at }) => [name, at(0)]));
  return { ...cells, warnings: predictions.warnings } as unknown as Prediction;
}
