import { type Tensor, tf } from "@shiftwise/backend";
import { checkOption, InputError, type Json } from "@shiftwise/core";
import type { DomainLoss, RawColumns } from "@shiftwise/nn";
import { chooseOutput, indicator, rawColumn, unitFree } from "./outputs.js";

/** Both ends are included, and one may be left open. */
export interface Limits {
  readonly min?: number;
  readonly max?: number;
}

/** Limits on a class's probability, or on a mean in the label's units. */
export interface Outcome extends Limits {
  /** The class or label column. @default the second of two classes, or the only column */
  readonly output?: number;
  /** φ is zero only this far inside the limits, in its own units, so that small errors do not cross them. @default 0 */
  readonly margin?: number;
}

/** For each raw column, the limits within which it lies or the values among which it is. */
export type Region = Readonly<Record<string, Limits | { readonly in: readonly number[] }>>;

export function describe({ min, max }: Limits): string {
  if (min === undefined) return `at most ${max}`;
  return max === undefined ? `at least ${min}` : `${min} to ${max}`;
}

export function checkLimits({ min, max }: Limits, label: string): void {
  const given = [min, max].filter((end) => end !== undefined);
  if (given.length === 0 || !given.every(Number.isFinite) || (min ?? -Infinity) > (max ?? Infinity))
    throw new InputError("BAD_RULE", `The rule "${label}" needs a finite min, a finite max, or both in that order.`);
}

/**
 * The prediction lies within limits. φ is how far outside them it is, in probability or in standard deviations of the
 * label.
 */
export function bounds(outcome: Outcome): DomainLoss {
  return outside(outcome, `bounds: ${describe(outcome)}`);
}

function outside(outcome: Outcome, label: string): DomainLoss {
  const { min, max, margin = 0 } = outcome;
  checkLimits(outcome, label);
  checkOption("margin", margin, "nonNegative");
  const loss: DomainLoss = (h, x) => {
    const output = chooseOutput(h, outcome.output, label);
    const isClass = h.task === "classification";
    if (isClass && [min, max].some((end) => end !== undefined && (end < 0 || end > 1)))
      throw new InputError("BAD_RULE", `The rule "${label}" limits a probability. Give limits from 0 to 1.`);
    const score = unitFree(h, x).mul(indicator(h, output)).sum(1);
    const scaled = (end: number): number => (isClass ? end : h.standardise(end, output));
    const below = min === undefined ? [] : [tf.sub(scaled(min) + margin, score)];
    const above = max === undefined ? [] : [score.sub(scaled(max) - margin)];
    return tf
      .stack([...below, ...above])
      .max(0)
      .relu();
  };
  const settings = JSON.parse(JSON.stringify(outcome)) as Record<string, Json>;
  return Object.assign(loss, { label, tolerance: margin, tau: 0.1, spec: { ...settings, kind: "bounds" } });
}

/**
 * `bounds`, for the rows in a region of the raw columns (the clinical rule of Sam et al., 2024). A row with one of those
 * columns missing is outside the region.
 */
export function when(region: Region, then: Outcome): DomainLoss {
  const conditions = Object.entries(region);
  const words = conditions.map(([column, is]) => `${column} ${"in" in is ? `in ${is.in.join(", ")}` : describe(is)}`);
  const label = `when ${words.join(" and ")}, then ${describe(then)}`;
  if (conditions.length === 0)
    throw new InputError("BAD_RULE", 'A "when" rule needs a condition. Without one, use bounds.');
  for (const [, condition] of conditions) if (!("in" in condition)) checkLimits(condition, label);

  function applies(columns: RawColumns): Tensor {
    const tests = conditions.flatMap(([column, condition]): Tensor[] => {
      const { values, missing } = rawColumn(columns, column, label);
      const present = missing.equal(0);
      if ("in" in condition)
        return [
          present,
          values
            .expandDims(1)
            .equal(tf.tensor1d([...condition.in]))
            .any(1),
        ];
      return [present, values.greaterEqual(condition.min ?? -Infinity), values.lessEqual(condition.max ?? Infinity)];
    });
    return tests.reduce((all, test) => all.logicalAnd(test)).toFloat();
  }
  const inner = outside(then, label);
  const loss: DomainLoss = (h, x, key, columns) => inner(h, x, key, columns).mul(applies(columns));
  const spec = { ...inner.spec, kind: "when", region: JSON.parse(JSON.stringify(region)) as Json };
  return Object.assign(loss, { ...inner, spec, applies, pinned: Object.keys(region) });
}
