import { InputError } from "@shiftwise/core";
import { quote } from "./messages.js";
import { matchName, missingColumn } from "./columns.js";
import { COLUMN_TYPES, type ColumnTypes, type Table } from "./table.js";

export function checkTypeNames(types: ColumnTypes = {}): void {
  const given: unknown = types;
  if (typeof given !== "object" || given === null || Array.isArray(given))
    throw new InputError("BAD_OPTION", 'types must be an object, such as { zip: "category" }.');
  for (const [name, type] of Object.entries(types))
    if (!COLUMN_TYPES.includes(type))
      throw new InputError(
        "BAD_OPTION",
        `--type gives ${quote(name)} the type ${quote(String(type))}. Give one of ${COLUMN_TYPES.join(", ")}.`,
      );
}

/** The given types under the columns' own names. Those of columns that are not among them are left out. */
export function typesAmong(columns: readonly string[], types: ColumnTypes = {}): ColumnTypes {
  const found = Object.entries(types).flatMap(([name, type]) => {
    const own = matchName(columns, name);
    return own === undefined ? [] : [[own, type] as const];
  });
  return Object.fromEntries(found);
}

type Others = readonly (Pick<Table, "columns"> | undefined)[];

/** Refuses a name that was given a type, and is a column neither of the table nor of the job's `others`. */
export function checkTypedColumns(table: Table, others: Others = [], names = table.notation.unusedTypes ?? []): void {
  for (const name of names)
    if ([table, ...others].every((each) => matchName(each?.columns ?? [], name) === undefined))
      throw missingColumn(table, name, "named by --type");
}

/**
 * The table with these types for its columns, beside any that it was read with. A name that it lacks is an error, unless
 * one of the job's `others` has it.
 */
export function withTypes(table: Table, types: ColumnTypes = {}, others: Others = []): Table {
  checkTypeNames(types);
  checkTypedColumns(table, others, [...(table.notation.unusedTypes ?? []), ...Object.keys(types)]);
  const all = { ...table.notation.types, ...typesAmong(table.columns, types) };
  return { ...table, notation: { ...table.notation, types: all, unusedTypes: [] } };
}
