import { mean } from "@shiftwise/core/statistics";
import { distributionFor } from "@shiftwise/model/parts";
import { LEAST_ROWS } from "../data/folds.js";
import { withFamily } from "../learners/learner.js";
import type { Trainer } from "../learners/trainer.js";
import type { Problem } from "../methods/problem.js";
import { type FamilyScore, scoreFamily } from "../scoring/families.js";
import { effectiveUnits, lead, lossOf, pool } from "../scoring/outcomes.js";
import { setUpTrials } from "../selection/on-source.js";
import { chooseNoise } from "../selection/settings.js";
import { tryOut } from "../selection/trials.js";
import type { FamilyOption } from "../tables/families.js";
import type { FamilyChoice, Outcome } from "../tasks/task.js";
import { figure } from "../wording/words.js";

const EVIDENCE = {
  /** Another family replaces the usual one if it makes held-out labels likelier by this many nats in all, and for each. */
  nats: 4,
  natsPerRow: 0.01,
  /**
   * A family's own training gives way to least squares if its RMSE is worse by either of these, in standard errors and as a
   * share. A few large labels set that RMSE, so a small gap must be very clear, and a large one never is.
   */
  worse: [
    { errors: 2, share: 0.02 },
    { errors: 1, share: 0.15 },
  ],
};

/** One way to train, on the folds that judge its means and on those that judge its errors' shape. */
type Tried = Readonly<Record<"judging" | "random", Outcome[]>>;

interface Scored {
  readonly choice: FamilyChoice;
  readonly score: FamilyScore;
  readonly loss: number;
}

const bestOf = (all: readonly Scored[]): Scored => all.reduce((least, next) => (next.loss < least.loss ? next : least));

const isWorse = ({ judging: own }: Tried, { judging: plain }: Tried): boolean =>
  EVIDENCE.worse.some(({ errors, share }) => lead(plain, own) > errors && lossOf(own) > (1 + share) * lossOf(plain));

const shaped = (choice: FamilyChoice, { shape }: FamilyScore): FamilyChoice =>
  shape === undefined ? choice : { ...choice, family: { ...choice.family, shape } };

/** Stage 4: chooses the family of an amount, and its shape, by how likely each makes held-out labels. */
export async function chooseFamily(problem: Problem, trainer: Trainer): Promise<Problem> {
  const { families, setup, start, encoded } = problem;
  const [usual] = families as [FamilyOption];
  const isSettled = families.length === 1 && (setup.classes > 0 || !distributionFor(setup.family).shape.shapes);
  if (isSettled || start || encoded.data.foreign) return problem;
  const { trials, folds, learner, ladder } = setUpTrials(problem, "source-only", trainer);
  if (encoded.data.source.y.length < LEAST_ROWS || folds.random.length === 0) return problem;
  // Selection tries this one in any case.
  const member = { learner, settings: ladder[1]! };
  async function attempt(family?: FamilyChoice): Promise<Tried> {
    const on = (some: typeof folds.random): Promise<Outcome[]> => tryOut({ ...trials, family }, member, some, "draft");
    const [judging, random] = await Promise.all([on(folds.judging), on(folds.random)]);
    return { judging, random };
  }
  const withShape = (choice: FamilyChoice, score: FamilyScore, familyReason?: string): Problem => ({
    ...{ ...problem, familyReason },
    setup: withFamily(setup, shaped(choice, score)),
  });
  if (families.length === 1) return withShape(usual.own, scoreFamily(usual.own.family, pool((await attempt()).random)));

  // One trial with a link stands for all the families that have one, since their means differ little.
  const linked = families.find(({ own }) => own.link)?.own;
  const [plain, logged] = await Promise.all([attempt(), linked && attempt(linked)]);
  const usesLink = logged !== undefined && !isWorse(logged, plain);
  const heldOut = pool(plain.random);
  const scoreOn = (choice: FamilyChoice, outcome: Outcome, isByRow = false): Scored => {
    const score = scoreFamily(choice.family, outcome, isByRow);
    return { choice, score, loss: mean(score.losses, heldOut.rowWeights) };
  };
  let scored = families.map(({ own, leastSquares }) =>
    own.link && usesLink ? scoreOn(own, pool(logged.random)) : scoreOn(own.link ? leastSquares : own, heldOut),
  );
  // A noise that varies by row looks like a heavy tail, so the families without a support are compared again under it.
  const isFree = ({ choice }: Scored): boolean => !distributionFor(choice.family).shape.support;
  if (bestOf(scored) !== scored[0] && isFree(bestOf(scored))) {
    const settings = await chooseNoise(trials, member, folds.random);
    const byRow =
      settings.noise === "by-row" && pool(await tryOut(trials, { learner, settings }, folds.random, "draft"));
    if (byRow) scored = scored.map((each) => (isFree(each) ? scoreOn(each.choice, byRow, true) : each));
  }
  const best = bestOf(scored);
  const gain = scored[0]!.loss - best.loss;
  const rows = effectiveUnits({ ...heldOut, weights: heldOut.rowWeights ?? heldOut.y.map(() => 1) });
  const losses = scored.map(({ choice, loss }) => `${choice.family.name} ${loss.toFixed(3)}`).join(", ");
  const compared = `The log loss of held-out labels was: ${losses}.`;
  if (gain < Math.max(EVIDENCE.natsPerRow, EVIDENCE.nats / rows))
    return {
      ...problem,
      familyReason: `The family is ${setup.family.name}, since no other fits clearly better. ${compared}`,
    };

  const { shape } = distributionFor(best.choice.family);
  const own = shape.support ? logged : await attempt(shaped(best.choice, best.score));
  const isLeastSquares = own !== undefined && isWorse(own, plain);
  const why = isLeastSquares
    ? ` Its means are fitted by least squares, whose RMSE was ${figure(lossOf(plain.judging))} against ${figure(lossOf(own.judging))}.`
    : "";
  const reason = `The family is ${shape.name}: ${shape.words}. ${compared}${why}`;
  return withShape(isLeastSquares ? families[scored.indexOf(best)]!.leastSquares : best.choice, best.score, reason);
}
