import type { Key, Warning } from "@shiftwise/core";
import type { ClassPrediction, Model, RegressionPrediction } from "@shiftwise/nn";
import type { TableData } from "../inputs/rows.js";
import { rootMeanSquare } from "../statistics.js";
import { createLearner, type Job } from "../training/recipe.js";
import { settingsFor } from "../training/select.js";
import { findOpposed } from "./opposition.js";
import { measureRule, type RuleReport, ruleWarnings } from "./report.js";

/** After training: how well each rule holds, and whether the labels agree with it. `sample` is of the training rows. */
export async function reviewRules(
  model: Model,
  job: Job,
  data: TableData,
  { sample, predicted }: { sample: TableData["source"]; predicted: RegressionPrediction | ClassPrediction },
  key: Key,
): Promise<{ reports: RuleReport[]; warnings: Warning[] }> {
  const { y } = sample;
  const centre = y.reduce((sum, label) => sum + label / y.length, 0);
  const freeLearner = createLearner(data, { ...job, posterior: "mean-field", rules: [] }, key);
  const opposed = await findOpposed(model, job.rules, {
    ...sample,
    ...("mean" in predicted
      ? {
          predicted: { rows: y.length, cols: 1, data: predicted.mean },
          scale: rootMeanSquare(y.map((label) => label - centre)) || 1,
        }
      : { predicted: predicted.probabilities, scale: 1 }),
    features: data.features,
    fitFreely: () =>
      freeLearner(
        { source: sample, features: data.features },
        { settings: settingsFor(y.length)[0]!, steps: 1000, key, care: "sketch" },
      ),
  });

  const reports: RuleReport[] = [];
  for (const rule of job.rules) {
    const source = await measureRule(model, rule, data.source);
    const target = data.target && (await measureRule(model, rule, data.target));
    reports.push({ rule: rule.label, kind: rule.kind, source, ...(target && { target }), opposed: opposed.has(rule) });
  }
  return { reports, warnings: reports.flatMap((report, at) => ruleWarnings(job.rules[at]!, report)) };
}
