import { type Feature, InputError, type Warning } from "@shiftwise/core";
import { findColumn, type LabelEncoder, type Table } from "@shiftwise/datasets";
import { decreasing, type DomainLoss, ignore, increasing, type Rule } from "@shiftwise/domain-losses";

/** A rule whose columns and class have been found in the training table. */
export interface BoundRule {
  readonly kind: Rule["kind"];
  /** As the table spells them. */
  readonly columns: readonly string[];
  /** The index of the class that a monotone rule is about. */
  readonly output?: number;
  readonly strength: number;
  /** As reports show it: `increasing: cement`. */
  readonly label: string;
}

export interface RuleContext {
  readonly table: Table;
  readonly labels: LabelEncoder;
  readonly dropped: readonly string[];
  readonly features: readonly Feature[];
}

/** Rules on columns that the model does not see are left out: nothing can break them. */
export function bindRules(rules: readonly Rule[], context: RuleContext): { bound: BoundRule[]; warnings: Warning[] } {
  const bound: BoundRule[] = [];
  const warnings: Warning[] = [];
  for (const rule of rules) {
    const named = rule.columns.map((column) => findInput(rule, column, context));
    const columns = named.filter((column) => context.features.some((feature) => feature.column === column));
    const { kind, strength } = rule;
    const output = kind === "ignore" ? undefined : outputOf(rule, context.labels);
    if (columns.length > 0) {
      if (kind !== "ignore") checkOrdered(rule, columns[0]!, context);
      const about = rule.class === undefined ? "" : ` (class ${context.labels.classes[output!]})`;
      bound.push({ kind, columns, output, strength, label: `${kind}: ${columns.join(", ")}${about}` });
    } else if (kind !== "ignore")
      warnings.push({
        code: "RULE_UNUSED",
        message: `${rule.place} has no effect, because the model does not use the column "${named[0]}".`,
      });
  }
  return { bound, warnings };
}

/** `margin` is the least slope that a monotone rule accepts. */
export function lossOf({ kind, columns, output }: BoundRule, margin = 0): DomainLoss {
  if (kind === "ignore") return ignore(columns, { relative: true });
  return (kind === "increasing" ? increasing : decreasing)(columns[0]!, { output, margin });
}

function findInput(rule: Rule, name: string, { table, labels, dropped }: RuleContext): string {
  const column = findColumn(table, name, `named by ${rule.place.replace(/^Rule/, "rule")}`);
  if (column === labels.column)
    throw new InputError("BAD_RULE", `${rule.place} names the label, "${column}". Name an input column instead.`);
  if (rule.kind !== "ignore" && dropped.includes(column))
    throw new InputError("BAD_RULE", `${rule.place} names "${column}", which is dropped. Keep it, or remove the rule.`);
  return column;
}

function checkOrdered(rule: Rule, column: string, { features }: RuleContext): void {
  if (features.some((feature) => feature.column === column && feature.role === "value")) return;
  throw new InputError(
    "UNORDERED_COLUMN",
    `${rule.place} says "${rule.kind}: ${column}", but that column's values have no order. ` +
      "Write them as numbers, in their order, or remove the rule.",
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
    throw bad(`must say whose chance is ${rule.kind}. Add "class:" with one of ${choices}`);
  }
  const output = labels.classIndex(rule.class);
  if (output === undefined)
    throw bad(`names the class "${rule.class}", which "${column}" lacks. Use one of ${choices}`);
  return output;
}
