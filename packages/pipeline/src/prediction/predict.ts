import { checkOption, type Warning } from "@shiftwise/core";
import type { Table } from "@shiftwise/datasets";
import type { Signals } from "@shiftwise/uncertainty";
import type { Predictor, TableModelParts } from "../parts.js";
import { ruledRows } from "../rules/columns.js";
import { limitsPrediction } from "../rules/limits.js";
import { type Amounts, predictAmounts } from "./amounts.js";
import { type Classes, predictClasses } from "./classes.js";
import type { EncodedRows } from "./draws.js";

export interface PredictOptions {
  /** The share of rows whose interval or set should hold the true label. @default 0.9 */
  readonly coverage?: number;
}

interface Common {
  /** From 0 to 1: the share of held-out training rows that are less strange than this row. */
  readonly unfamiliar: Float64Array;
  readonly warnings: readonly Warning[];
}

export type AmountPredictions = Amounts & Common;
export type ClassPredictions = Classes & Common;
export type Predictions = AmountPredictions | ClassPredictions;

/** Predictions, and the signals by which a row is judged unfamiliar. */
export async function predictRows(
  predictor: Predictor,
  rows: EncodedRows,
  coverage = 0.9,
): Promise<{ predicted: Amounts | Classes; signals: Signals }> {
  const predicted = await (predictor.labels.task === "regression" ? predictAmounts : predictClasses)(
    predictor,
    rows,
    coverage,
  );
  const distance = predictor.familiarity.distance.distance(rows.x);
  return {
    predicted,
    signals: {
      distance,
      epistemic: predicted.epistemic,
      ...("entropy" in predicted && { entropy: predicted.entropy }),
    },
  };
}

export function encodeRows({ encoder, rules }: TableModelParts, table: Table): EncodedRows & Pick<Common, "warnings"> {
  const { x, gaps, warnings } = encoder.encode(table);
  return {
    ...ruledRows(table, x, rules.filter(limitsPrediction)),
    gaps,
    warnings: [...table.warnings, ...warnings],
  };
}

export async function predictTable(
  parts: TableModelParts,
  table: Table,
  { coverage = 0.9 }: PredictOptions = {},
): Promise<Predictions> {
  const rows = encodeRows(parts, table);
  const { predicted, signals } = await predictRows(parts, rows, checkOption("coverage", coverage, "fraction"));
  return { ...predicted, unfamiliar: parts.detector.score(signals), warnings: rows.warnings };
}
