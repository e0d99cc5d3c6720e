import { type Feature, InputError, type Warning } from "@shiftwise/core";
import { findColumn, groupCells, type LabelEncoder, type Table } from "@shiftwise/datasets";
import { type Condition, MAX_GROUPS, type Rule } from "@shiftwise/domain-losses";
import { rowsInRegion } from "./columns.js";
import { thinlyMet } from "./thinly-met.js";

/** A rule whose columns and class have been found in the training table. Its columns are as the table spells them. */
export interface BoundRule extends Omit<Rule, "class" | "place"> {
  /** The index of the class that the rule is about. */
  readonly output?: number;
  /** For `bounds`: true if no training label breaks it, so that it limits labels and not only their mean. */
  readonly limitsLabels?: boolean;
  /**
   * For `when`: true if the network is told which rows are in the region. It can then keep the rule without bending its
   * response to other rows. A rule on one of the region's columns would not see that input change, and so forbids it.
   */
  readonly isInput?: boolean;
  /** As reports show it: `increasing: cement`. */
  readonly label: string;
}

export interface RuleContext {
  readonly table: Table;
  readonly target?: Table;
  readonly labels: LabelEncoder;
  readonly y: Float64Array;
  readonly dropped: readonly string[];
  readonly features: readonly Feature[];
}

/** The columns that some rule says to ignore. */
export const ignoredBy = (rules: readonly BoundRule[]): Set<string> =>
  new Set(rules.flatMap(({ kind, columns }) => (kind === "ignore" ? columns : [])));

export const isMonotone = ({ kind }: Pick<Rule, "kind">): boolean => kind === "increasing" || kind === "decreasing";

/** True if the user gave a rule's firmness another way than by a `strength` of 1 or more. */
export const isSoftened = ({ strength, accept, tau }: BoundRule): boolean => strength < 1 || !!accept || !!tau;

/** Rules that nothing could break, such as one on a column that the model does not see, are left out. */
export function bindRules(rules: readonly Rule[], context: RuleContext): { bound: BoundRule[]; warnings: Warning[] } {
  const bound: BoundRule[] = [];
  const warnings: Warning[] = [];
  for (const rule of rules) {
    const result = bindRule(rule, context);
    if (typeof result !== "string") {
      bound.push(result);
      warnings.push(...thinlyMet(result, rule.place, [context.table, context.target]));
    } else if (rule.kind !== "ignore")
      warnings.push({ code: "RULE_UNUSED", message: `${rule.place} has no effect: ${result}.` });
  }
  const ruled = new Set(bound.flatMap((rule) => (isMonotone(rule) || rule.kind === "ignore" ? rule.columns : [])));
  const isFree = (column: string): boolean =>
    !ruled.has(column) && context.features.some((feature) => feature.column === column);
  return {
    bound: bound.map((rule) => (rule.conditions ? { ...rule, isInput: rule.columns.every(isFree) } : rule)),
    warnings,
  };
}

/** The bound rule, or why it has no effect. */
function bindRule(rule: Rule, context: RuleContext): BoundRule | string {
  const { table, target, labels, y, features } = context;
  const { class: className, place, ...settings } = rule;
  const { kind, min = -Infinity, max = Infinity } = rule;
  let columns = rule.columns.map((column) => findInput(rule, column, context));
  const conditions = rule.conditions?.map((condition, at) => ({ ...condition, column: columns[at]! }));
  const aboutAll = kind === "ignore" || (kind === "parity" && className === undefined);
  const output = aboutAll ? undefined : outputOf(rule, labels);

  if (kind === "ignore" || isMonotone(rule)) {
    const unused = `the model does not use the column "${columns[0]}"`;
    columns = columns.filter((column) => features.some((feature) => feature.column === column));
    if (columns.length === 0) return unused;
    if (kind !== "ignore") checkOrdered(rule, columns[0]!, context);
  } else if (kind === "parity") {
    const { groups } = groupCells(table, columns[0]!);
    if (groups < 2 || groups > MAX_GROUPS)
      throw new InputError(
        "BAD_RULE",
        `${place} asks for parity between the ${groups} values of "${columns[0]}". Name a column with 2 to ${MAX_GROUPS} groups.`,
      );
  } else if (
    labels.task === "classification" &&
    [rule.min, rule.max].some((end) => end !== undefined && (end < 0 || end > 1))
  )
    throw new InputError(
      "BAD_RULE",
      `${place} limits the chance of a class. Give limits from 0 to 1, or use --task regression.`,
    );
  if (conditions && ![table, target].some((rows) => rows && rowsInRegion(rows, conditions).includes(1)))
    return `no row has ${describeRegion(conditions)}. Check the values and their units`;

  const about =
    output === undefined || (isMonotone(rule) && className === undefined) ? "" : ` (class ${labels.classes[output]})`;
  const what = kind === "bounds" || conditions ? describeLimits(rule) : columns.join(", ");
  return {
    ...settings,
    columns,
    conditions,
    output,
    limitsLabels:
      kind === "bounds" && labels.task === "regression" ? y.every((label) => label >= min && label <= max) : undefined,
    label: conditions ? `when ${describeRegion(conditions)}, then ${what}${about}` : `${kind}: ${what}${about}`,
  };
}

function describeLimits({ min, max }: { min?: number | string; max?: number | string }): string {
  return [min === undefined ? [] : `at least ${min}`, max === undefined ? [] : `at most ${max}`].flat().join(" and ");
}

function describeRegion(conditions: readonly Condition[]): string {
  const each = conditions.map((condition) => [condition.column, describeLimits(condition), condition.in?.join(" or ")]);
  return each.map((words) => words.filter(Boolean).join(" ")).join(" and ");
}

function findInput(rule: Rule, name: string, { table, labels, dropped }: RuleContext): string {
  const column = findColumn(table, name, `named by ${rule.place.replace(/^Rule/, "rule")}`);
  if (column === labels.column)
    throw new InputError("BAD_RULE", `${rule.place} names the label, "${column}". Name another column instead.`);
  if ((isMonotone(rule) || rule.kind === "when") && dropped.includes(column))
    throw new InputError("BAD_RULE", `${rule.place} names "${column}", which is dropped. Keep it, or remove the rule.`);
  return column;
}

function checkOrdered(rule: Rule, column: string, { features }: RuleContext): void {
  if (features.some((feature) => feature.column === column && feature.role === "value")) return;
  throw new InputError(
    "UNORDERED_COLUMN",
    `${rule.place} says "${rule.kind}: ${column}", but that column's values have no order. ` +
      `Write them as numbers, in their order, add --type ${column}=number if they are numbers, or remove the rule.`,
  );
}

function outputOf(rule: Rule, labels: LabelEncoder): number | undefined {
  const { task, classes, column } = labels;
  const bad = (problem: string): InputError => new InputError("BAD_RULE", `${rule.place} ${problem}.`);
  if (task === "regression") {
    if (rule.class === undefined) return undefined;
    throw bad(`names a class, but "${column}" is predicted as an amount. Remove "class", or use --task classification`);
  }
  const choices = `${classes.slice(0, 20).join(", ")}${classes.length > 20 ? ", …" : ""}`;
  if (rule.class === undefined) {
    if (classes.length === 2) return 1;
    throw bad(`must say whose chance it is about. Add "class:" with one of ${choices}`);
  }
  const output = labels.classIndex(rule.class);
  if (output === undefined)
    throw bad(`names the class "${rule.class}", which "${column}" lacks. Use one of ${choices}`);
  return output;
}
