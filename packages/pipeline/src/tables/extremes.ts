import type { Warning } from "@shiftwise/core";
import { placeOf, type Table, textColumn } from "@shiftwise/datasets";

const LEAST_ROWS = 20;
const SAMPLED_ROWS = 10_000;
/** The middle 96% of a normal column spans 4 standard deviations. Below this, a few cells have set the scale. */
const LEAST_SPAN = 0.6;

/** A warning if a few extreme cells squeeze the rest of a column together, as a code such as 9999 for "unknown" does. */
export function extremeValues(table: Table, column: string, values: Float64Array): Warning[] {
  if (values.length < LEAST_ROWS) return [];
  const stride = Math.ceil(values.length / SAMPLED_ROWS);
  const sorted = values.filter((_, row) => row % stride === 0).sort();
  const trimmed = Math.ceil(0.02 * sorted.length);
  const span = sorted.at(-1 - trimmed)! - sorted[trimmed]!;
  const mean = values.reduce((sum, value) => sum + value / values.length, 0);
  const deviation = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2 / values.length, 0));
  // A column that is nearly always one value, such as a rare flag, has no middle to squeeze.
  if (span === 0 || span >= LEAST_SPAN * deviation) return [];
  const row = values.reduce(
    (worst, value, at) => (Math.abs(value - mean) > Math.abs(values[worst]! - mean) ? at : worst),
    0,
  );
  const message =
    `${table.name}, ${placeOf(table, row)}: column "${column}" has "${textColumn(table, column)[row]}", so far from the ` +
    "other values that the model can hardly tell those apart. Correct it, name it with --missing if it stands for no " +
    "value, or use the column's logarithm.";
  return [{ code: "EXTREME_VALUE", message }];
}
