import { InputError } from "@shiftwise/core";
import { findColumn, placeOf, readAmounts, type Table, textColumn } from "@shiftwise/table";
import type { RuledRows } from "../rules/rows.js";

/** The columns that are neither inputs nor the label. */
export interface Roles {
  /** The prediction is in proportion to it. `mean` is the training rows'. */
  readonly exposure?: { readonly column: string; readonly mean: number };
  /** How much each row counts. */
  readonly weight?: string;
}

/** Their keys among a row's `columns`. No rule has such a label. */
export const [EXPOSURE, WEIGHT] = ["(exposure)", "(weight)"];

/** Each row's exposure or weight. An exposure is above 0, and a weight 0 or more. */
export function readRole(table: Table, name: string, role: keyof Roles): Float64Array {
  const column = findColumn(table, name, `the ${role}`);
  const values = readAmounts(table, column);
  const bad = values.findIndex((value) => !(value > 0 || (value === 0 && role === "weight")));
  if (bad < 0) return values;
  const cell = textColumn(table, column)[bad];
  throw new InputError(
    role === "weight" ? "BAD_WEIGHTS" : "BAD_EXPOSURE",
    `${table.name}, ${placeOf(table, bad)}: the ${role} "${column}" is ${cell ? `"${cell}"` : "blank"}. ` +
      `Give a number ${role === "weight" ? "of 0 or more" : "above 0"}, or leave the row out.`,
  );
}

/** The rows with their exposure, as a multiple of the training rows' mean. */
export function withExposure<Rows extends RuledRows>(rows: Rows, table: Table, { exposure }: Roles = {}): Rows {
  if (!exposure) return rows;
  const multiples = readRole(table, exposure.column, "exposure").map((value) => value / exposure.mean);
  return { ...rows, columns: { ...rows.columns, [EXPOSURE]: multiples } };
}
