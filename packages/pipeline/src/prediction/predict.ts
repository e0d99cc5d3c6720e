import { checkOption, type Warning } from "@shiftwise/core";
import type { Table } from "@shiftwise/datasets";
import type { Signals } from "@shiftwise/uncertainty";
import type { Predictor, TableModelParts } from "../parts.js";
import { type EncodedRows, encodeRows } from "../inputs/encode.js";
import { limitsPrediction } from "../rules/limits.js";
import { type Amounts, predictAmounts } from "./amounts.js";
import { type Classes, predictClasses } from "./classes.js";
import { domainGroups, predictByGroup } from "./by-domain.js";
import { distanceOf } from "./familiarity.js";

export interface PredictOptions {
  /** The share of rows whose interval or set should hold the true label. @default 0.9 */
  readonly coverage?: number;
  /** A column whose groups of rows a latent-domain model takes as domains. @default the target that `fit` was given */
  readonly domain?: string;
}

export const PREDICT_OPTIONS = { coverage: true, domain: true } as const;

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
  const distance = distanceOf(predictor.familiarity.distance, rows);
  return {
    predicted,
    signals: {
      distance,
      epistemic: predicted.epistemic,
      ...("entropy" in predicted && { entropy: predicted.entropy }),
    },
  };
}

/** Parity's groups are not read, so a table may lack them. */
export const encodeForPrediction = (parts: TableModelParts, table: Table): ReturnType<typeof encodeRows> =>
  encodeRows({ ...parts, rules: parts.rules.filter(limitsPrediction) }, table);

export async function predictTable(
  parts: TableModelParts,
  table: Table,
  { coverage = 0.9, domain }: PredictOptions = {},
  groups = domainGroups(parts, table, domain),
): Promise<Predictions> {
  checkOption("coverage", coverage, "fraction");
  const { warnings, ...rows } = encodeForPrediction(parts, table);
  async function predict(
    predictor: Predictor,
    some: EncodedRows,
  ): Promise<(Amounts | Classes) & Pick<Common, "unfamiliar">> {
    const { predicted, signals } = await predictRows(predictor, some, coverage);
    return { ...predicted, unfamiliar: parts.detector.score(signals) };
  }
  return { ...(await (groups ? predictByGroup(parts, rows, groups, predict) : predict(parts, rows))), warnings };
}
