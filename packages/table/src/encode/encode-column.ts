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
import { type CycleName, CYCLES } from "./calendar.js";
import type { Gaps, GapTally } from "./gap-tally.js";
import type { CategorySpec, ColumnSpec, Effects, ScaledSpec } from "./spec.js";
import { isKnown, termFinder } from "./words.js";

/** Sets one of the column's features, counted from its first, in one row. All start at zero. */
type SetFeature = (row: number, feature: number, value: number) => void;

export function featuresOf(spec: ColumnSpec): Feature[] {
  const column = spec.name;
  const flag: Feature[] = spec.flag ? [{ column, role: "missing" }] : [];
  if (spec.type === "presence") return flag;
  const indicator = (category: string): Feature => ({ column, role: "category", category });
  const effects = (effectsOf(spec)?.weights ?? []).map((): Feature => ({ column, role: "effect" }));
  if (spec.type === "text") return [...effects, ...flag];
  if (spec.type === "category") return [...spec.categories.map(indicator), ...flag, ...effects];
  const calendar = cyclesOf(spec).flatMap((cycle) =>
    CYCLES[cycle].parts.map((part) => ({ ...indicator(part), cycle })),
  );
  return [{ column, role: "value" }, ...flag, ...calendar];
}

export const effectsOf = (spec: ColumnSpec): Effects | undefined => ("effects" in spec ? spec.effects : undefined);

const cyclesOf = (spec: ScaledSpec): readonly CycleName[] => (spec.type === "date" ? (spec.cycles ?? []) : []);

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

/** Sets the first feature, and gives the rows that have no value. */
function standardise({ mean, deviation }: ScaledSpec, column: Column, values: Float64Array, set: SetFeature): number[] {
  const empty: number[] = [];
  for (let row = 0; row < values.length; row++) {
    const value = values[row]!;
    const standardised = (value - mean) / deviation;
    if (Math.abs(standardised) > LIMITS.deviations)
      throw new InputError(
        "ABSURD_VALUE",
        `${aboutCell(column, row)}, which is over ${LIMITS.deviations.toExponential()} standard deviations from ` +
          "the training rows. Check the cell and its unit, or name it with --missing if it stands for no value.",
      );
    if (!Number.isNaN(value)) set(row, 0, standardised);
    else empty.push(row);
  }
  return empty;
}

function encodeScaled(spec: ScaledSpec, column: Column, missing: MissingCells, set: SetFeature): Gaps {
  const [values, unseen] = readValues(spec, column, missing);
  const unseenRows = new Set(unseen);
  const missingRows = standardise(spec, column, values, set).filter((row) => !unseenRows.has(row));
  let first = spec.flag ? 2 : 1;
  for (const { parts, partOf } of cyclesOf(spec).map((name) => CYCLES[name])) {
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

/** `first` is the place of the first effect, which follows a category's indicators. */
function encodeEffects(effects: Effects, first: number, column: Column, missing: MissingCells, set: SetFeature): Gaps {
  const termsOf = remembering(termFinder(effects));
  const gaps = { missing: [] as number[], unseen: [] as number[] };
  column.cells.forEach((cell, row) => {
    if (missing.inText(cell)) return gaps.missing.push(row);
    const terms = termsOf(cell);
    if (!isKnown(terms, effects, first > 0)) gaps.unseen.push(row);
    effects.weights.forEach((weights, at) =>
      set(
        row,
        first + at,
        terms.reduce((sum, term) => sum + weights[term]!, 0),
      ),
    );
  });
  return gaps;
}

function encodeCells(spec: ColumnSpec, column: Column, missing: MissingCells, set: SetFeature): Gaps {
  if (spec.type === "text") return encodeEffects(spec.effects, 0, column, missing, set);
  if (spec.type === "category") {
    const own = spec.naIsCode ? missing.withNaCode() : missing;
    const gaps = encodeCategories(spec, column, own, set);
    return spec.effects
      ? encodeEffects(spec.effects, spec.categories.length + Number(spec.flag), column, own, set)
      : gaps;
  }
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
  const pooled = spec.type === "category" && spec.pooled && !spec.effects;
  return [...(spec.flag ? [] : gaps.missing), ...(pooled ? [] : gaps.unseen)];
}
