import { InputError, rowOf } from "@shiftwise/core";
import { upTo } from "@shiftwise/core/statistics";
import { findColumn, formatCsv, formatJsonLines, type Table, textColumn } from "@shiftwise/datasets";
import type { Predictions, Suggestions } from "@shiftwise/model";
import type { Explanations } from "@shiftwise/model/explain";
import { type Cell, outputColumns } from "@shiftwise/model/parts";
import { rounded } from "./rounded.js";

type Cells = (row: number) => Cell;

/** Amounts keep all their digits, since a label may have a large offset. */
function columnsOf(predictions: Predictions): [string, Cells][] {
  const short = (cell: Cell): Cell => (typeof cell === "number" ? rounded(cell) : cell);
  return outputColumns(predictions).map(({ name, at, isExact }) => [name, isExact ? at : (row) => short(at(row))]);
}

/** The columns in `keep` are copied from `table`, and come first. */
interface Copied {
  readonly table: Table;
  readonly keep: readonly string[];
  /** Adds each row's `count` largest reasons, last. */
  readonly reasons?: { readonly explained: Explanations; readonly count: number };
}

function reasonColumns({
  explained: { names, values, class: classes },
  count,
}: NonNullable<Copied["reasons"]>): [string, Cells][] {
  const ranked = upTo(values.rows).map((row) => {
    const own = rowOf(values, row);
    return upTo(names.length).sort((first, second) => Math.abs(own[second]!) - Math.abs(own[first]!));
  });
  const reasons = upTo(Math.min(count, names.length)).flatMap((rank): [string, Cells][] => [
    [`reason_${rank + 1}`, (row) => names[ranked[row]![rank]!]!],
    [`effect_${rank + 1}`, (row) => rounded(rowOf(values, row)[ranked[row]![rank]!]!)],
  ]);
  return classes ? [...reasons, ["effects_on", (row) => classes[row]!]] : reasons;
}

function rowsOf<Value>(count: number, columns: readonly Cells[], written: (cell: Cell) => Value): Value[][] {
  const rows: Value[][] = [];
  for (let row = 0; row < count; row++) {
    const cells = new Array<Value>(columns.length);
    for (let at = 0; at < columns.length; at++) cells[at] = written(columns[at]!(row));
    rows.push(cells);
  }
  return rows;
}

function tabulate<Value>(
  predictions: Predictions,
  copy: Copied | undefined,
  written: (cell: Cell) => Value,
): { names: string[]; rows: Value[][] } {
  const own = [...columnsOf(predictions), ...(copy?.reasons ? reasonColumns(copy.reasons) : [])];
  const names = new Set(copy?.keep.map((name) => findColumn(copy.table, name, "named by --keep")));
  const kept = [...names].map((name): [string, Cells] => {
    if (own.some(([taken]) => taken === name))
      throw new InputError(
        "NAME_TAKEN",
        `The predictions have a column "${name}" too. Rename it in ${copy!.table.name}.`,
      );
    const cells = textColumn(copy!.table, name);
    return [name, (row) => cells[row]!];
  });
  const columns = [...kept, ...own];
  return {
    names: columns.map(([name]) => name),
    rows: rowsOf(
      predictions.unfamiliar.length,
      columns.map(([, cells]) => cells),
      written,
    ),
  };
}

/** One row per input row, in order. Without `header`, the text goes on from that of earlier rows. */
export function predictionsToCsv(predictions: Predictions, copy?: Copied, { header = true } = {}): string {
  const { names, rows } = tabulate(predictions, copy, (cell) =>
    typeof cell === "object" ? JSON.stringify(cell) : cell,
  );
  return formatCsv(names, rows, { header });
}

/** One object per input row, in order, with the columns of the CSV. */
export function predictionsToJsonLines(predictions: Predictions, copy?: Copied): string {
  const { names, rows } = tabulate(predictions, copy, (cell) => cell);
  return formatJsonLines(names, rows);
}

export const FORMATS = { csv: predictionsToCsv, jsonLines: predictionsToJsonLines };

/** `base`, each column's value, `output` and any `class`. An input with one of those names gets the prefix `input_`. */
export function explanationsToCsv(
  { names, values, base, output, class: classes }: Explanations,
  { header = true } = {},
): string {
  const after = ["output", ...(classes ? ["class"] : [])];
  const lines = Array.from(base, (own, row) => [
    own,
    ...rowOf(values, row),
    output[row]!,
    ...(classes ? [classes[row]!] : []),
  ]);
  return formatCsv(["base", ...apartFrom(["base", ...after], names, "input_"), ...after], lines, { header });
}

/** The names, with a prefix before those that are `taken`. */
function apartFrom(taken: readonly string[], names: readonly string[], prefix: string): string[] {
  const unused = (name: string): string => (names.includes(name) ? unused(prefix + name) : name);
  return names.map((name) => (taken.includes(name) ? unused(prefix + name) : name));
}

/** `row`, from 1, and `score`, then the pool's own columns. One of theirs with either name gets the prefix `pool_`. */
export function suggestionsToCsv({ rows, scores }: Suggestions, pool: Table): string {
  const own = ["row", "score"];
  const cells = pool.columns.map((name) => textColumn(pool, name));
  const lines = rows.map((row, at) => [row + 1, rounded(scores[at]!), ...cells.map((column) => column[row]!)]);
  return formatCsv([...own, ...apartFrom(own, pool.columns, "pool_")], lines);
}
