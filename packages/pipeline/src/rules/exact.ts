// Which rules are built into the model, and what that implies for the others.
import type { Warning } from "@shiftwise/core";
import type { TableEncoder } from "@shiftwise/datasets";
import {
  type BoundRule,
  type Condition,
  directionOf,
  hasShape,
  isIgnoring,
  isSoftened,
  kindOf,
  limitsPrediction,
  meeting,
  obstacleTo,
} from "@shiftwise/model/parts";

interface Built {
  readonly encoder: TableEncoder;
  /** The number of classes, or 1. */
  readonly width: number;
  /** The rules of the model that the fit goes on from. Its network cannot change its form. */
  readonly inherited?: readonly BoundRule[];
}

const sameRule = (first: BoundRule, second: BoundRule): boolean =>
  first.output === second.output && kindOf(first).describe(first) === kindOf(second).describe(second);

/** All the rules of a fit, each marked as exact or as a loss. */
export function settleRules(given: readonly BoundRule[], { encoder, width, inherited }: Built): BoundRule[] {
  const added = given.filter((rule) => !inherited?.some((old) => sameRule(old, rule)));
  const all = [...(inherited ?? []), ...added];
  const inputs = new Set(encoder.columns.map(({ name }) => name));
  const ruled = new Set(all.flatMap((rule) => (kindOf(rule).about === "slopes" ? rule.columns : [])));
  return all.map((rule) => {
    const isNew = !inherited && added.includes(rule);
    if (isSoftened(rule) || kindOf(rule).isAlwaysSoft) {
      // A soft limit on a region is easier to learn with an input that marks the region.
      const isInput = rule.conditions && rule.columns.every((column) => inputs.has(column) && !ruled.has(column));
      return isNew && rule.conditions ? { ...rule, isInput } : rule;
    }
    if (limitsPrediction(rule)) return { ...rule, isExact: true, reach: reachOf(rule, all, width) };
    if (isIgnoring(rule)) return { ...rule, isExact: !rule.columns.some((column) => inputs.has(column)) };
    return isNew ? { ...rule, isExact: canBuild(rule, all, width) } : rule;
  });
}

/** Among many classes, curves can keep only directions, and only where those leave the other classes a way to go. */
function canBuild(rule: BoundRule, rules: readonly BoundRule[], width: number): boolean {
  return width <= 2 || !obstacleTo(rule, rules.filter(hasShape), width);
}

/** The region, with each end opened that a monotone rule carries its limit past. A floor and a ceiling open opposite ends. */
function reachOf(limit: BoundRule, rules: readonly BoundRule[], width: number): readonly Condition[] | undefined {
  const reach = limit.conditions?.map((condition) => {
    const along = rules.filter((rule) => hasShape(rule) && !isSoftened(rule) && rule.columns[0] === condition.column);
    return along.reduce((open, rule) => {
      const sign = rule.output === limit.output ? 1 : width === 2 ? -1 : 0;
      const way = sign * directionOf(rule) * (limit.min === undefined ? -1 : 1);
      return way === 0 ? open : opened(open, way, rule.order);
    }, condition);
  });
  return reach?.some((condition, at) => condition !== limit.conditions![at]) ? reach : undefined;
}

/** The condition, and all values above it (`way` 1) or below it (-1). */
function opened(condition: Condition, way: number, order?: readonly string[]): Condition {
  const { column, in: listed } = condition;
  if (order) {
    const rising = way > 0 ? order : order.toReversed();
    const first = meeting(rising, condition).indexOf(1);
    return first < 0 ? condition : { column, in: [...new Set([...(listed ?? []), ...rising.slice(first)])] };
  }
  const end = way > 0 ? "min" : "max";
  const inside = listed?.filter((_, at) => meeting(listed, condition)[at]);
  const edge = inside?.find((value) => meeting(inside, { column, [end]: value }).every(Boolean)) ?? condition[end];
  return { column, ...(edge !== undefined && { [end]: edge }) };
}

/** A limit with both a floor and a ceiling on a region is two rules, since a monotone rule carries them opposite ways. */
export function splitLimits(rules: readonly BoundRule[], classes: readonly string[]): BoundRule[] {
  const shaped = new Set(rules.flatMap((rule) => (hasShape(rule) && !isSoftened(rule) ? rule.columns : [])));
  return rules.flatMap((rule) => {
    const { conditions, columns, min, max, output } = rule;
    if (
      !conditions ||
      min === undefined ||
      max === undefined ||
      isSoftened(rule) ||
      !columns.some((name) => shaped.has(name))
    )
      return [rule];
    return [
      { ...rule, max: undefined },
      { ...rule, min: undefined },
    ].map((half) => ({
      ...half,
      label: kindOf(half).describe(half) + (output === undefined ? "" : ` (class ${classes[output]})`),
    }));
  });
}

/** Says which of the rules that the user did not soften will only be measured, and why. `why` is the method's reason. */
export function unprovedWarnings(rules: readonly BoundRule[], width: number, why: string): Warning[] {
  return rules.flatMap((rule) => {
    if (isSoftened(rule) || kindOf(rule).isAlwaysSoft) return [];
    const reason = obstacleTo(rule, rules, width) ?? (rule.isExact ? undefined : why);
    const message = `The rule "${rule.label}" will be measured, and not proved: ${reason}.`;
    return reason ? [{ code: "RULE_NOT_PROVED", message }] : [];
  });
}
