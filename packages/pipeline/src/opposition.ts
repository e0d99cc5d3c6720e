import { type Feature, type Matrix, rowOf } from "@shiftwise/core";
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
const OPPOSITION = { errors: 3, slope: 0.03 };
/** A free model's mean forbidden slope counts from `least`, and from `byChance / √rows`. */
const FREE_SLOPE = { regression: { least: 0.15, byChance: 3 }, classification: { least: 0.5, byChance: 10 } };

/**
 * The rules that the labels lean against. The residuals show even a slight lean, unless other columns can stand in for
 * the ruled one. A model fitted without the rules shows a strong lean in that case too.
 */
export async function findOpposed(rules: readonly BoundRule[], evidence: Evidence): Promise<Set<BoundRule>> {
  const opposed = new Set(rules.filter((rule) => leavesTrend(rule, evidence)));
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
function leavesTrend({ kind, columns, output = 0 }: BoundRule, { x, features, residuals }: Evidence): boolean {
  return features.some(({ column, role }, feature) => {
    if (!columns.includes(column) || (kind !== "ignore" && role !== "value")) return false;
    const outputs = kind === "ignore" ? Array.from({ length: residuals.cols }, (_, at) => at) : [output];
    return outputs.some((at) => {
      const { slope, errors } = trend(
        (row) => rowOf(x, row)[feature]!,
        (row) => rowOf(residuals, row)[at]!,
        x.rows,
      );
      const forbidden = kind === "ignore" || slope < 0 === (kind === "increasing");
      // The more trends are looked at, the stronger the strongest is by chance.
      const looks =
        kind === "ignore" ? features.filter((each) => columns.includes(each.column)).length * outputs.length : 1;
      return (
        forbidden && Math.abs(slope) > OPPOSITION.slope && errors ** 2 > OPPOSITION.errors ** 2 + 2 * Math.log(looks)
      );
    });
  });
}

/** The slope of `y` per standard deviation of `x`, and how many robust standard errors that is from 0. */
function trend(
  x: (row: number) => number,
  y: (row: number) => number,
  rows: number,
): { slope: number; errors: number } {
  let centre = 0;
  for (let row = 0; row < rows; row++) centre += x(row) / rows;
  let [products, squaredProducts, squares] = [0, 0, 0];
  for (let row = 0; row < rows; row++) {
    const product = (x(row) - centre) * y(row);
    products += product;
    squaredProducts += product ** 2;
    squares += (x(row) - centre) ** 2;
  }
  return { slope: products / Math.sqrt(squares * rows) || 0, errors: products / Math.sqrt(squaredProducts) || 0 };
}
