import type { Feature, Matrix } from "@shiftwise/core";
import { columnOf, groupRows, mean, moments, rootMeanSquare, upTo } from "@shiftwise/core/statistics";
import {
  type BoundRule,
  directionOf,
  type Fitted,
  hasShape,
  isIgnoring,
  kindOf,
  limitsPrediction,
  measureRule,
  responseOf,
  type RuledRows,
  summarise,
} from "@shiftwise/model/parts";
import type { LabelTask } from "../tasks/task.js";

/** Training rows in random order, with what the model made of them. */
export interface RuleEvidence extends RuledRows {
  readonly task: LabelTask;
  readonly y: Float64Array;
  /** `[rows, classes]` of probabilities, or `[rows, 1]` of means. */
  readonly predicted: Matrix;
  /** The label's standard deviation; 1 for classes. */
  readonly scale: number;
  readonly features: readonly Feature[];
}

/** An effect counts from this many standard errors, and this size in probability or standard deviations of the label. */
const OPPOSITION = { errors: 2.5, size: 0.03 };
/** A prediction this near to a limit is taken to be held there by the rule. */
const AT_LIMIT = 0.15;
/** Slopes are only compared with thresholds, so a few draws do. */
const DRAWS = { ruled: 8, free: 4 };

/** An estimate and its robust standard error. */
interface Effect {
  readonly size: number;
  readonly error: number;
}

/**
 * Whether the labels lean against a rule. A fit that a rule holds back leaves the forbidden pattern in its residuals,
 * unless other columns can stand in for the ruled one. A `free` fit, without rules, shows that case.
 */
export function isOpposed(rule: BoundRule, evidence: RuleEvidence, fitted: Fitted, free?: Fitted): boolean {
  const effects = forbiddenEffects(rule, evidence, fitted);
  // Of several effects, the strongest is stronger by chance.
  const errors = Math.sqrt(OPPOSITION.errors ** 2 + 2 * Math.log(effects.length));
  if (effects.some(({ size, error }) => size > Math.max(OPPOSITION.size, errors * error))) return true;
  if (!free || kindOf(rule).about !== "slopes") return false;

  const { least, byChance } = evidence.task.opposingSlope;
  const ignored = isIgnoring(rule) ? featuresOf(rule, evidence) : undefined;
  const slope = ignored
    ? reliance(free, ignored, evidence)
    : measureRule(responseOf(free, DRAWS.free), rule, evidence).mean;
  return slope > Math.max(least, byChance * Math.sqrt((ignored?.length ?? 1) / evidence.x.rows));
}

function forbiddenEffects(rule: BoundRule, evidence: RuleEvidence, fitted: Fitted): Effect[] {
  const outputs = rule.output === undefined ? upTo(evidence.predicted.cols) : [rule.output];
  if (hasShape(rule)) return directionOf(rule) === 0 || rule.order ? [] : [forbiddenTrend(fitted, rule, evidence)];
  if (isIgnoring(rule))
    return featuresOf(rule, evidence).flatMap((feature) =>
      outputs.map((at) => eitherWay(trend(evidence, feature, at))),
    );
  if (limitsPrediction(rule)) return beyondLimits(rule, evidence, outputs[0]!);
  const groups = evidence.columns[rule.label];
  return groups ? outputs.flatMap((output) => groupGaps(groups, evidence, output)) : [];
}

const featuresOf = ({ columns }: BoundRule, { features }: RuleEvidence): number[] =>
  upTo(features.length).filter((at) => columns.includes(features[at]!.column));

/**
 * How far predictions move when each row takes the next one's `ruled` features, as the slope that would move them so.
 * A gradient would also count directions in which no two rows differ, such as all of a column's categories at once.
 */
function reliance(fitted: Fitted, ruled: readonly number[], { x, scale, task }: RuleEvidence): number {
  const data = x.data.slice();
  for (const row of upTo(x.rows))
    for (const at of ruled) data[row * x.cols + at] = x.data[((row + 1) % x.rows) * x.cols + at]!;
  const [before, after] = [summarise(fitted, x).means.data, summarise(fitted, { ...x, data }).means.data];
  const squares = before.reduce((sum, value, at) => sum + (after[at]! - value) ** 2, 0);
  // What one output gains another loses, so with several each move is counted twice.
  return Math.sqrt(squares / (2 * x.rows * Math.min(2, fitted.width))) / (scale * task.steepest);
}

const eitherWay = ({ size, error }: Effect): Effect => ({ size: Math.abs(size), error });

const residuals = ({ task, y, predicted, scale }: RuleEvidence, output: number): Float64Array =>
  task.targets(y, output).map((label, row) => (label - predicted.data[row * predicted.cols + output]!) / scale);

const meanOf = (values: Float64Array): Effect => ({
  size: mean(values),
  error: rootMeanSquare(values) / Math.sqrt(values.length),
});

/** The slope of the residuals per standard deviation of a feature. */
function trend(evidence: RuleEvidence, feature: number, output: number): Effect {
  const values = columnOf(evidence.x, feature);
  const { mean: centre, sd } = moments(values);
  return meanOf(residuals(evidence, output).map((residual, row) => (residual * (values[row]! - centre)) / (sd || 1)));
}

/** A rule tilts even a flat response a little its own way. Only a trend beyond that tilt comes from the labels. */
function forbiddenTrend(fitted: Fitted, rule: BoundRule, evidence: RuleEvidence): Effect {
  const direction = directionOf(rule);
  const feature = evidence.features.findIndex(({ column, role }) => column === rule.columns[0] && role === "value");
  const { size, error } = trend(evidence, feature, rule.output ?? 0);
  // The tilt takes time to measure, and can only make a trend smaller.
  if (-direction * size <= OPPOSITION.size) return { size: -direction * size, error };
  const opposite = { ...rule, kind: direction > 0 ? "decreasing" : "increasing" };
  const tilt = measureRule(responseOf(fitted, DRAWS.ruled), opposite, evidence).mean;
  return { size: -direction * size - tilt * evidence.task.steepest, error };
}

/** Each group's mean residual. */
function groupGaps(groups: Float64Array, evidence: RuleEvidence, output: number): Effect[] {
  const left = residuals(evidence, output);
  const labels = evidence.task.targets(evidence.y, output).map((label) => label / evidence.scale);
  const centre = mean(labels);
  return groupRows(groups)
    .filter(([first]) => groups[first!]! >= 0)
    .map((rows) => {
      const own = (values: Float64Array): Float64Array => Float64Array.from(rows, (row) => values[row]!);
      // The rule also closes a gap that is there by chance, and that varies as the labels do, not as their noise.
      const byChance =
        meanOf(own(labels).map((label) => label - centre)).error * Math.sqrt(1 - rows.length / left.length);
      const { size, error } = eitherWay(meanOf(own(left)));
      return { size, error: Math.max(error, byChance) };
    });
}

/** For each limit, how far past it the labels of the rows lie that are predicted near it. */
function beyondLimits({ min, max, label }: BoundRule, evidence: RuleEvidence, output: number): Effect[] {
  const { task, y, predicted, scale, columns } = evidence;
  const [labels, means] = [task.targets(y, output), columnOf(predicted, output)];
  return [min, max].flatMap((limit, end) => {
    if (limit === undefined) return [];
    const beyond = (value: number): number => (end === 0 ? limit - value : value - limit) / scale;
    const isHeld = (row: number): boolean => (columns[label]?.[row] ?? 1) === 1 && beyond(means[row]!) > -AT_LIMIT;
    return [meanOf(labels.filter((_, row) => isHeld(row)).map(beyond))];
  });
}
