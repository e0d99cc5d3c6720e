import type { Warning } from "@shiftwise/core";
import { placeOf, type Table, textColumn } from "@shiftwise/table";
import { encodeRows } from "../encoding/encode.js";
import { labelledRows } from "../encoding/labelled-rows.js";
import type { Scores } from "../families/family.js";
import { measureRule, nameOf, type RuleName } from "../rules/measure.js";
import { withRegionFeatures } from "../rules/rows.js";
import type { Violation } from "../rules/rule.js";
import { responseOf } from "./fitted.js";
import type { ModelParts } from "./parts.js";
import { type PredictOptions, predictTable } from "./predict.js";
import { isProved } from "./prove.js";

export type Evaluation = Scores & {
  /** How many rows have a label. */
  readonly rows: number;
  /** How well each of the model's rules holds on these rows. */
  readonly rules: readonly (RuleName & Violation & { readonly status: "proved" | "measured" })[];
  readonly warnings: readonly Warning[];
};

export function evaluateTable(parts: ModelParts, labelled: Table, options?: PredictOptions): Evaluation {
  const { fitted, labels } = parts;
  const { table, y, warnings } = labelledRows(labelled, labels);
  const predicted = predictTable(parts, table, options);
  return {
    ...{ task: predicted.task, rows: y.length },
    ...fitted.family.score(predicted, y),
    rules: parts.rules.length > 0 ? measureRules(parts, table) : [],
    warnings: [
      ...warnings,
      ...predicted.warnings,
      ...(labels.classes.length > 0 ? unknownClasses(parts, table, y) : []),
    ],
  };
}

function measureRules(parts: ModelParts, table: Table): Evaluation["rules"] {
  const { fitted, encoder, rules } = parts;
  const rows = { ...encodeRows(parts, table), features: withRegionFeatures(encoder.features, rules) };
  return rules.map((rule) => {
    const proved = isProved(parts, rule);
    const violation = measureRule(responseOf(fitted), rule, { ...rows, rules, isProved: proved });
    return { ...nameOf(rule), status: proved ? "proved" : "measured", ...violation };
  });
}

function unknownClasses({ labels }: ModelParts, table: Table, y: Float64Array): Warning[] {
  const first = y.indexOf(-1);
  if (first < 0) return [];
  const message =
    `${y.filter((label) => label < 0).length} rows of ${table.name} have a class that training never saw, such as ` +
    `"${textColumn(table, labels.column)[first]}" at ${placeOf(table, first)}. They count as wrong.`;
  return [{ code: "UNKNOWN_CLASS", message }];
}
