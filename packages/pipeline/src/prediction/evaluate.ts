import { rowOf, type Warning } from "@shiftwise/core";
import { placeOf, type Table, textColumn } from "@shiftwise/datasets";
import type { Violation } from "@shiftwise/nn";
import { labelledRows } from "../labelled-rows.js";
import type { TableModelParts } from "../parts.js";
import { type PredictOptions, predictTable } from "./predict.js";
import { encodeRows } from "../inputs/encode.js";
import { measureRule, type RuleName } from "../rules/report.js";
import { moments } from "../statistics.js";

interface Common {
  /** How many rows have a label. */
  readonly rows: number;
  /** The share of them whose interval or set holds it. */
  readonly coverage: number;
  /** The RMSE or the log loss of the one prediction that would suit all these rows best. */
  readonly baseline: number;
  /** How well each of the model's rules holds on these rows. */
  readonly rules: readonly (RuleName & Violation)[];
  readonly warnings: readonly Warning[];
}

export type Evaluation =
  | (Common & { readonly task: "regression"; readonly rmse: number; readonly meanWidth: number })
  | (Common & {
      readonly task: "classification";
      readonly accuracy: number;
      readonly logLoss: number;
      readonly meanSetSize: number;
    });

/** Keeps the log loss finite when the true class was given no chance. */
const LEAST_PROBABILITY = 1e-15;

export async function evaluateTable(
  parts: TableModelParts,
  labelled: Table,
  options?: PredictOptions,
): Promise<Evaluation> {
  const { table, y, warnings } = labelledRows(labelled, parts.labels);
  const predicted = await predictTable(parts, table, options);
  warnings.push(...predicted.warnings);
  const ruled = encodeRows(parts, table);
  const rules = [];
  for (const rule of parts.rules)
    rules.push({ rule: rule.label, kind: rule.kind, ...(await measureRule(parts.model, rule, ruled)) });
  const mean = (value: (label: number, row: number) => number | boolean): number =>
    y.reduce((sum, label, row) => sum + Number(value(label, row)), 0) / y.length;

  if (predicted.task === "regression") {
    const { task, prediction, lower, upper } = predicted;
    return {
      task,
      rows: y.length,
      rmse: Math.sqrt(mean((label, row) => (label - prediction[row]!) ** 2)),
      baseline: moments(y).sd,
      coverage: mean((label, row) => lower[row]! <= label && label <= upper[row]!),
      meanWidth: mean((_, row) => upper[row]! - lower[row]!),
      rules,
      warnings,
    };
  }

  const { task, classes, prediction, probabilities, set } = predicted;
  const counts = new Map<number, number>();
  for (const label of y) counts.set(label, (counts.get(label) ?? 0) + 1);
  const unknown = y.indexOf(-1);
  if (unknown >= 0)
    warnings.push({
      code: "UNKNOWN_CLASS",
      message:
        `${y.filter((label) => label < 0).length} rows of ${table.name} have a class that training never saw, such as ` +
        `"${textColumn(table, parts.labels.column)[unknown]}" at ${placeOf(table, unknown)}. They count as wrong.`,
    });
  return {
    task,
    rows: y.length,
    accuracy: mean((label, row) => prediction[row] === classes[label]),
    logLoss: mean((label, row) => -Math.log(Math.max(rowOf(probabilities, row)[label] ?? 0, LEAST_PROBABILITY))),
    baseline: [...counts.values()].reduce((sum, count) => sum + (count / y.length) * Math.log(y.length / count), 0),
    coverage: mean((label, row) => set[row]!.includes(classes[label]!)),
    meanSetSize: mean((_, row) => set[row]!.length),
    rules,
    warnings,
  };
}
