import type { Feature, Matrix } from "@shiftwise/core";
import type { ClassPrediction, Model, RegressionPrediction } from "@shiftwise/nn";
import { upTo } from "../statistics.js";
import { type BoundRule, isMonotone } from "./bind.js";
import type { RuledRows } from "./columns.js";
import { measureRule } from "./report.js";

/** Training rows in random order, with what the model made of them. */
export interface Evidence extends RuledRows {
  readonly y: Float64Array;
  /** `[rows, classes]` of probabilities, or `[rows, 1]` of means. */
  readonly predicted: Matrix;
  /** The label's standard deviation; 1 for classes. */
  readonly scale: number;
  readonly features: readonly Feature[];
  /** Fits a model to these rows with no rules. */
  readonly fitFreely: () => Promise<Model>;
}

/** An effect counts from this many standard errors, and this size in probability or standard deviations of the label. */
const OPPOSITION = { errors: 2.5, size: 0.03 };
/** A prediction this near to a limit is taken to be held there by the rule. */
const AT_LIMIT = 0.15;
/** The slope of a probability in its log-odds, at its steepest. */
const LOG_ODDS_TO_CHANCE = 0.25;
/** A free model's mean forbidden slope counts from `least`, and from `byChance / √rows`. */
const FREE_SLOPE = { regression: { least: 0.15, byChance: 3 }, classification: { least: 0.5, byChance: 10 } };

/**
 * The rules that the labels lean against. A free model leaves no pattern in its residuals, and one that a rule holds back
 * leaves the forbidden one, unless other columns can stand in for the ruled one. A fit without rules shows that case.
 */
export async function findOpposed(
  model: Model,
  rules: readonly BoundRule[],
  evidence: Evidence,
): Promise<Set<BoundRule>> {
  const opposed = new Set<BoundRule>();
  for (const rule of rules) {
    const effects = isMonotone(rule) ? [await forbiddenTrend(model, rule, evidence)] : forbiddenEffects(rule, evidence);
    // The more effects are looked at, the strongest is the stronger by chance.
    const errors = Math.sqrt(OPPOSITION.errors ** 2 + 2 * Math.log(effects.length));
    if (effects.some(({ size, error }) => size > Math.max(OPPOSITION.size, errors * error))) opposed.add(rule);
  }

  const unsettled = rules.filter((rule) => !opposed.has(rule) && (isMonotone(rule) || rule.kind === "ignore"));
  if (unsettled.length === 0) return opposed;
  const free = await evidence.fitFreely();
  const { least, byChance } = FREE_SLOPE[free.architecture.likelihood.task];
  for (const rule of unsettled) {
    const ruled = isMonotone(rule) ? undefined : featuresOf(rule, evidence);
    const slope = ruled ? await reliance(free, ruled, evidence) : (await measureRule(free, rule, evidence, 4)).mean;
    if (slope > Math.max(least, byChance * Math.sqrt((ruled?.length ?? 1) / evidence.x.rows))) opposed.add(rule);
  }
  return opposed;
}

const featuresOf = ({ columns }: BoundRule, { features }: Evidence): number[] =>
  upTo(features.length).filter((at) => columns.includes(features[at]!.column));

/**
 * How far predictions move when each row takes the next one's `ruled` features, as the slope that would move them so.
 * A gradient would also count directions in which no two rows differ, such as all of a column's categories at once.
 */
async function reliance(model: Model, ruled: readonly number[], { x, scale }: Evidence): Promise<number> {
  const data = x.data.slice();
  for (const row of upTo(x.rows))
    for (const at of ruled) data[row * x.cols + at] = x.data[((row + 1) % x.rows) * x.cols + at]!;
  async function predict(rows: Matrix): Promise<ArrayLike<number>> {
    const predicted = (await model.predict(rows)) as RegressionPrediction | ClassPrediction;
    return "mean" in predicted ? predicted.mean : predicted.probabilities.data;
  }
  const [before, after] = [await predict(x), await predict({ ...x, data })];
  const squares = upTo(before.length).reduce((sum, at) => sum + (after[at]! - before[at]!) ** 2, 0);
  // What one class gains another loses, so each move is counted twice.
  const unit = before.length > x.rows ? Math.SQRT2 * LOG_ODDS_TO_CHANCE : scale;
  return Math.sqrt(squares / (2 * x.rows)) / unit;
}

