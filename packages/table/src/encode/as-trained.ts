import { mergeMissing } from "../cells/missing.js";
import { nameIndex, notationOf } from "../table/columns.js";
import type { ColumnNotation, Table } from "../table/table.js";
import { withFormerTimes } from "./former-times.js";
import type { ColumnSpec, EncoderSpec } from "./spec.js";

function settledBy(spec: ColumnSpec): ColumnNotation {
  if (spec.type === "category") return { categories: spec.categories, naIsCode: spec.naIsCode ?? false };
  return spec.type === "presence" || spec.type === "text" ? {} : { trained: spec, isCodes: false };
}

export const withTimesOf = (spec: EncoderSpec, table: Table): Table =>
  spec.readsTimes ? table : withFormerTimes(table, spec.columns);

/** The table with what training settled: the spellings of a missing cell, and how each input is read. */
export function asTrained(spec: EncoderSpec, read: Table): Table {
  const table = withTimesOf(spec, read);
  const indexOf = nameIndex(table.columns);
  const settled = spec.columns.flatMap((column) => {
    const name = table.columns[indexOf(column.name) ?? -1];
    return name === undefined ? [] : [[name, { ...notationOf({ table, name }), ...settledBy(column) }] as const];
  });
  const columns = { ...table.notation.columns, ...Object.fromEntries(settled) };
  const missing = mergeMissing(spec.missing, table.notation.missing);
  return { ...table, notation: { ...table.notation, missing, columns } };
}
