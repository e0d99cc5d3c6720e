import { type Matrix, rowOf } from "@shiftwise/core";
import { clampChances, type Limits } from "./clamp-chances.js";
import { limitsPrediction } from "./registry.js";
import type { RuledRows } from "./rows.js";
import { type BoundRule, isSoftened } from "./rule.js";

export const isExactLimit = (rule: BoundRule): boolean => limitsPrediction(rule) && rule.isExact === true;

/** What the rules allow each output to be, if they all apply. */
export function limitsOf(rules: readonly BoundRule[], width: number): Limits {
  const [least, most] = width > 1 ? [0, 1] : [-Infinity, Infinity];
  const limits = { min: new Float64Array(width).fill(least), max: new Float64Array(width).fill(most) };
  for (const { output = 0, min = least, max = most } of rules) {
    limits.min[output] = Math.max(limits.min[output]!, min);
    limits.max[output] = Math.min(limits.max[output]!, max);
  }
  return limits;
}

/** The exact limits on one row, if it has any. */
export function limitsAt(
  rules: readonly BoundRule[],
  columns: RuledRows["columns"],
  row: number,
  width: number,
): Limits | undefined {
  const own = rules.filter((rule) => isExactLimit(rule) && (columns[rule.label]?.[row] ?? 1) === 1);
  return own.length > 0 ? limitsOf(own, width) : undefined;
}

/** Clamps `[rows, width]` means or chances to the exact limits of each row, in place. */
export function clampToLimits<Means extends Matrix<Float64Array>>(
  rules: readonly BoundRule[],
  columns: RuledRows["columns"],
  means: Means,
): Means {
  const exact = rules.filter(isExactLimit);
  for (let row = 0; row < means.rows && exact.length > 0; row++) {
    const limits = limitsAt(exact, columns, row, means.cols);
    if (!limits) continue;
    if (means.cols > 1) clampChances(rowOf(means, row), limits);
    else means.data[row] = Math.min(limits.max[0]!, Math.max(limits.min[0]!, means.data[row]!));
  }
  return means;
}

/** True of a limit on all rows that the user did not soften. It clamps an amount, in a file of any version. */
export const isFirmBound = (rule: BoundRule): boolean =>
  limitsPrediction(rule) && !rule.conditions && !isSoftened(rule);

export interface Quantile {
  readonly level: number;
  readonly values: Float64Array;
}

/**
 * Keeps amounts within their limits. Quantiles move with their mean, are then mended row by row, and end at a bound that no
 * label crossed.
 */
export function clampAmounts(
  rules: readonly BoundRule[],
  columns: RuledRows["columns"],
  prediction: Float64Array,
  quantiles: readonly Quantile[],
  mend: (row: number) => void,
): void {
  const free = prediction.slice();
  clampToLimits(rules, columns, { rows: prediction.length, cols: 1, data: prediction });
  const moves = prediction.map((mean, row) => mean - free[row]!);
  const all = rules.filter(isFirmBound);
  // Bounds that contradict each other leave nothing to clamp to.
  const firm = all.some(({ min = -Infinity }) => all.some(({ max = Infinity }) => min > max)) ? [] : all;
  moves.forEach((move, row) => {
    for (const { values } of quantiles) values[row]! += move;
    mend(row);
    for (const { min = -Infinity, max = Infinity, limitsLabels } of firm) {
      const clamp = (value: number): number => Math.min(max, Math.max(min, value));
      prediction[row] = clamp(prediction[row]!);
      // Where labels do cross the bound, only the quantiles that have left the mean behind are taken back to it.
      for (const { level, values } of quantiles)
        values[row] = limitsLabels
          ? clamp(values[row]!)
          : level < 0.5
            ? Math.min(max, values[row]!)
            : Math.max(min, values[row]!);
    }
  });
}

/** The largest share by which a row's probabilities may be blended towards the `rates` without crossing a soft limit. */
export function blendingRoom(
  rules: readonly BoundRule[],
  columns: RuledRows["columns"],
  { shares, rates }: { readonly shares: ArrayLike<number>; readonly rates: ArrayLike<number> },
  row: number,
): number {
  let room = 1;
  for (const { output, min = 0, max = 1, label } of rules) {
    const [chance, rate] = [shares[output!]!, rates[output!]!];
    const limit = Math.min(max, Math.max(min, rate));
    if (limit === rate || columns[label]?.[row] === 0) continue;
    const inside = (chance - limit) * (limit - rate) > 0;
    // Just short of the limit, which rounding could otherwise cross.
    room = Math.min(room, inside ? (0.999 * (chance - limit)) / (chance - rate) : 0);
  }
  return room;
}
