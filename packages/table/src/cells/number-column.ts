import { InputError } from "@shiftwise/core";
import { LIMITS } from "../table/limits.js";
import { quote } from "../table/messages.js";
import { aboutCell, type Column, notationOf } from "../table/columns.js";
import { DecimalEvidence } from "./decimal-mark.js";
import { hasMagnitudes, unitOfMagnitudes, writtenOut } from "./magnitudes.js";
import type { MissingCells } from "./missing.js";
import { likeliestValue, spellNumber, type SpelledNumber } from "./number.js";
import { shortDecimal } from "./short-decimal.js";
import { countDistinct, readCells, type Reading } from "./values.js";

export interface NumberReading extends Reading {
  /** What is written beside the numbers, such as `kg`, `$` or `$ (K, M, B)`, or `""`. */
  readonly unit: string;
  /** What a cell must be, for `trustedValues`. */
  readonly expected: string;
}

/** Too short to pass the limit on magnitude. */
const PLAIN = /^-?\d{1,30}(?:\.\d{1,30})?(?:[eE][+-]?\d\d?)?$/;
/** A bare 0.45 beside 45%, or 500 beside 5k, is on another scale. Beside other units it only leaves the unit out. */
const SCALING_UNIT = /^\p{Sc}?(?:%|‰|k|m|mn|b|bn)$/iu;

/** How many numbers have each unit, commonest first. */
function countUnits(numbers: readonly (SpelledNumber | undefined)[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const number of numbers) if (number) counts.set(number.unit, (counts.get(number.unit) ?? 0) + 1);
  return [...counts].sort((first, second) => second[1] - first[1]);
}

/** That of mixed magnitudes, or else the unit of more than half of the numbers, if any. */
function usualUnit(numbers: readonly (SpelledNumber | undefined)[]): string {
  const counts = countUnits(numbers);
  const total = counts.reduce((sum, [, count]) => sum + count, 0);
  const units = counts.map(([unit]) => unit);
  return unitOfMagnitudes(units, numbers) ?? counts.find(([, count]) => 2 * count > total)?.[0] ?? "";
}

/** Amounts in more units than this are more likely addresses or postcodes, and fewer different ones sizes or plans. */
const MIXED = { mostUnits: 8, leastValues: 20 };

/** The commonest unit, if the column is amounts in several, such as 3 kg and 500 g. Seats such as 12A are not. */
export function commonestOfUnits({ cells }: Column, missing: MissingCells): string | undefined {
  const filled = [...new Set(cells)].filter((cell) => !missing.inValues(cell));
  const numbers = filled.flatMap((cell) => spellNumber(cell) ?? []);
  const units = countUnits(numbers).map(([unit]) => unit);
  if (units.length < 2 || units.length > MIXED.mostUnits || 2 * numbers.length <= filled.length) return undefined;
  const values = numbers.map(likeliestValue);
  if (countDistinct(values, MIXED.leastValues) < MIXED.leastValues) return undefined;
  const areCodes =
    values.every(Number.isInteger) &&
    units.every((unit) => /^(?:[A-Z]{0,2}|[a-z])$/.test(unit)) &&
    !units.some((unit) => /^[KMGT]B$/.test(unit));
  return areCodes ? undefined : units[0];
}

function ambiguous(column: Column, row: number, number: SpelledNumber): InputError {
  return new InputError(
    "AMBIGUOUS_NUMBER",
    `${aboutCell(column, row)}, which could be ${number["."]} or ${number[","]}. ` +
      `Give --decimal "." for the first, or --decimal "," for the second.`,
  );
}

function absurd(column: Column, values: Float64Array): InputError | undefined {
  const row = values.findIndex((value) => Math.abs(value) > LIMITS.magnitude);
  if (row < 0) return undefined;
  return new InputError(
    "ABSURD_VALUE",
    `${aboutCell(column, row)}, which is not a finite number below ${LIMITS.magnitude}. ` +
      "Correct the cell, or name it with --missing if it stands for no value.",
  );
}

/** Most columns hold nothing but gaps and numbers such as -12.5, and are read several times as fast this way. */
function readPlainNumbers(column: Column, missing: MissingCells): NumberReading | undefined {
  const { decimal, likelyDecimal } = column.table.notation;
  if ((decimal ?? notationOf(column).decimal ?? likelyDecimal?.["."]) !== "." || missing.namesNumbers) return undefined;
  const values = new Float64Array(column.cells.length).fill(NaN);
  const count = fillPlain(values, column.cells, missing);
  return count < 0 ? undefined : { values, count, strays: [], unit: "", expected: "a number" };
}

/** Gives how many numbers there were, or −1 at a cell that is neither plain nor missing. */
function fillPlain(values: Float64Array, cells: readonly string[], missing: MissingCells): number {
  let count = 0;
  for (let row = 0; row < cells.length; row++) {
    const short = shortDecimal(cells[row]!);
    if (!Number.isNaN(short) || PLAIN.test(cells[row]!)) {
      values[row] = Number.isNaN(short) ? Number(cells[row]) : short;
      count++;
    } else if (!missing.inValues(cells[row]!)) return -1;
  }
  return count;
}

/** Reads a column with one decimal mark and one unit throughout. `knownUnit` is the unit seen in training. */
export function readNumbers(column: Column, missing: MissingCells, knownUnit?: string): NumberReading {
  const plain = knownUnit ? undefined : readPlainNumbers(column, missing);
  if (plain) return plain;

  const { decimal, likelyDecimal } = column.table.notation;
  const spelled = column.cells.map(spellNumber);
  const unit = knownUnit ?? usualUnit(spelled);
  const numbers = hasMagnitudes(unit) ? spelled.map((number) => number && writtenOut(number, unit)) : spelled;
  const mayBeBare = !SCALING_UNIT.test(unit);
  const fits = (number: SpelledNumber): boolean => number.unit === unit || (number.unit === "" && mayBeBare);
  const { isNamed } = missing;

  const evidence = new DecimalEvidence();
  numbers.forEach((number, row) => number && fits(number) && !isNamed(number) && evidence.add(spelled[row]!, row));
  const known = decimal ?? notationOf(column).decimal;
  const own = known === "unknown" && evidence.firstDoubtRow >= 0 ? undefined : evidence.mark(likelyDecimal);
  const mark = known === undefined || known === "unknown" ? own : known;

  const reading = readCells(column, (cell, row) => {
    const number = numbers[row];
    if (!number) return missing.inValues(cell) ? NaN : undefined;
    if (isNamed(number, mark)) return NaN;
    const value = mark ? number[mark] : likeliestValue(number);
    return fits(number) && !Number.isNaN(value) ? value : undefined;
  });
  const doubtful = evidence.firstDoubtRow;
  const stray = numbers[reading.strays[0] ?? -1];
  const withMark = stray && fits(stray) ? ` with ${quote(mark ?? ".")} as its decimal mark (see --decimal)` : "";
  return {
    ...reading,
    unit,
    expected: `a number${unit && ` in ${quote(unit)}`}${withMark}`,
    fault: mark ? absurd(column, reading.values) : ambiguous(column, doubtful, numbers[doubtful]!),
  };
}
