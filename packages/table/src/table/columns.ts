import { InputError } from "@shiftwise/core";
import { closest } from "fastest-levenshtein";
import { quote, quoteList } from "./messages.js";
import { fold } from "./spelling.js";
import { unpack } from "./packed-text.js";
import { type ColumnNotation, type ColumnType, placeOf, type Table } from "./table.js";

/** One column, unpacked for reading. */
export interface Column {
  readonly table: Table;
  readonly name: string;
  readonly cells: readonly string[];
}

const COLUMNS_LISTED = 30;
const LETTERS_COMPARED = 100;

/** Indexes the names once. The function gives a name's place among them: an exact match, or the only loose one. */
export function nameIndex(names: readonly string[]): (name: string) => number | undefined {
  const exact = new Map(names.map((name, index) => [name, index]));
  const loose = new Map<string, number | undefined>();
  names.map(fold).forEach((folded, index) => loose.set(folded, loose.has(folded) ? undefined : index));
  return (name) => exact.get(name) ?? exact.get(name.trim()) ?? loose.get(fold(name));
}

/** The entry of `names` that equals `name`, or else the only one that does when case and stray spaces are ignored. */
export function matchName(names: readonly string[], name: string): string | undefined {
  return names.includes(name) ? name : names[nameIndex(names)(name) ?? -1];
}

export function missingColumn(table: Table, name: string, purpose?: string): InputError {
  const compared = (text: string): string => fold(text).slice(0, LETTERS_COMPARED);
  const candidates = table.columns.map(compared);
  const nearest = table.columns[candidates.indexOf(closest(compared(name), candidates))] ?? "";
  const mend = table.columns.length === 1 ? "the separator (--delimiter)" : "the header";
  return new InputError(
    "MISSING_COLUMN",
    `${table.name} has no column ${quote(name)}${purpose ? ` (${purpose})` : ""}. The nearest is ${quote(nearest)}. ` +
      `Check the name and ${mend}. Its columns are ${quoteList(table.columns, COLUMNS_LISTED)}.`,
  );
}

/** The header's own spelling of `name`. `purpose`, such as "the label", goes into the error in brackets. */
export function findColumn(table: Table, name: string, purpose?: string): string {
  const found = matchName(table.columns, name);
  if (found === undefined) throw missingColumn(table, name, purpose);
  return found;
}

/** A column's cells as written, without the spaces around them. */
export function textColumn(table: Table, name: string): string[] {
  return unpack(table.cells[table.columns.indexOf(findColumn(table, name))]!);
}

export function columnAt(table: Table, index: number): Column {
  return { table, name: table.columns[index]!, cells: unpack(table.cells[index]!) };
}

export function columnNamed(table: Table, name: string, purpose?: string): Column {
  return columnAt(table, table.columns.indexOf(findColumn(table, name, purpose)));
}

export function notationOf({ table, name }: Pick<Column, "table" | "name">): ColumnNotation {
  const { columns = {} } = table.notation;
  return Object.hasOwn(columns, name) ? columns[name]! : {};
}

/** The column as if its table had settled this about it. */
export function withNotation(column: Column, settled: ColumnNotation): Column {
  const { table, name } = column;
  const columns = { [name]: { ...notationOf(column), ...settled } };
  return { ...column, table: { ...table, notation: { ...table.notation, columns } } };
}

export function givenType({ table, name }: Pick<Column, "table" | "name">): ColumnType | undefined {
  const { types = {} } = table.notation;
  return Object.hasOwn(types, name) ? types[name] : undefined;
}

/** The start of a message about a whole column. */
export function aboutColumn({ table, name }: Column): string {
  return `${table.name}: column ${quote(name)}`;
}

/** The start of a message about one cell. */
export function aboutCell({ table, name, cells }: Column, row: number): string {
  return `${table.name}, ${placeOf(table, row)}: column ${quote(name)} has ${quote(cells[row]!)}`;
}
