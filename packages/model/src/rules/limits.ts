import { limitsPrediction } from "./registry.js";
import type { RuledRows } from "./rows.js";
import { type BoundRule, isSoftened } from "./rule.js";

/** True of a limit on all rows that the user did not soften. It is kept by cutting predictions off. */
export const isFirmBound = (rule: BoundRule): boolean =>
  limitsPrediction(rule) && !rule.conditions && !isSoftened(rule);

/** Cuts amounts off at the firm bounds, and intervals too where no label crossed them. */
export function clipAmounts(
  rules: readonly BoundRule[],
  amounts: Record<"prediction" | "lower" | "upper", Float64Array>,
): void {
  const firm = rules.filter(isFirmBound);
  // Bounds that contradict each other leave nothing to cut off at.
  if (firm.some(({ min = -Infinity }) => firm.some(({ max = Infinity }) => min > max))) return;
  for (const { min = -Infinity, max = Infinity, limitsLabels } of firm) {
    const { prediction, lower, upper } = amounts;
    for (const values of limitsLabels ? [prediction, lower, upper] : [prediction])
      values.forEach((value, row) => (values[row] = Math.min(max, Math.max(min, value))));
    prediction.forEach((value, row) => {
      lower[row] = Math.min(lower[row]!, value);
      upper[row] = Math.max(upper[row]!, value);
    });
  }
}

/** The largest share by which a row's probabilities may be blended towards the `rates` without crossing a rule's limit. */
export function blendingRoom(
  rules: readonly BoundRule[],
  columns: RuledRows["columns"],
  { shares, rates }: { readonly shares: ArrayLike<number>; readonly rates: readonly number[] },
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
