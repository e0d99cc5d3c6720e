import type { Warning } from "@shiftwise/core";
import { upTo } from "@shiftwise/core/statistics";
import { type BoundRule, directionOf, limitsPrediction, type RuledRows } from "@shiftwise/model/parts";

export interface Conflicts {
  /** Tightening these against each other would only drown the labels. */
  readonly rules: ReadonlySet<BoundRule>;
  readonly warnings: readonly Warning[];
}

/** Contradictions with a soft rule in them, which is then not tightened. Training reports the subtler ones. */
export function findConflicts(
  rules: readonly BoundRule[],
  classes: number,
  data: readonly (RuledRows | undefined)[],
): Conflicts {
  const pairs = rules.flatMap((first, at) =>
    rules
      .slice(at + 1)
      .flatMap((second) => (contradict(first, second, classes, data) ? [[first, second] as const] : [])),
  );
  return {
    rules: new Set(pairs.flat()),
    warnings: pairs.map(([first, second]) => ({
      code: "RULES_CONFLICT",
      message: `"${first.label}" and "${second.label}" contradict each other, so a softened one is not enforced fully. Remove or narrow one.`,
    })),
  };
}

function contradict(
  first: BoundRule,
  second: BoundRule,
  classes: number,
  data: readonly (RuledRows | undefined)[],
): boolean {
  const sameOutput = first.output === second.output;
  const sameWay = directionOf(first) === directionOf(second);
  // Of two classes, what raises one lowers the other.
  if (directionOf(first) * directionOf(second) !== 0 && String(first.order) === String(second.order))
    return first.columns[0] === second.columns[0] && (sameOutput ? !sameWay : classes === 2 && sameWay);

  if (![first, second].every(limitsPrediction)) return false;
  const [low, high] = [first.min ?? -Infinity, first.max ?? Infinity];
  const [otherLow, otherHigh] = [second.min ?? -Infinity, second.max ?? Infinity];
  const apart = sameOutput
    ? low > otherHigh || otherLow > high
    : low + otherLow > 1 || (classes === 2 && high + otherHigh < 1);
  return apart && data.some((rows) => rows && shareTooManyRows(first, second, rows));
}

/** Each row to which both apply breaks one of them, and a rule's `accept` lets some rows do so. */
function shareTooManyRows(first: BoundRule, second: BoundRule, { x, columns }: RuledRows): boolean {
  const count = (...rules: BoundRule[]): number =>
    upTo(x.rows).filter((row) => rules.every(({ label }) => (columns[label]?.[row] ?? 1) === 1)).length;
  return count(first, second) > (first.accept ?? 0) * count(first) + (second.accept ?? 0) * count(second);
}

/**
 * The rules that cannot be what keeps this one from holding. Any constant prediction keeps every rule but a limit, so
 * a contradiction needs limits that no constant meets, and is then blamed on pairs that have a limit in them.
 */
export function agreeing(rule: BoundRule, rules: readonly BoundRule[]): readonly BoundRule[] {
  if (constantMeets(rules.filter(limitsPrediction))) return rules;
  return limitsPrediction(rule) ? [] : rules.filter((other) => !limitsPrediction(other));
}

function constantMeets(limits: readonly BoundRule[]): boolean {
  const ranges = [...new Set(limits.map(({ output }) => output))].map((output) => {
    const own = limits.filter((rule) => rule.output === output);
    return {
      low: Math.max(...own.map(({ min = -Infinity }) => min)),
      high: Math.min(...own.map(({ max = Infinity }) => max)),
    };
  });
  const total = (end: "low" | "high"): number =>
    ranges.reduce((sum, range) => sum + Math.min(1, Math.max(0, range[end])), 0);
  // Limits on several classes must leave room for chances that sum to 1, even if there is no further class.
  return (
    ranges.every(({ low, high }) => low <= high) && (ranges.length < 2 || (total("low") <= 1 && total("high") >= 1))
  );
}
