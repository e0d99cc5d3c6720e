import { InputError, LEAST_PROBABILITY, type Matrix } from "@shiftwise/core";
import { groupRows, mean, upTo } from "@shiftwise/core/statistics";
import type { LabelEncoder } from "@shiftwise/datasets";
import type { Rule } from "@shiftwise/domain-losses";
import { type BoundRule, isIgnoring, kindOf, limitsPrediction, plainlyTrue } from "@shiftwise/model/parts";
import { categorical } from "@shiftwise/nn";
import { softmaxRows } from "@shiftwise/uncertainty";
import { largestFirst } from "../data/domains.js";
import type { LabelTask, Outcome } from "./task.js";

const MOST_INDICATORS = 5;
const CLASSES_LISTED = 20;
/** A rough model rules no class out. */
const LEAST_ROUGH_CHANCE = 0.02;

export const probabilitiesOf = ({ scores }: Outcome): Matrix<Float64Array> => softmaxRows(scores);

/** `[rows]`: the chance that each row's own class was given. */
export function trueChances(outcome: Outcome): Float64Array {
  const { cols, data } = probabilitiesOf(outcome);
  return outcome.y.map((label, row) => data[row * cols + label]!);
}

const indicator = (labels: Float64Array, of: number): Float64Array => labels.map((label) => Number(label === of));

/** How often the class changes along the column, beyond the least that it must, over how often it would by chance. */
function cutError(values: Float64Array, labels: Float64Array): number {
  // Rows with one value are put in a fixed scrambled order, so that a file sorted by class shows nothing.
  const scramble = (row: number): number => (row * 0.618034) % 1;
  const order = upTo(values.length).sort((a, b) => values[a]! - values[b]! || scramble(a) - scramble(b));
  const changes = order.filter((row, at) => at > 0 && labels[row] !== labels[order[at - 1]!]).length;
  const counts = groupRows(labels).map(({ length }) => length);
  const byChance = counts.reduce((sum, count) => sum + count * (1 - count / labels.length), 0);
  return byChance < 20 ? 1 : (changes - counts.length + 1) / byChance;
}

function bindRule(rule: Rule, encoder: LabelEncoder): Pick<BoundRule, "output"> {
  const { classes, column } = encoder;
  const bad = (problem: string): InputError => new InputError("BAD_RULE", `${rule.place} ${problem}.`);
  if (rule.class === undefined && (isIgnoring(rule) || kindOf(rule).about === "groups")) return {};
  const choices = `${classes.slice(0, CLASSES_LISTED).join(", ")}${classes.length > CLASSES_LISTED ? ", …" : ""}`;
  const output = rule.class === undefined ? plainlyTrue(classes) : encoder.classIndex(rule.class);
  if (rule.class === undefined && output === undefined)
    throw bad(`must say whose chance it is about. Add "class:" with one of ${choices}`);
  if (output === undefined)
    throw bad(`names the class "${rule.class}", which "${column}" lacks. Use one of ${choices}`);
  if (limitsPrediction(rule) && [rule.min, rule.max].some((end) => end !== undefined && (end < 0 || end > 1)))
    throw bad("limits the chance of a class. Give limits from 0 to 1, or use --task regression");
  return isIgnoring(rule) ? {} : { output };
}

export const classesTask: LabelTask = {
  amounts: () => undefined,
  classes: (labels) => labels,
  asNumbers: (labels, most = MOST_INDICATORS) =>
    largestFirst(labels)
      .slice(0, most)
      .map(([first]) => indicator(labels, labels[first!]!)),
  unexplained: cutError,
  // It could never predict a class that the labels lack, and they cannot show that as a loss.
  canStandAlone: (labels, classes) => new Set(labels).size === classes,

  bindRule,
  doubtsShaped: false,
  targets: indicator,
  steepest: 0.25,
  opposingSlope: { least: 0.5, byChance: 10 },

  noises: ["constant"],
  tilts: false,
  likelihood: ({ classes }) => categorical({ classes }),
  familySettings: ({ classes }) => ({ classes: classes! }),

  lossName: "log loss",
  toScores: (chances) => ({ ...chances, data: chances.data.map((chance) => Math.log(chance + LEAST_PROBABILITY)) }),
  toMeans: softmaxRows,
  rowLosses: (outcome) => trueChances(outcome).map((chance) => -Math.log(chance + LEAST_PROBABILITY)),
  toLoss: (meanLoss) => meanLoss,
  toNats: (loss) => loss,
  constant: (labels, classes, weights) =>
    upTo(classes).map((label) => Math.log(mean(indicator(labels, label), weights) + 0.5 / labels.length)),
  toParameters: (scores) => [...scores],
  roughLikelihood: (outcome) => ({
    logs: trueChances(outcome).map((chance) => Math.log(LEAST_ROUGH_CHANCE + chance)),
    fits: true,
  }),
};
