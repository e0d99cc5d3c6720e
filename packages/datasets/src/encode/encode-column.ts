import { type Feature, InputError, type Warning } from "@shiftwise/core";
import { readBooleans } from "../cells/boolean-column.js";
import { readDates } from "../cells/date-column.js";
import type { MissingCells } from "../cells/missing.js";
import { readNumbers } from "../cells/number-column.js";
import { trustedValues } from "../cells/values.js";
import { LIMITS } from "../limits.js";
import { counted, quoteList } from "../messages.js";
import { valueKey } from "../spelling.js";
import { aboutCell, aboutColumn, type Column } from "../table/columns.js";
import { placeOf } from "../table/table.js";
import type { CategorySpec, ColumnSpec, ScaledSpec } from "./spec.js";

/** Sets one of the column's features, counted from its first, in one row. All start at zero. */
type SetFeature = (row: number, feature: number, value: number) => void;

/** The rows that stay at zero, by cause. */
interface Gaps {
  readonly missing: readonly number[];
  readonly unseen: readonly number[];
}

export function featuresOf(spec: ColumnSpec): Feature[] {
  const column = spec.name;
  const flag: Feature[] = spec.flag ? [{ column, role: "missing" }] : [];
  if (spec.type === "presence") return flag;
  if (spec.type !== "category") return [{ column, role: "value" }, ...flag];
  return [...spec.categories.map((category): Feature => ({ column, role: "category", category })), ...flag];
}

function readValues(spec: ScaledSpec, column: Column, missing: MissingCells): [Float64Array, readonly number[]] {
  if (spec.type === "boolean") {
    // A "maybe" after yes and no is a new category, not a mistake.
    const { values, strays } = readBooleans(column, missing);
    return [values, strays];
  }
  const reading =
    spec.type === "number"
      ? readNumbers(column, missing, spec.unit)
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
  return { missing: missingRows, unseen };
}

function encodeCategories(spec: CategorySpec, column: Column, missing: MissingCells, set: SetFeature): Gaps {
  const features = new Map(spec.categories.map((category, feature) => [valueKey(category), feature]));
  const gaps = { missing: [] as number[], unseen: [] as number[] };
  column.cells.forEach((cell, row) => {
    const feature = features.get(valueKey(cell));
    if (missing.inText(cell)) gaps.missing.push(row);
    else if (feature === undefined) gaps.unseen.push(row);
    else set(row, feature, 1);
  });
  return gaps;
}

function encodeCells(spec: ColumnSpec, column: Column, missing: MissingCells, set: SetFeature): Gaps {
  if (spec.type === "category") return encodeCategories(spec, column, missing, set);
  if (spec.type !== "presence") return encodeScaled(spec, column, missing, set);
  const isMissing = spec.isText ? missing.inText : missing.inValues;
  return { missing: column.cells.flatMap((cell, row) => (isMissing(cell) ? [row] : [])), unseen: [] };
}

/** `unknown` are the rows whose cell is of a kind that training never saw. */
export function encodeColumn(
  spec: ColumnSpec,
  column: Column,
  missing: MissingCells,
  set: SetFeature,
): { warnings: Warning[]; unknown: number[] } {
  const gaps = encodeCells(spec, column, missing, set);
  const warnings: Warning[] = [];
  const where = (rows: readonly number[]): string =>
    `in ${counted(rows.length, "row")} (first on ${placeOf(column.table, rows[0]!)})`;
  const treated = spec.type === "category" ? "none of the known categories" : "the training mean";

  if (spec.flag) {
    const flag = featuresOf(spec).length - 1;
    for (const row of gaps.missing) set(row, flag, 1);
  } else if (gaps.missing.length > 0)
    warnings.push({
      code: "MISSING_IMPUTED",
      message:
        `${aboutColumn(column)} is missing ${where(gaps.missing)}, but never was in training. ` +
        `Such a cell counts as ${treated}.`,
    });

  if (gaps.unseen.length > 0) {
    const values = [...new Set(gaps.unseen.map((row) => column.cells[row]!))];
    const seen = spec.type === "category" && spec.pooled ? "rare or not seen" : "not seen";
    warnings.push({
      code: "UNSEEN_CATEGORY",
      message:
        `${aboutColumn(column)} has ${quoteList(values)}, ${seen} in training, ${where(gaps.unseen)}. ` +
        `Such a cell counts as ${treated}.`,
    });
  }
  const pooled = spec.type === "category" && spec.pooled;
  return { warnings, unknown: [...(spec.flag ? [] : gaps.missing), ...(pooled ? [] : gaps.unseen)] };
}
