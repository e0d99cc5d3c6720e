import type { Warning } from "@shiftwise/core";
import { type BoundRule, isMonotone } from "./bind.js";
import type { RuledRows } from "./columns.js";
import { limitsPrediction } from "./limits.js";

export interface Conflicts {
  /** Tightening these against each other would only drown the labels. */
  readonly rules: ReadonlySet<BoundRule>;
  readonly warnings: readonly Warning[];
}

/** Contradictions that show before training. Training reports the subtler ones. */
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
      message: `"${first.label}" and "${second.label}" contradict each other, so neither is enforced fully. Remove or narrow one.`,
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
  // Of two classes, what raises one lowers the other.
  if (isMonotone(first) && isMonotone(second))
    return (
      first.columns[0] === second.columns[0] &&
      (sameOutput ? first.kind !== second.kind : classes === 2 && first.kind === second.kind)
    );

  if (![first, second].every(limitsPrediction)) return false;
  const [low, high] = [first.min ?? -Infinity, first.max ?? Infinity];
  const [otherLow, otherHigh] = [second.min ?? -Infinity, second.max ?? Infinity];
  const apart = sameOutput
    ? low > otherHigh || otherLow > high
    : low + otherLow > 1 || (classes === 2 && high + otherHigh < 1);
  const inside = ({ columns }: RuledRows, { label }: BoundRule, row: number): boolean =>
    (columns[label]?.[row] ?? 1) === 1;
  const shareRow = (rows: RuledRows): boolean =>
    Array.from({ length: rows.x.rows }).some((_, row) => inside(rows, first, row) && inside(rows, second, row));
  return apart && data.some((rows) => rows && shareRow(rows));
}
