import { type Feature, InputError, type Warning } from "@shiftwise/core";
import { findColumn, groupCells, type LabelEncoder, type Table } from "@shiftwise/datasets";
import type { Rule } from "@shiftwise/domain-losses";
import { type BoundRule, describeRegion, isIgnoring, kindOf, MAX_GROUPS, rowsInRegion } from "@shiftwise/model/parts";
import { taskOf } from "../tasks/registry.js";
import { fewRowsWarnings } from "./few-rows.js";

export interface RuleContext {
  readonly table: Table;
  readonly target?: Table;
  readonly labels: LabelEncoder;
  readonly y: Float64Array;
  readonly dropped: readonly string[];
  readonly features: readonly Feature[];
}

/** Finds each rule's columns and class. Rules that nothing could break, such as one on an unused column, are left out. */
export function bindRules(rules: readonly Rule[], context: RuleContext): { bound: BoundRule[]; warnings: Warning[] } {
  const bound: BoundRule[] = [];
  const warnings: Warning[] = [];
  for (const rule of rules) {
    const result = bindRule(rule, context);
    if (typeof result !== "string") {
      bound.push(result);
      warnings.push(...fewRowsWarnings(result, rule.place, [context.table, context.target]));
    } else if (!isIgnoring(rule))
      warnings.push({ code: "RULE_UNUSED", message: `${rule.place} has no effect: ${result}.` });
  }
  const ruled = new Set(bound.flatMap((rule) => (kindOf(rule).about === "slopes" ? rule.columns : [])));
  const isFree = (column: string): boolean => !ruled.has(column) && isInput(column, context);
  return {
    bound: bound.map((rule) => (rule.conditions ? { ...rule, isInput: rule.columns.every(isFree) } : rule)),
    warnings,
  };
}

const isInput = (column: string, { features }: RuleContext): boolean =>
  features.some((feature) => feature.column === column);

/** The bound rule, or why it has no effect. */
function bindRule(rule: Rule, context: RuleContext): BoundRule | string {
  const { table, target, labels, y } = context;
  const { class: className, place, ...settings } = rule;
  const kind = kindOf(rule);
  const named = rule.columns.map((column) => findInput(rule, column, context));
  const conditions = rule.conditions?.map((condition, at) => ({ ...condition, column: named[at]! }));
  const forTask = taskOf(labels).bindRule(rule, labels, y);

  const columns = kind.about === "slopes" ? named.filter((column) => isInput(column, context)) : named;
  if (columns.length === 0 && named.length > 0) return `the model does not use the column "${named[0]}"`;
  if (kind.about === "slopes" && !isIgnoring(rule)) checkOrdered(rule, columns[0]!, context);
  if (kind.about === "groups") checkGroups(rule, columns[0]!, table);
  if (conditions && ![table, target].some((rows) => rows && rowsInRegion(rows, conditions).includes(1)))
    return `no row has ${describeRegion(conditions)}. Check the values and their units`;

  const { output } = forTask;
  const isImplied = output === undefined || (kind.about === "slopes" && className === undefined);
  const label =
    kind.describe({ ...rule, columns, conditions }) + (isImplied ? "" : ` (class ${labels.classes[output]})`);
  return { ...settings, columns, conditions, ...forTask, label };
}

function findInput(rule: Rule, name: string, { table, labels, dropped }: RuleContext): string {
  const column = findColumn(table, name, `named by ${rule.place.replace(/^Rule/, "rule")}`);
  if (column === labels.column)
    throw new InputError("BAD_RULE", `${rule.place} names the label, "${column}". Name another column instead.`);
  if (dropped.includes(column) && !isIgnoring(rule) && kindOf(rule).about !== "groups")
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

function checkGroups({ place, kind }: Rule, column: string, table: Table): void {
  const { groups } = groupCells(table, column);
  if (groups >= 2 && groups <= MAX_GROUPS) return;
  throw new InputError(
    "BAD_RULE",
    `${place} asks for ${kind} between the ${groups} values of "${column}". Name a column with 2 to ${MAX_GROUPS} groups.`,
  );
}
