import { checkOption, type Warning } from "@shiftwise/core";
import type { Table } from "@shiftwise/table";
import type { Signals } from "@shiftwise/uncertainty";
import { distanceOf } from "../doubt/familiarity.js";
import type { Amounts } from "../doubt/intervals.js";
import type { Classes } from "../doubt/sets.js";
import { type EncodedRows, encodeRows } from "../encoding/encode.js";
import type { Predicted } from "../families/family.js";
import { limitsPrediction } from "../rules/registry.js";
import { domainGroups, predictByGroup } from "./by-domain.js";
import type { CalibratedFit, ModelParts } from "./parts.js";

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

/** Intervals or sets for encoded rows. */
export function predictRows(model: CalibratedFit, rows: EncodedRows, coverage = 0.9): Predicted {
  const { fitted, labels, rules, calibration, familiarity } = model;
  const calibrated = { sampler: fitted, classes: labels.classes, rules, calibration, familiarity };
  return fitted.family.predict(calibrated, rows, coverage);
}

/** The signals by which rows are judged unfamiliar. */
export const signalsOf = (
  { fitted, familiarity }: CalibratedFit,
  rows: EncodedRows,
  predicted: Predicted,
): Signals => ({
  distance: distanceOf(familiarity, "distance", rows),
  ...fitted.family.signalsOf(predicted),
});

/** Parity's groups are not read, so a table may lack them. */
export const encodeForPrediction = (parts: ModelParts, table: Table): ReturnType<typeof encodeRows> =>
  encodeRows({ ...parts, rules: parts.rules.filter(limitsPrediction) }, table);

export function predictTable(
  parts: ModelParts,
  table: Table,
  { coverage = 0.9, domain }: PredictOptions = {},
  groups = domainGroups(parts, table, domain),
): Predictions {
  checkOption("coverage", coverage, "fraction");
  const { warnings, ...rows } = encodeForPrediction(parts, table);
  function predict(model: CalibratedFit, some: EncodedRows): Predicted & Pick<Common, "unfamiliar"> {
    const predicted = predictRows(model, some, coverage);
    return { ...predicted, unfamiliar: parts.detector.score(signalsOf(model, some, predicted)) };
  }
  return { ...(groups ? predictByGroup(parts, rows, groups, predict) : predict(parts, rows)), warnings };
}
