import { type Matrix, rowOf } from "@shiftwise/core";
import { mean, upTo } from "@shiftwise/core/statistics";
import type { Classes } from "../doubt/sets.js";
import { BAND, type ErrorWatch, type Residual } from "./error-watch.js";
import type { ErrorMemory } from "./memory.js";

/** In nats. A label's surprise counts up to here, so that a few wrong labels raise no alert. */
const MOST_SURPRISE = 5;
/** Trifles: a log loss higher by `nats` and a `share` of the expected one, and a class's log-odds or chance off by so much. */
const TRIFLE = { nats: 0.01, share: 0.05, odds: 0.25, chance: 0.005 };
/** Columns are tested against so many of the commonest classes. */
const MOST_TESTED = 4;
/** This many held-out rows correct half of the model's overconfidence. */
const HALF_CORRECTING = 50;
/** That of a model whose chances are right. `swing` is the standard deviation of `overrated` from one time to another. */
const CALIBRATED = { rows: 200, overrated: 0, confidence: 0, excess: 0, swing: 0 };

const surpriseAt = (chance = 0): number => Math.min(MOST_SURPRISE, -Math.log(chance));
const within = (share: number): number => Math.max(0, Math.min(1, share));

function residualOf(chance: number, isTrue: boolean): Residual {
  const variance = chance * (1 - chance) + TRIFLE.chance;
  return { error: Number(isTrue) - chance, allowed: TRIFLE.odds * variance, variance };
}

/**
 * The accuracy of rows with this mean confidence, if held-out ones with the confidence `usual` were `overrated`. A model that
 * underrates itself errs less by a share, so that it is never taken to be always right.
 */
export const likelyAccuracy = (confidence: number, overrated: number, usual: number): number =>
  within(confidence - overrated * (overrated < 0 ? Math.min(1, (1 - confidence) / (1 - usual)) : 1));

/** The mean and the variance of a row's surprise, if its chances are right. */
function expectedSurprise(chances: Float64Array): [number, number] {
  const surprises = chances.map(surpriseAt);
  const centre = mean(surprises, chances);
  return [
    centre,
    mean(
      surprises.map((each) => (each - centre) ** 2),
      chances,
    ),
  ];
}

/** From held-out chances, `[rows, classes]`, which are worth `rows` independent ones. */
export function classErrorMemory(
  chances: Matrix<Float64Array>,
  y: Float64Array,
  weights: Float64Array,
  rows: number,
): ErrorMemory {
  const over = (value: (own: Float64Array, label: number) => number): number =>
    (mean(
      y.map((label, row) => value(rowOf(chances, row), label)),
      weights,
    ) *
      rows) /
    (rows + HALF_CORRECTING);
  return {
    rows,
    confidence: mean(
      y.map((_, row) => Math.max(...rowOf(chances, row))),
      weights,
    ),
    overrated: over((own, label) => Math.max(...own) - Number(own.indexOf(Math.max(...own)) === label)),
    excess: over((own, label) => surpriseAt(own[label]) - expectedSurprise(own)[0]),
  };
}

export function watchClasses(
  memory: ErrorMemory | undefined,
  { classes, baseRates, positive }: { classes: readonly string[]; baseRates?: readonly number[]; positive?: number },
): ErrorWatch<Classes> {
  const { rows: heldOut, overrated, confidence, excess, swing } = { ...CALIBRATED, ...memory };
  const rates = baseRates ?? classes.map(() => 1 / classes.length);
  // The first of two classes says what the second does.
  const tested = upTo(classes.length)
    .sort((first, second) => rates[second]! - rates[first]!)
    .slice(0, classes.length === 2 ? 1 : MOST_TESTED);
  return {
    ...{ outputs: tested.length, mostResidual: 1 },
    residuals: ({ probabilities }, row, label) =>
      tested.map((at) => residualOf(rowOf(probabilities, row)[at]!, at === label)),
    unit: Math.sqrt((1 - mean(rates, rates)) / 2),
    checks: [
      { symptom: "the labels are less likely than expected", step: MOST_SURPRISE, kin: 1 },
      // One class is rarer only if another is commoner.
      ...classes.map((name) => ({
        symptom: `"${name}" is commoner than predicted`,
        step: 1,
        kin: classes.length / 2,
        isOfLevel: true,
      })),
    ],
    forecast: ({ probabilities, epistemic }, row) => [Math.max(...rowOf(probabilities, row)), epistemic[row]!],
    expected(means, _, rows) {
      const value = likelyAccuracy(means[0]!, overrated, confidence);
      const chance = BAND * Math.sqrt(Math.max(1 / rows, value * (1 - value)) * (1 / rows + 1 / heldOut));
      // The model's own doubt is common to the rows, so it does not average out.
      const reach = Math.hypot(chance, BAND * swing, means[1]! / 2);
      return { metric: "accuracy", value, low: within(value - reach), high: within(value + reach) };
    },
    isCovered: ({ set }, row, label) => set[row]!.includes(classes[label]!),
    errors: ({ probabilities, prediction }, row, label) => [
      Number(prediction[row] === classes[label]),
      ...rowOf(probabilities, row).map((chance, at) => chance - Number(at === label)),
    ],
    scores(means) {
      const gapOf = (at: number): number => Math.abs(means[at + 1]!);
      const shown = positive ?? upTo(classes.length).reduce((most, at) => (gapOf(at) > gapOf(most) ? at : most));
      return { actual: means[0]!, bias: means[shown + 1]!, biasedClass: classes[shown]! };
    },
    excesses({ probabilities }, row, label) {
      const chances = rowOf(probabilities, row);
      const [usual, variance] = expectedSurprise(chances);
      const allowed = (1 + TRIFLE.share) * usual + TRIFLE.nats + Math.max(0, excess);
      const ofClasses = Array.from(chances, (chance, at) => {
        const own = residualOf(chance, at === label);
        return [own.error - own.allowed, own.variance];
      });
      return [surpriseAt(chances[label]) - allowed, variance + MOST_SURPRISE * TRIFLE.nats, ...ofClasses.flat()];
    },
  };
}
