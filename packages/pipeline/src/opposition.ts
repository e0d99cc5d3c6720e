import type { Feature, Matrix } from "@shiftwise/core";
import { ignore } from "@shiftwise/domain-losses";
import type { Model } from "@shiftwise/nn";
import { type BoundRule, lossOf } from "./rules.js";

/** Rows to measure on, with what the model left unexplained in each. */
export interface Evidence {
  readonly x: Matrix;
  readonly features: readonly Feature[];
  /** Label less prediction, `[rows, classes]`; for regression `[rows, 1]`, in standard deviations of the label. */
  readonly residuals: Matrix;
  /** Fits a model to these rows with no rules. */
  readonly fitFreely: () => Promise<Model>;
}

/** A trend in the residuals counts from this many standard errors, and this slope per standard deviation. */
const OPPOSITION = { errors: 2.5, slope: 0.03 };
/** A free model's mean forbidden slope counts from `least`, and from `byChance / √rows`. */
const FREE_SLOPE = { regression: { least: 0.15, byChance: 3 }, classification: { least: 0.5, byChance: 10 } };

/**
 * The rules that the labels lean against. The residuals show even a slight lean, unless other columns can stand in for
 * the ruled one. A model fitted without the rules shows a strong lean in that case too.
 */
export async function findOpposed(
  model: Model,
  rules: readonly BoundRule[],
  evidence: Evidence,
): Promise<Set<BoundRule>> {
  const opposed = new Set<BoundRule>();
  for (const rule of rules) if (await leavesTrend(model, rule, evidence)) opposed.add(rule);
  if (opposed.size === rules.length) return opposed;
  const free = await evidence.fitFreely();
  const { least, byChance } = FREE_SLOPE[free.architecture.likelihood.task];
  for (const rule of rules.filter((each) => !opposed.has(each))) {
    const squared = rule.kind === "ignore";
    const { mean } = await free.violation(squared ? ignore(rule.columns, { form: "probe" }) : lossOf(rule), evidence, {
      draws: 4,
    });
    if ((squared ? Math.sqrt(mean) : mean) > Math.max(least, byChance / Math.sqrt(evidence.x.rows))) opposed.add(rule);
  }
  return opposed;
}

/** A score test. A free model leaves no trend in its residuals; one that a rule holds back leaves the forbidden one. */
async function leavesTrend(model: Model, rule: BoundRule, { x, features, residuals }: Evidence): Promise<boolean> {
  const ruled = features.flatMap(({ column, role }, at) =>
    rule.columns.includes(column) && (rule.kind === "ignore" || role === "value") ? [at] : [],
  );
  const trendOf = (feature: number, output: number): Trend =>
    trend(
      (row) => x.data[row * x.cols + feature]!,
      (row) => residuals.data[row * residuals.cols + output]!,
      x.rows,
    );

  if (rule.kind === "ignore") {
    const trends = ruled.flatMap((feature) => Array.from({ length: residuals.cols }, (_, at) => trendOf(feature, at)));
    // The more trends are looked at, the stronger the strongest is by chance.
    const errors = Math.sqrt(OPPOSITION.errors ** 2 + 2 * Math.log(trends.length));
    return trends.some(({ slope, error }) => Math.abs(slope) > Math.max(OPPOSITION.slope, errors * error));
  }
  // A rule tilts even a flat response a little its own way. Only a trend beyond that tilt comes from the labels.
  const reversed = lossOf({ ...rule, kind: rule.kind === "increasing" ? "decreasing" : "increasing" });
  const logOddsToChance = residuals.cols > 1 ? 0.25 : 1;
  const tilt = (await model.violation(reversed, { x }, { draws: 8 })).mean * logOddsToChance;
  const { slope, error } = trendOf(ruled[0]!, rule.output ?? 0);
  const against = (rule.kind === "increasing" ? -slope : slope) - tilt;
  return against > Math.max(OPPOSITION.slope, OPPOSITION.errors * error);
}

/** The slope of `y` per standard deviation of `x`, and its robust standard error. */
interface Trend {
  readonly slope: number;
  readonly error: number;
}

function trend(x: (row: number) => number, y: (row: number) => number, rows: number): Trend {
  let centre = 0;
  for (let row = 0; row < rows; row++) centre += x(row) / rows;
  let [products, squaredProducts, squares] = [0, 0, 0];
  for (let row = 0; row < rows; row++) {
    const product = (x(row) - centre) * y(row);
    products += product;
    squaredProducts += product ** 2;
    squares += (x(row) - centre) ** 2;
  }
  const unit = Math.sqrt(squares * rows) || 1;
  return { slope: products / unit, error: Math.sqrt(squaredProducts) / unit };
}
