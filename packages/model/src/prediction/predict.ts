import { checkOption, InputError, type Warning } from "@shiftwise/core";
import type { Table } from "@shiftwise/table";
import type { Signals } from "@shiftwise/uncertainty";
import type { Wanted } from "../doubt/calibration.js";
import { distanceOf, unseenCells } from "../doubt/familiarity.js";
import type { Amounts } from "../doubt/intervals.js";
import type { Classes } from "../doubt/sets.js";
import { type EncodedRows, encodeRows, type WarnedRows } from "../encoding/encode.js";
import type { Predicted } from "../families/family.js";
import { limitsPrediction } from "../rules/registry.js";
import { type DomainGroup, domainGroups, predictByGroup } from "./by-domain.js";
import { type Costs, decide, readCosts } from "./decide.js";
import type { CalibratedFit, ModelParts } from "./parts.js";

export interface PredictOptions extends Wanted {
  /** For classes: adds the decision of least expected cost. */
  readonly cost?: Costs;
  /** The column that says which domain each row is from. @default the target that `fit` was given */
  readonly domain?: string;
}

export const PREDICT_OPTIONS = { coverage: true, quantiles: true, sets: true, cost: true, domain: true } as const;

interface Common {
  /** From 0 to 1: the share of held-out training rows that are less unlike the other training rows than this one. */
  readonly unfamiliar: Float64Array;
  readonly warnings: readonly Warning[];
}

export type AmountPredictions = Amounts & Common;
export type ClassPredictions = Classes & Common & { /** With `cost`. */ readonly decision?: readonly string[] };
export type Predictions = AmountPredictions | ClassPredictions;

/** Intervals or sets for encoded rows. */
export function predictRows(model: CalibratedFit, rows: EncodedRows, wanted: Wanted = {}): Predicted {
  const { fitted, labels, rules, calibration, familiarity } = model;
  const calibrated = { sampler: fitted, classes: labels.classes, rules, calibration, familiarity };
  return fitted.family.predict(calibrated, rows, wanted);
}

/** The signals by which rows may be judged unfamiliar. A detector reads those that it was fitted on. */
export const signalsOf = (
  { fitted, familiarity }: CalibratedFit,
  rows: EncodedRows,
  predicted: Predicted,
): Signals => ({
  distance: distanceOf(familiarity, "distance", rows),
  unseen: unseenCells(familiarity, rows),
  ...fitted.family.signalsOf(predicted),
});

/** Parity's groups are not read, so a table may lack them. */
export const encodeForPrediction = (parts: ModelParts, table: Table): WarnedRows =>
  encodeRows({ ...parts, rules: parts.rules.filter(limitsPrediction) }, table);

export function checkPredictOptions(
  { labels }: ModelParts,
  { coverage = 0.9, quantiles, sets, cost }: PredictOptions,
): void {
  const bad = (problem: string): InputError => new InputError("BAD_OPTION", problem);
  checkOption("coverage", coverage, "fraction");
  if (quantiles !== undefined) {
    const given: unknown = quantiles;
    if (!Array.isArray(given)) throw bad("quantiles is not a list. Give levels, such as [0.05, 0.5].");
    if (labels.task !== "regression")
      throw bad(`"${labels.column}" has classes, which have no quantiles. Leave them out.`);
    for (const level of quantiles) checkOption("A quantile's level", level, "fraction");
  }
  if (sets !== undefined && sets !== "class" && sets !== "marginal")
    throw bad(`sets is ${JSON.stringify(sets)}. Give "class" or "marginal".`);
  if (cost !== undefined) readCosts(cost, labels);
}

export function predictTable(
  parts: ModelParts,
  table: Table,
  options: PredictOptions = {},
  groups = domainGroups(parts, table, options.domain),
): Predictions {
  checkPredictOptions(parts, options);
  return predictEncoded(parts, encodeForPrediction(parts, table), options, groups);
}

/** For rows from `encodeForPrediction`, and options that have been checked. */
export function predictEncoded(
  parts: ModelParts,
  { warnings, ...rows }: WarnedRows,
  options: PredictOptions,
  groups?: readonly DomainGroup[],
): Predictions {
  const wanted = { ...options, quantiles: options.quantiles && [...new Set(options.quantiles)] };
  function predict(model: CalibratedFit, some: EncodedRows): Predicted & Pick<Common, "unfamiliar"> {
    const predicted = predictRows(model, some, wanted);
    return { ...predicted, unfamiliar: parts.detector.score(signalsOf(model, some, predicted)) };
  }
  const predicted = groups ? predictByGroup(parts, rows, groups, predict) : predict(parts, rows);
  if (parts.domains && groups?.every(({ model }) => model === parts)) {
    const message = `No "${options.domain}" is a domain that training saw, such as "${parts.domains.names[0]}". If some should be, check their spelling.`;
    warnings.push({ code: "NEW_DOMAINS", message });
  }
  if (!options.cost || predicted.task === "regression") return { ...predicted, warnings };
  const costs = readCosts(options.cost, parts.labels);
  const decision = decide(costs, predicted.probabilities).map((at) => costs.decisions[at]!);
  return { ...predicted, decision, warnings: [...warnings, ...costs.warnings] };
}
