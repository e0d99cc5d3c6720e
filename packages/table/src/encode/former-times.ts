// A model of format 1 learned times as their file stores them, and must go on getting them so.
import { nameIndex, notationOf } from "../table/columns.js";
import { pack, unpack } from "../table/packed-text.js";
import type { StoredTime, Table } from "../table/table.js";

const DAY_MS = 86_400_000;

function asStored(cell: string, stored: StoredTime, type: string): string | number {
  if (stored.as === "days") {
    const days = /^\d{4}-/.test(cell) && type === "number" ? Date.parse(cell) / DAY_MS : NaN;
    return Number.isNaN(days) ? cell : days - stored.epoch;
  }
  const seconds = cell === "" ? NaN : Number(cell.replace(",", "."));
  if (Number.isNaN(seconds)) return cell;
  if (stored.as === "ticks") return Math.round(seconds * stored.perSecond);
  return type === "date" ? (new Date(stored.epoch * DAY_MS + Math.round(seconds * 1000)).toJSON() ?? cell) : cell;
}

/** The table with the stored form of the times in the columns that such a model reads, each as its `type`. */
export function withFormerTimes(table: Table, read: readonly { name: string; type: string }[]): Table {
  const indexOf = nameIndex(table.columns);
  const [cells, columns] = [[...table.cells], new Map(Object.entries(table.notation.columns ?? {}))];
  const mark = table.notation.decimal ?? ".";
  for (const { name, type } of read) {
    const place = indexOf(name);
    if (place === undefined) continue;
    const { stored, ...rest } = notationOf({ table, name: table.columns[place]! });
    if (!stored) continue;
    const values = unpack(table.cells[place]!).map((cell) => asStored(cell, stored, type));
    cells[place] = pack(values.map((value) => (typeof value === "number" ? String(value).replace(".", mark) : value)));
    columns.set(table.columns[place]!, { ...rest, decimal: "." });
  }
  return { ...table, cells, notation: { ...table.notation, columns: Object.fromEntries(columns) } };
}
