import type { Warning } from "@shiftwise/core";
import { moments } from "@shiftwise/core/statistics";
import { measureRule, nameOf, responseOf, summarise } from "@shiftwise/model/parts";
import type { Trained } from "../calibration/evidence.js";
import type { Problem } from "../methods/problem.js";
import { isOpposed } from "../rules/opposition.js";
import { type RuleReport, ruleWarnings } from "../rules/report.js";
import { taskOf } from "../tasks/registry.js";

export interface Review {
  readonly reports: readonly RuleReport[];
  readonly warnings: readonly Warning[];
}

/** Stage 6: measures how well each rule holds, and whether the labels agree with it. */
export function review({ setup, encoded }: Problem, { fitted, unconstrained, sample }: Trained): Review {
  const { rules } = setup;
  if (rules.length === 0) return { reports: [], warnings: [] };
  const { source, target, features } = encoded.data;
  const task = taskOf(setup);
  const amounts = task.amounts(sample.y);
  const predicted = summarise(fitted, sample.x, sample.domains).means;
  const evidence = { ...sample, task, features, predicted, scale: (amounts ? moments(amounts).sd : 1) || 1 };
  const reports = rules.map((rule): RuleReport => ({
    ...nameOf(rule),
    source: measureRule(responseOf(fitted), rule, { ...source, features }),
    ...(target && { target: measureRule(responseOf(fitted), rule, { ...target, features }) }),
    opposed: isOpposed(rule, evidence, fitted, unconstrained),
  }));
  return { reports, warnings: reports.flatMap((each, at) => ruleWarnings(rules[at]!, each)) };
}
