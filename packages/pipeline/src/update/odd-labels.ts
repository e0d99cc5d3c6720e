// Labels that a model cannot believe. The model and the other labels together tell a slip in one row from a change in all.
import { selectRows } from "@shiftwise/datasets";
import { atShare, joined, upTo } from "@shiftwise/core/statistics";
import type { Warning } from "@shiftwise/core";
import { type CalibratedFit, distributionFor } from "@shiftwise/model/parts";
import { pickRows } from "../data/rows.js";
import type { Problem } from "../methods/problem.js";
import { outcomeOf } from "../scoring/outcomes.js";
import { describeGrossLabels } from "../tables/gross-labels.js";
import type { Outcome } from "../tasks/task.js";
import { figure } from "../wording/words.js";
import { spreadsOf } from "./amount-changes.js";

/** A gross error is this many spreads from the median one. More than a `share` of the rows are a change, and no slips. */
const GROSS = { spreads: 10, share: 0.03, leastRows: 3 };
/** From a normal's median distance to its standard deviation. */
const ROBUST = 1.48;
/** A typical label that changes by this factor may be in another unit. */
const OTHER_UNIT = 8;

const medianOf = (values: Float64Array): number => atShare(values.toSorted(), 0.5);

export function grossAmong(model: CalibratedFit, outcome: Outcome): number[] {
  const { y, scores, family } = outcome;
  // Where zeros are usual, any event is far from the others.
  if (!family || y.length < GROSS.leastRows || distributionFor(family).shape.support?.has(0)) return [];
  const { own, valid } = distributionFor(family);
  const errors = y.map((label, row) => own.to(label) - own.to(valid(scores.data[row]!)));
  const spreads = spreadsOf(model, outcome).map((sd, row) => sd / own.unit(valid(scores.data[row]!)));
  const centre = medianOf(errors);
  const gaps = errors.map((error) => Math.abs(error - centre));
  const usual = Math.max(ROBUST * medianOf(gaps), medianOf(spreads));
  const gross = upTo(y.length).filter((row) => gaps[row]! > GROSS.spreads * usual);
  return gross.length <= Math.ceil(GROSS.share * y.length) ? gross : [];
}

/** `about` names the table and the label. */
export function ofUnits(about: string, { y, scores, family }: Outcome): Warning[] {
  const [labels, predicted] = [medianOf(y), medianOf(scores.data)];
  const isPositive = family && y.every((label, row) => label > 0 && scores.data[row]! > 0);
  // A few events are many times their mean wherever they are rare.
  const isRare = family && distributionFor(family).shape.support?.has(0);
  if (!isPositive || isRare || Math.max(labels / predicted, predicted / labels) < OTHER_UNIT) return [];
  const message =
    `${about} is typically ${figure(labels)}, where the ` +
    `model expects ${figure(predicted)}. The model is moved to match. If the unit has changed, convert the labels and fit again.`;
  return [{ code: "OTHER_UNIT", message }];
}

/** The problem without the labelled target's gross labels, which would widen every interval, and with warnings of what is odd. */
export function screenLabels(problem: Problem): Problem {
  const { tables, encoded, start } = problem;
  const { source, labelledTarget: all } = encoded.data;
  const outcome = outcomeOf(start!.fitted, all!);
  const gross = problem.keepsExtremes ? [] : grossAmong(start!, outcome);
  const { table, y } = tables.labelledTarget ?? tables.source;
  if (gross.length === 0)
    return {
      ...problem,
      warnings: [...problem.warnings, ...ofUnits(`${table.name}: "${tables.labels.column}"`, outcome)],
    };

  const leftOut = new Set(gross);
  const kept = upTo(y.length).filter((row) => !leftOut.has(row));
  const rows = pickRows(all!, kept);
  const labelled = { table: selectRows(table, kept), y: rows.y };
  const asSource = { source: { ...labelled, x: rows.x }, leftOut: joined([gross.map((row) => y[row]!)]) };
  return {
    ...problem,
    tables: { ...tables, ...(source === all ? asSource : { labelledTarget: labelled }) },
    encoded: { ...encoded, data: { ...encoded.data, source: source === all ? rows : source, labelledTarget: rows } },
    warnings: [...problem.warnings, describeGrossLabels(table, tables.labels.column, y, gross)],
  };
}
