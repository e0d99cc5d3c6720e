import { InputError } from "@shiftwise/core";
import { atShare, mean, moments } from "@shiftwise/core/statistics";
import type { LabelEncoder } from "@shiftwise/datasets";
import type { Rule } from "@shiftwise/domain-losses";
import { type BoundRule, limitsPrediction } from "@shiftwise/model/parts";
import type { Likelihood } from "@shiftwise/nn";
import { ranksAmong } from "../diagnosis/columns.js";
import { amountLikelihood } from "./amount-likelihood.js";
import type { LabelTask, LikelihoodOptions, Outcome } from "./task.js";

/** Errors are taken for Student's t with this freedom. Rows fit if their median error is within `fits` usual ones. */
const ROUGH = { freedom: 4, fits: 2 };

/** One less the squared rank correlation. */
function rankError(values: Float64Array, labels: Float64Array): number {
  const ranks = (each: Float64Array): Float64Array => ranksAmong(each.toSorted(), each);
  const [first, second] = [ranks(values), ranks(labels)];
  const product = mean(first.map((rank, row) => (rank - 0.5) * (second[row]! - 0.5)));
  return 1 - ((product / (moments(first).sd * moments(second).sd)) ** 2 || 0);
}

function bindRule(rule: Rule, { column }: LabelEncoder, labels: Float64Array): Pick<BoundRule, "limitsLabels"> {
  const { place, conditions, min = -Infinity, max = Infinity } = rule;
  if (rule.class !== undefined)
    throw new InputError(
      "BAD_RULE",
      `${place} names a class, but "${column}" is predicted as an amount. Remove "class", or use --task classification.`,
    );
  const isBound = limitsPrediction(rule) && !conditions;
  return { limitsLabels: isBound ? labels.every((label) => label >= min && label <= max) : undefined };
}

// Without β-NLL, the network keeps a rule by writing some rows off as noise (Seitzer et al., 2022).
const likelihood = ({ noise, hasRules, inherited, ...choice }: LikelihoodOptions): Likelihood =>
  inherited ?? amountLikelihood(choice, { noise, beta: Number(noise === "by-row" && hasRules) });

export const errorsOf = ({ y, scores }: Outcome): Float64Array =>
  y.map((label, row) => Math.abs(label - scores.data[row]!));

export const amountsTask: LabelTask = {
  amounts: (labels) => labels,
  classes: () => undefined,
  asNumbers: (labels) => [labels],
  unexplained: rankError,
  canStandAlone: (labels, _, heldOutShare) => new Set(labels).size > heldOutShare * labels.length + 1,

  bindRule,
  doubtsShaped: true,
  targets: (labels) => labels,
  steepest: 1,
  opposingSlope: { least: 0.15, byChance: 3 },

  noises: ["constant", "by-row"],
  tilts: true,
  likelihood,
  familySettings: ({ centre, scale }) => ({ centre: (centre as number[])[0]!, scale: (scale as number[])[0]! }),

  lossName: "RMSE",
  toScores: (means) => means,
  toMeans: (scores) => ({ ...scores, data: scores.data.slice() }),
  rowLosses: (outcome) => errorsOf(outcome).map((error) => error ** 2),
  toLoss: Math.sqrt,
  toNats: (loss) => Math.log(loss + Number.MIN_VALUE),
  constant: (labels, _, weights) => [mean(labels, weights)],
  toParameters: (scores, { centre, scale }) => scores.map((score) => (score - (centre as number)) / (scale as number)),
  roughLikelihood(outcome, usual) {
    const errors = errorsOf(outcome).map((error) => error / usual);
    const logs = errors.map((error) => (-(ROUGH.freedom + 1) / 2) * Math.log1p(error ** 2 / ROUGH.freedom));
    return { logs, fits: atShare(errors.sort(), 0.5) <= ROUGH.fits };
  },
};
