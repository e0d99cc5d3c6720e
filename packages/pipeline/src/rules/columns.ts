import { type Feature, type Matrix, rowOf } from "@shiftwise/core";
import { groupCells, matchCells, matchName, type Table } from "@shiftwise/datasets";
import { type Condition, MAX_GROUPS } from "@shiftwise/domain-losses";
import type { BoundRule } from "./bind.js";

/** Encoded rows, with what rules read from the table beside them. */
export interface RuledRows {
  readonly x: Matrix<Float32Array>;
  /** Under each rule's label: the row's group for `parity`, and whether the row is in the region for `when`. */
  readonly columns: Readonly<Record<string, Float64Array>>;
}

const has = (table: Table, column: string): boolean => matchName(table.columns, column) !== undefined;

/** `[rows]`, 0 or 1. Worked out here, in float64 and on the cells as written, so that no limit is blurred. */
export function rowsInRegion(table: Table, conditions: readonly Condition[]): Float64Array {
  const inside = new Float64Array(table.rows).fill(1);
  for (const { column, ...condition } of conditions) {
    if (!has(table, column)) return inside.fill(0);
    matchCells(table, column, condition).forEach((matches, row) => (inside[row]! *= matches || 0));
  }
  return inside;
}

/** The network's inputs: the encoder's features, then one for each region that it is told of. */
export function withRegionFeatures(features: readonly Feature[], rules: readonly BoundRule[]): Feature[] {
  return [
    ...features,
    ...rules.flatMap(({ isInput, label }): Feature[] => (isInput ? [{ column: label, role: "category" }] : [])),
  ];
}

/** Adds what the rules read from a table to its encoded rows. */
export function ruledRows(table: Table, encoded: Matrix<Float32Array>, rules: readonly BoundRule[]): RuledRows {
  const columns = ruleColumns(table, rules);
  const regions = rules.flatMap(({ isInput, label }) => (isInput ? [columns[label]!] : []));
  if (regions.length === 0) return { x: encoded, columns };
  const cols = encoded.cols + regions.length;
  // It must be heard among many inputs, or the prior makes it cheaper to bend the response to those.
  const height = Math.sqrt(encoded.cols);
  const data = new Float32Array(encoded.rows * cols);
  for (let row = 0; row < encoded.rows; row++) {
    data.set(rowOf(encoded, row), row * cols);
    regions.forEach((inside, at) => (data[row * cols + encoded.cols + at] = height * inside[row]!));
  }
  return { x: { rows: encoded.rows, cols, data }, columns };
}

/** A table may lack a group column, and its rows are then in no group. */
function ruleColumns(table: Table, rules: readonly BoundRule[]): RuledRows["columns"] {
  const entries = rules.flatMap(({ kind, label, columns: [column], conditions }): [string, Float64Array][] => {
    if (conditions) return [[label, rowsInRegion(table, conditions)]];
    if (kind !== "parity") return [];
    if (!has(table, column!)) return [[label, new Float64Array(table.rows).fill(NaN)]];
    return [[label, groupCells(table, column!).ids.map((id) => (id < MAX_GROUPS ? id : NaN))]];
  });
  return Object.fromEntries(entries);
}
