// Trials of one way to fit an amount's mean: by least squares, with a log link, or by a robust loss.
import { mean, upTo } from "@shiftwise/core/statistics";
import { distributionFor } from "@shiftwise/model/parts";
import { meanScore } from "@shiftwise/transfer";
import type { Trainer } from "../learners/trainer.js";
import type { Problem } from "../methods/problem.js";
import { curvesFor } from "../rules/curves.js";
import { lead, lossOf, pool } from "../scoring/outcomes.js";
import { encodeTables, sourceAnew } from "../tables/encode.js";
import type { FamilyChoice, Outcome } from "../tasks/task.js";
import { setUpTrials } from "./on-source.js";
import { chooseNoise } from "./settings.js";
import { tryOut } from "./trials.js";

/** `errors` are standard errors, and the rest are shares of the RMSE. */
const LOSING = {
  /** A few large labels set an RMSE, so a small gap must be very clear, and a large one never is. */
  rmse: [
    { errors: 2, share: 0.02 },
    { errors: 1, share: 0.15 },
  ],
  /** The target lies further out than its stand-in, and there a wrong link's error compounds. So any loss counts. */
  standIn: 0.02,
  /** A mean error past that of least squares. */
  bias: { errors: 2, share: 0.1 },
};
const FLOOR_ROWS = 5;

/** The problem with this family. Under a link the label follows no straight line, so skewed columns are always compressed. */
export function underFamily(problem: Problem, choice: FamilyChoice): Problem {
  const { tables, encoded, adaptation } = problem;
  const { link, isLeastSquares, ...rest } = problem.setup;
  const setup = { ...rest, ...choice };
  const isStraight = encoded.transforms.every(({ feature, edges }) => !edges || feature === tables.time?.feature);
  if (!choice.link || !isStraight || adaptation?.undoes === "measurement") return { ...problem, setup };
  const removed = new Map(encoded.transforms.flatMap(({ feature, offset }) => (offset ? [[feature, offset]] : [])));
  const anew = encodeTables(tables, sourceAnew(tables), { removed, isLinked: true });
  return { ...problem, encoded: anew, setup: { ...setup, curves: curvesFor(setup.rules, anew.data, 1) } };
}

export interface FamilyTrial {
  /** On the folds that judge the means. */
  readonly judging: Outcome[];
  /** The one of those that stands in for the target. */
  readonly standIn?: Outcome;
  /** On random folds, where no shift distorts the errors' shape. */
  readonly heldOut: Outcome;
  /** The same with a noise that varies by row, if that is clearly better. */
  withNoiseByRow(): Promise<Outcome | undefined>;
}

export async function tryFamily(problem: Problem, trainerFor: (problem: Problem) => Trainer): Promise<FamilyTrial> {
  const { trials, folds, learner, ladder } = setUpTrials(problem, "source-only", trainerFor(problem));
  // Selection tries this one in any case.
  const member = { learner, settings: ladder[1] ?? ladder[0]! };
  const [judging, random] = await Promise.all(
    [folds.judging, folds.random].map((some) => tryOut(trials, member, some, "draft")),
  );
  return {
    judging: judging!,
    standIn: folds.kind === "stand-in" ? judging!.at(-1) : undefined,
    heldOut: pool(random!),
    async withNoiseByRow() {
      const settings = await chooseNoise(trials, member, folds.random);
      return settings.noise === "by-row"
        ? pool(await tryOut(trials, { learner, settings }, folds.random, "draft"))
        : undefined;
    },
  };
}

/** Whether a trial's means are clearly less accurate than those of least squares, or lie clearly to one side of them. */
export function losesTo(own: FamilyTrial, plain: FamilyTrial): boolean {
  const [ahead, ratio] = [lead(plain.judging, own.judging), lossOf(own.judging) / lossOf(plain.judging)];
  const { y, scores, rowWeights = y.map(() => 1), groups } = own.heldOut;
  const errorsOf = (means: Float64Array): Float64Array => y.map((label, row) => means[row]! - label);
  const { loss: bias, standardError } = meanScore(errorsOf(scores.data), rowWeights, groups);
  const excess = Math.abs(bias) - Math.abs(mean(errorsOf(plain.heldOut.scores.data), rowWeights));
  // A link's bias is removed when the fit is balanced.
  const isBiased =
    !distributionFor(own.heldOut.family!).shape.support &&
    excess > Math.max(LOSING.bias.errors * standardError, LOSING.bias.share * lossOf([plain.heldOut]));
  const failsOutside =
    own.standIn !== undefined && lossOf([own.standIn]) > (1 + LOSING.standIn) * lossOf([plain.standIn!]);
  return isBiased || failsOutside || LOSING.rmse.some(({ errors, share }) => ahead > errors && ratio > 1 + share);
}

/**
 * Least squares may take small means to 0 and below. They are raised to the least value that the labels of all rows
 * predicted so low do not exceed on average.
 */
export function withFloor(choice: FamilyChoice, { y, scores: { data: means } }: Outcome): FamilyChoice {
  const range = choice.family.range as { least: number };
  const rising = upTo(y.length).sort((first, second) => means[first]! - means[second]!);
  if (means[rising[0]!]! > range.least) return choice;
  let [count, sum] = [0, 0];
  for (const row of rising) {
    if (count >= FLOOR_ROWS && means[row]! > sum / count) break;
    [count, sum] = [count + 1, sum + y[row]!];
  }
  const least = Math.max(range.least, Number((sum / count).toPrecision(2)));
  return { ...choice, family: { ...choice.family, range: { ...range, least } } };
}
