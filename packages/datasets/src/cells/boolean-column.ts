import { valueKey } from "../spelling.js";
import type { Column } from "../table/columns.js";
import type { MissingCells } from "./missing.js";
import { readCells, type Reading } from "./values.js";

/** Each pair is false, then true. */
type Pair = readonly [string, string];

const WORDS: readonly Pair[] = [
  ["false", "true"],
  ["no", "yes"],
];
const LETTERS: readonly Pair[] = [
  ["f", "t"],
  ["n", "y"],
];
const DIGITS: readonly Pair[] = [
  ["0", "1"],
  ["0.0", "1.0"],
];

const valuesOf = (pairs: readonly Pair[]): Map<string, number> =>
  new Map(pairs.flatMap((pair) => pair.map((word, value) => [word, value] as const)));

/** Whether every cell is a word for true or false. Letters count only within their pair: N and T may be anything. */
export function holdsBooleans(column: Pick<Column, "cells">, missing: MissingCells): boolean {
  return [[...WORDS, ...DIGITS], ...LETTERS.map((pair) => [pair])]
    .map(valuesOf)
    .some((known) => column.cells.every((cell) => known.has(valueKey(cell)) || missing.inValues(cell)));
}

export function readBooleans(column: Column, missing: MissingCells): Reading {
  const known = valuesOf([...WORDS, ...LETTERS, ...DIGITS]);
  return readCells(column, (cell) => (missing.inValues(cell) ? NaN : known.get(valueKey(cell))));
}
