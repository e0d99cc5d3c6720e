import type { Key, Warning } from "@shiftwise/core";
import type { ClassPrediction, Model, RegressionPrediction } from "@shiftwise/nn";
import type { TableData } from "../inputs/rows.js";
import type { Fits, Order } from "../jobs/fits.js";
import { rootMeanSquare } from "../statistics.js";
import { settingsFor } from "../training/select.js";
import type { BoundRule } from "./bind.js";
import { findOpposed } from "./opposition.js";
import { type RuleReport, ruleWarnings } from "./report.js";

/** A fit without rules, to a sample of the training rows. */
export const freeFit = (sample: TableData["source"], { features }: TableData, key: Key): Order => ({
  recipe: "free",
  data: { source: sample, features },
  run: { settings: settingsFor(sample.y.length)[0]!, steps: 1000, key, care: "sketch" },
});

/** After training: how well each rule holds, and whether the labels agree with it. `sample` is of the training rows. */
export async function reviewRules(
  model: Model,
  { rules, fits }: { readonly rules: readonly BoundRule[]; readonly fits: Fits },
  data: TableData,
  { sample, predicted }: { sample: TableData["source"]; predicted: RegressionPrediction | ClassPrediction },
  key: Key,
): Promise<{ reports: RuleReport[]; warnings: Warning[] }> {
  const { y } = sample;
  const centre = y.reduce((sum, label) => sum + label / y.length, 0);
  const opposing = findOpposed(model, rules, {
    ...sample,
    ...("mean" in predicted
      ? {
          predicted: { rows: y.length, cols: 1, data: predicted.mean },
          scale: rootMeanSquare(y.map((label) => label - centre)) || 1,
        }
      : { predicted: predicted.probabilities, scale: 1 }),
    features: data.features,
    fitFreely: () => fits.train(freeFit(sample, data, key)),
  });
  const [measured, opposed] = await Promise.all([fits.measure(model), opposing]);

  const reports = rules.map((rule, at): RuleReport => {
    const [source, target] = measured[at]!;
    return {
      rule: rule.label,
      kind: rule.kind,
      source: source!,
      ...(target && { target }),
      opposed: opposed.has(rule),
    };
  });
  return { reports, warnings: reports.flatMap((report, at) => ruleWarnings(rules[at]!, report)) };
}
