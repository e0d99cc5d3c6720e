import { type Feature, InputError } from "@shiftwise/core";
import { readBooleans, withDigits } from "../cells/boolean-column.js";
import { readDates } from "../cells/date-column.js";
import type { MissingCells } from "../cells/missing.js";
import { readNumbers } from "../cells/number-column.js";
import { categoryFinder } from "../cells/same-category.js";
import { remembering } from "../cells/tally.js";
import { trustedValues } from "../cells/values.js";
import { LIMITS } from "../table/limits.js";
import { aboutCell, type Column } from "../table/columns.js";
import { type Cycle, CYCLES } from "./calendar.js";
import type { Gaps, GapTally } from "./gap-tally.js";
import type { CategorySpec, ColumnSpec, ScaledSpec } from "./spec.js";

/** Sets one of the column's features, counted from its first, in one row. All start at zero. */
type SetFeature = (row: number, feature: number, value: number) => void;

export function featuresOf(spec: ColumnSpec): Feature[] {
  const column = spec.name;
  const flag: Feature[] = spec.flag ? [{ column, role: "missing" }] : [];
  if (spec.type === "presence") return flag;
  const indicator = (category: string): Feature => ({ column, role: "category", category });
  if (spec.type === "category") return [...spec.categories.map(indicator), ...flag];
  return [{ column, role: "value" }, ...flag, ...cyclesOf(spec).flatMap(({ parts }) => parts.map(indicator))];
}

const cyclesOf = (spec: ScaledSpec): Cycle[] =>
  (spec.type === "date" ? (spec.cycles ?? []) : []).map((name) => CYCLES[name]);

/** The mean of the squares is the mean itself for zeros and ones, and otherwise only by accident. */
const heldZerosAndOnes = ({ mean, deviation }: ScaledSpec): boolean =>
  Math.abs(deviation ** 2 + mean ** 2 - mean) < 1e-9 * mean;

function readValues(spec: ScaledSpec, column: Column, missing: MissingCells): [Float64Array, readonly number[]] {
  if (spec.type === "boolean") {
    // A "maybe" after yes and no is a new category, not a mistake.
    const { values, strays } = readBooleans(column, missing);
    return [values, strays];
  }
  const reading =
    spec.type === "number"
      ? readNumbers(heldZerosAndOnes(spec) ? withDigits(column, missing) : column, missing, spec.unit)
      : readDates(column, missing, spec.order ?? undefined);
  return [trustedValues(column, reading, reading.expected), []];
}

function encodeScaled(spec: ScaledSpec, column: Column, missing: MissingCells, set: SetFeature): Gaps {
  const [values, unseen] = readValues(spec, column, missing);
  const unseenRows = new Set(unseen);
  const missingRows: number[] = [];
  values.forEach((value, row) => {
    const standardised = (value - spec.mean) / spec.deviation;
    if (Math.abs(standardised) > LIMITS.deviations)
      throw new InputError(
        "ABSURD_VALUE",
        `${aboutCell(column, row)}, which is over ${LIMITS.deviations.toExponential()} standard deviations from ` +
          "the training rows. Check the cell and its unit, or name it with --missing if it stands for no value.",
      );
    if (!Number.isNaN(value)) set(row, 0, standardised);
    else if (!unseenRows.has(row)) missingRows.push(row);
  });
  let first = spec.flag ? 2 : 1;
  for (const { parts, partOf } of cyclesOf(spec)) {
    values.forEach((time, row) => Number.isNaN(time) || set(row, first + partOf(time), 1));
    first += parts.length;
  }
  return { missing: missingRows, unseen };
}

function encodeCategories(spec: CategorySpec, column: Column, missing: MissingCells, set: SetFeature): Gaps {
  const featureOf = remembering(categoryFinder(spec.categories));
  const gaps = { missing: [] as number[], unseen: [] as number[] };
  column.cells.forEach((cell, row) => {
    const feature = featureOf(cell);
    if (missing.inText(cell)) gaps.missing.push(row);
    else if (feature === undefined) gaps.unseen.push(row);
    else set(row, feature, 1);
  });
  return gaps;
}

function encodeCells(spec: ColumnSpec, column: Column, missing: MissingCells, set: SetFeature): Gaps {
  if (spec.type === "category")
    return encodeCategories(spec, column, spec.naIsCode ? missing.withNaCode() : missing, set);
  if (spec.type !== "presence") return encodeScaled(spec, column, missing, set);
  const isMissing = spec.isText ? missing.inText : missing.inValues;
  return { missing: column.cells.flatMap((cell, row) => (isMissing(cell) ? [row] : [])), unseen: [] };
}

/** Gives the rows whose cell is of a kind that training never saw, and counts them in `tally`. */
export function encodeColumn(
  spec: ColumnSpec,
  column: Column,
  missing: MissingCells,
  tally: GapTally,
  set: SetFeature,
): number[] {
  const gaps = encodeCells(spec, column, missing, set);
  tally.add(column, gaps);
  const flag = featuresOf(spec).findIndex(({ role }) => role === "missing");
  if (spec.flag) for (const row of gaps.missing) set(row, flag, 1);
  const pooled = spec.type === "category" && spec.pooled;
  return [...(spec.flag ? [] : gaps.missing), ...(pooled ? [] : gaps.unseen)];
}
