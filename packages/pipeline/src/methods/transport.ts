import { deriveKey, InputError, type Key, type Matrix } from "@shiftwise/core";
import { moments, upTo } from "@shiftwise/core/statistics";
import type { TableEncoder } from "@shiftwise/datasets";
import { type BoundRule, ignoredBy, isMissing, type RuledRows } from "@shiftwise/model/parts";
import { fitTransport, transportRows } from "@shiftwise/shift/shallow";
import { LEAST_ROWS } from "../data/folds.js";
import { type LabelledRows, sampleRows, type TableData } from "../data/rows.js";
import type { PreparedTable } from "../tables/prepare.js";
import type { Method } from "./method.js";

/** A plan is solved between samples of this many rows. */
export const PLANNED_ROWS = 1000;

export function checkTarget({ target }: PreparedTable, method: string): void {
  if (target!.rows >= LEAST_ROWS) return;
  throw new InputError(
    "BAD_METHOD",
    `The method "${method}" matches the source to the target's rows, and ${target!.name} has only ${target!.rows}. Give ${LEAST_ROWS} or more.`,
  );
}

/** Yes-and-no columns are encoded as numbers, but have no value between the two to be moved to. */
const flagsOf = ({ columns }: TableEncoder): string[] =>
  columns.flatMap(({ name, type }) => (type === "boolean" ? [name] : []));

function checkMovable(prepared: PreparedTable, method: string): void {
  checkTarget(prepared, method);
  const fixed = new Set([...ignoredBy(prepared.rules), ...flagsOf(prepared.encoder)]);
  if (prepared.encoder.features.some(({ column, role }) => role === "value" && !fixed.has(column))) return;
  throw new InputError(
    "BAD_METHOD",
    `The method "${method}" moves numbers, and ${prepared.source.table.name} has no input that holds any. Use another, such as importance.`,
  );
}

/** The features that distances are measured in. An ignored column must not decide where a row goes. */
export function comparedIn({ features }: TableData, rules: readonly BoundRule[]): number[] {
  const unused = new Set([...ignoredBy(rules), ...rules.map(({ label }) => label)]);
  return features.flatMap(({ column }, at) => (unused.has(column) ? [] : [at]));
}

export function takeColumns({ rows, cols, data }: Matrix, some: readonly number[]): Matrix<Float32Array> {
  const taken = new Float32Array(rows * some.length);
  for (let row = 0, at = 0; row < rows; row++) for (const col of some) taken[at++] = data[row * cols + col]!;
  return { rows, cols: some.length, data: taken };
}

export const planned = (rows: RuledRows, used: readonly number[], key: Key): { x: Matrix } => ({
  x: takeColumns(sampleRows(rows, PLANNED_ROWS, key).x, used),
});

/**
 * The source with its numbers moved onto the target's by an entropic plan (Courty et al., 2016). Categories, `flags` and gaps
 * count in the distances, and stay as they are. The plan reads no labels, so a row that is held out later has not given
 * its own away, as it would have under a class penalty.
 */
export function transported(
  data: TableData,
  rules: readonly BoundRule[],
  key: Key,
  flags: readonly string[] = [],
): LabelledRows {
  const { source, features } = data;
  const target = data.target!;
  const used = comparedIn(data, rules);
  const task = {
    source: planned(source, used, deriveKey(key, "source")),
    target: planned(target, used, deriveKey(key, "target")),
  };
  const moved = transportRows(fitTransport(task, { plan: "entropic" }), takeColumns(source.x, used));
  const x = { ...source.x, data: source.x.data.slice() };
  used.forEach((feature, col) => {
    if (features[feature]!.role !== "value" || flags.includes(features[feature]!.column)) return;
    const filled = (side: Matrix): number[] =>
      upTo(side.rows).filter((row) => !isMissing(side, features, row, feature));
    const [rows, others] = [filled(source.x), filled(target.x)];
    if (others.length === 0) return;
    // A row moves to a mean of target rows, which narrows the column. So it gets the target's spread back.
    const values = Float64Array.from(rows, (row) => moved.data[row * moved.cols + col]!);
    const from = moments(values);
    const to = moments(Float64Array.from(others, (row) => target.x.data[row * x.cols + feature]!));
    const gain = from.sd > 0 ? to.sd / from.sd : 0;
    rows.forEach((row, at) => (x.data[row * x.cols + feature] = to.mean + gain * (values[at]! - from.mean)));
  });
  return { ...source, x };
}

/** Moves the source's rows onto the target's, as if the same cases were measured in another way. */
export const optimalTransport: Method = {
  needs: ["target"],
  aligns: true,
  check: checkMovable,
  adapt({ encoded, setup, budget }) {
    const source = transported(encoded.data, setup.rules, deriveKey(budget.key, "transport"), flagsOf(encoded.encoder));
    return { encoded: { ...encoded, data: { ...encoded.data, source } }, undoes: "measurement" };
  },
};
