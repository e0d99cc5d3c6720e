import type { Column } from "../table/columns.js";
import { categoryKey } from "./same-category.js";

/** One of a column's different values. */
export interface Level {
  readonly key: string;
  /** The first spelling seen. */
  readonly text: string;
  readonly firstRow: number;
  count: number;
}

/** The different values, in the order in which they first appear. `keyOf` gives `undefined` for a missing cell. */
export function tally(column: Column, keyOf: (cell: string, row: number) => string | undefined): Level[] {
  const levels = new Map<string, Level>();
  column.cells.forEach((text, row) => {
    const key = keyOf(text, row);
    if (key === undefined) return;
    const level = levels.get(key);
    if (level) level.count++;
    else levels.set(key, { key, text, firstRow: row, count: 1 });
  });
  return [...levels.values()];
}

export function tallyText(column: Column, isMissing: (cell: string) => boolean): Level[] {
  return tally(
    column,
    remembering((cell) => (isMissing(cell) ? undefined : categoryKey(cell))),
  );
}

const MOST_REMEMBERED = 10_000;

/** Categories repeat, so each spelling is worked out once. */
export function remembering<Value, Cell = string>(read: (cell: Cell) => Value): (cell: Cell) => Value {
  const known = new Map<Cell, Value>();
  return (cell) => {
    const value = known.has(cell) ? (known.get(cell) as Value) : read(cell);
    if (known.size < MOST_REMEMBERED) known.set(cell, value);
    return value;
  };
}

export function totalCount(levels: readonly Level[]): number {
  return levels.reduce((total, { count }) => total + count, 0);
}

const FEWEST_IDENTIFIERS = 20;

/** Whether values repeat so seldom that they are names, identifiers or free text. */
export function seldomRepeat(levels: readonly Level[]): boolean {
  return levels.length >= FEWEST_IDENTIFIERS && 2 * levels.length > totalCount(levels);
}
