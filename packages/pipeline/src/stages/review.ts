import type { Warning } from "@shiftwise/core";
import { moments } from "@shiftwise/core/statistics";
import {
  EXPOSURE,
  isIgnoring,
  isProved,
  measureRule,
  type ModelParts,
  nameOf,
  responseOf,
  type RuledRows,
  summarise,
  type Violation,
} from "@shiftwise/model/parts";
import type { Trained } from "../calibration/evidence.js";
import type { Problem } from "../methods/problem.js";
import { labelsDependOn } from "../rules/dependence.js";
import { isOpposed } from "../rules/opposition.js";
import { type RuleReport, ruleWarnings } from "../rules/report.js";
import { taskOf } from "../tasks/registry.js";

export interface Review {
  readonly reports: readonly RuleReport[];
  readonly warnings: readonly Warning[];
}

/** Stage 9: proves each rule or measures how well it holds, and asks whether the labels agree with it, or did `earlier`. */
export function review(
  { setup, encoded, tables }: Problem,
  trained: Trained,
  parts: ModelParts,
  earlier?: Review,
): Review {
  const { rules } = setup;
  if (rules.length === 0) return { reports: [], warnings: [] };
  const { fitted, unconstrained, sample } = trained;
  const { source, target, features } = encoded.data;
  const task = taskOf(setup);
  const amounts = task.amounts(sample.y);
  const predicted = summarise(fitted, sample.x, sample.domains).means;
  sample.columns[EXPOSURE]?.forEach((multiple, row) => (predicted.data[row]! *= multiple));
  const evidence = { ...sample, task, features, predicted, scale: (amounts ? moments(amounts).sd : 1) || 1 };
  const reports = rules.map((rule, at): RuleReport => {
    const proved = isProved(parts, rule);
    const measure = (rows: RuledRows): Violation =>
      measureRule(responseOf(fitted), rule, { ...rows, features, rules, isProved: proved });
    return {
      ...nameOf(rule),
      status: proved ? "proved" : "measured",
      source: measure(source),
      ...(target && { target: measure(target) }),
      opposed:
        earlier?.reports[at]!.opposed === true ||
        (isIgnoring(rule) && rule.isExact
          ? labelsDependOn(rule.columns, tables.source.table, { ...source, task })
          : isOpposed(rule, evidence, fitted, unconstrained)),
    };
  });
  return { reports, warnings: reports.flatMap((each, at) => ruleWarnings(rules[at]!, each)) };
}
