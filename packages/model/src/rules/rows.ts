import { type Feature, type Matrix, rowOf, takeRows } from "@shiftwise/core";
import type { Table } from "@shiftwise/table";
import { kindOf } from "./registry.js";
import type { BoundRule } from "./rule.js";

/** Encoded rows, with what rules read from the table beside them. */
export interface RuledRows {
  readonly x: Matrix<Float32Array>;
  /** Each rule's marks, under its label, and any exposure and weight. */
  readonly columns: Readonly<Record<string, Float64Array>>;
}

/** The predictor's inputs: the encoder's features, then one for each region that it is told of. */
export function withRegionFeatures(features: readonly Feature[], rules: readonly BoundRule[]): Feature[] {
  return [
    ...features,
    ...rules.flatMap(({ isInput, label }): Feature[] => (isInput ? [{ column: label, role: "category" }] : [])),
  ];
}

/** Adds what the rules read from a table to its encoded rows. */
export function ruledRows(table: Table, encoded: Matrix<Float32Array>, rules: readonly BoundRule[]): RuledRows {
  const columns: RuledRows["columns"] = Object.fromEntries(
    rules.flatMap((rule) => {
      const marks = kindOf(rule).marks?.(rule, table);
      return marks ? [[rule.label, marks]] : [];
    }),
  );
  const regions = rules.flatMap(({ isInput, label }) => (isInput ? [columns[label]!] : []));
  if (regions.length === 0) return { x: encoded, columns };
  const cols = encoded.cols + regions.length;
  // The mark is as large as all other inputs together. Under the prior, a smaller one would cost more to use than they do.
  const height = Math.sqrt(encoded.cols);
  const data = new Float32Array(encoded.rows * cols);
  for (let row = 0; row < encoded.rows; row++) {
    data.set(rowOf(encoded, row), row * cols);
    regions.forEach((inside, at) => (data[row * cols + encoded.cols + at] = height * inside[row]!));
  }
  return { x: { rows: encoded.rows, cols, data }, columns };
}

/** A copy of the given rows, which may repeat. */
export function pickRuled({ x, columns }: RuledRows, rows: ArrayLike<number>): RuledRows {
  const picked = Object.entries(columns).map(([name, marks]): [string, Float64Array] => [
    name,
    Float64Array.from(rows, (row) => marks[row]!),
  ]);
  return { x: takeRows(x, rows), columns: Object.fromEntries(picked) };
}