/** An estimate and its robust standard error. */
interface Effect {
  readonly size: number;
  readonly error: number;
}

const eitherWay = ({ size, error }: Effect): Effect => ({ size: Math.abs(size), error });

function labelAt({ y, predicted }: Evidence, row: number, output: number): number {
  return predicted.cols === 1 ? y[row]! : Number(y[row] === output);
}

function residuals(evidence: Evidence, output: number): number[] {
  const { predicted, scale } = evidence;
  return upTo(predicted.rows).map(
    (row) => (labelAt(evidence, row, output) - predicted.data[row * predicted.cols + output]!) / scale,
  );
}

function meanOf(values: readonly number[]): Effect {
  const size = values.reduce((sum, value) => sum + value, 0) / values.length;
  return { size, error: Math.sqrt(values.reduce((sum, value) => sum + value ** 2, 0)) / values.length };
}

/** The slope of the residuals per standard deviation of a feature. */
function trend(evidence: Evidence, feature: number, output: number): Effect {
  const { rows, cols, data } = evidence.x;
  const values = upTo(rows).map((row) => data[row * cols + feature]!);
  const { size: centre } = meanOf(values);
  const spread = Math.sqrt(meanOf(values.map((value) => (value - centre) ** 2)).size) || 1;
  return meanOf(residuals(evidence, output).map((residual, row) => (residual * (values[row]! - centre)) / spread));
}

/** A rule tilts even a flat response a little its own way. Only a trend beyond that tilt comes from the labels. */
async function forbiddenTrend(model: Model, rule: BoundRule, evidence: Evidence): Promise<Effect> {
  const rises = rule.kind === "increasing";
  const own = await measureRule(model, { ...rule, kind: rises ? "decreasing" : "increasing" }, evidence, 8);
  const logOddsToChance = evidence.predicted.cols > 1 ? LOG_ODDS_TO_CHANCE : 1;
  const feature = evidence.features.findIndex(({ column, role }) => column === rule.columns[0] && role === "value");
  const { size, error } = trend(evidence, feature, rule.output ?? 0);
  return { size: (rises ? -size : size) - own.mean * logOddsToChance, error };
}

function forbiddenEffects(rule: BoundRule, evidence: Evidence): Effect[] {
  const { kind, output, min, max, label } = rule;
  const { predicted, scale } = evidence;
  const outputs = output === undefined ? upTo(predicted.cols) : [output];
  const marks = evidence.columns[label];
  if (kind === "ignore")
    return featuresOf(rule, evidence).flatMap((feature) =>
      outputs.map((at) => eitherWay(trend(evidence, feature, at))),
    );
  if (kind === "parity") {
    const groups = [...new Set(marks)].filter((group) => group >= 0);
    return outputs.flatMap((at) => {
      const left = residuals(evidence, at);
      const labels = left.map((_, row) => labelAt(evidence, row, at) / scale);
      const { size: centre } = meanOf(labels);
      return groups.map((group) => {
        const own = (values: number[]): number[] => values.filter((_, row) => marks![row] === group);
        // The rule also closes a gap that is there by chance, and that varies as the labels do, not as their noise.
        const byChance =
          meanOf(own(labels).map((label) => label - centre)).error * Math.sqrt(1 - own(labels).length / labels.length);
        const { size, error } = eitherWay(meanOf(own(left)));
        return { size, error: Math.max(error, byChance) };
      });
    });
  }
  const at = outputs[0]!;
  return [
    { limit: min, side: 1 },
    { limit: max, side: -1 },
  ].flatMap(({ limit, side }) => {
    if (limit === undefined) return [];
    const beyond = (value: number): number => (side * (limit - value)) / scale;
    const held = upTo(predicted.rows).filter(
      (row) => (marks?.[row] ?? 1) === 1 && beyond(predicted.data[row * predicted.cols + at]!) > -AT_LIMIT,
    );
    return [meanOf(held.map((row) => beyond(labelAt(evidence, row, at))))];
  });
}
