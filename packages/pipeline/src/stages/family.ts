import { mean } from "@shiftwise/core/statistics";
import { distributionFor } from "@shiftwise/model/parts";
import { LEAST_ROWS } from "../data/folds.js";
import type { Trainer } from "../learners/trainer.js";
import type { Problem } from "../methods/problem.js";
import { type FamilyScore, scoreFamily } from "../scoring/families.js";
import { effectiveUnits, withOwnWeights } from "../scoring/outcomes.js";
import { type FamilyTrial, losesTo, tryFamily, underFamily, withFloor } from "../selection/family-trials.js";
import type { FamilyOption } from "../tables/families.js";
import { learnsOwnNoise } from "../tasks/amount-likelihood.js";
import type { FamilyChoice, Outcome } from "../tasks/task.js";

/** Another family replaces the usual one if it makes held-out labels likelier by this many nats in all, and for each. */
const EVIDENCE = { nats: 4, natsPerRow: 0.01 };

interface Scored extends FamilyScore {
  /** With the best shape. */
  readonly choice: FamilyChoice;
  readonly loss: number;
}

const withShape = (choice: FamilyChoice, shape?: number): FamilyChoice =>
  shape === undefined ? choice : { ...choice, family: { ...choice.family, shape } };

function score(given: FamilyChoice, outcome: Outcome, isByRow = false): Scored {
  const choice = learnsOwnNoise(given) ? given : withFloor(given, outcome);
  const { losses, shape } = scoreFamily(choice.family, outcome, isByRow);
  return { choice: withShape(choice, shape), losses, loss: mean(losses, outcome.rowWeights) };
}

const bestOf = (all: readonly Scored[]): Scored => all.reduce((least, next) => (next.loss < least.loss ? next : least));
const hasSupport = ({ family }: FamilyChoice): boolean => distributionFor(family).shape.support !== undefined;

const LEAST_SQUARES =
  "Its means are fitted by least squares, since its own were biased or less accurate on held-out rows.";

/** Stage 5: chooses the family of an amount, and its shape, by how likely each makes held-out labels. */
export async function chooseFamily(problem: Problem, trainerFor: (problem: Problem) => Trainer): Promise<Problem> {
  const { families, setup, start, encoded } = problem;
  if (setup.classes > 0 || start) return problem;
  const [{ own: usual, leastSquares }] = families as [FamilyOption];
  const isSettled = families.length === 1 && learnsOwnNoise(usual) && !distributionFor(usual.family).shape.shapes;
  if (isSettled || encoded.data.foreign || encoded.data.source.y.length < LEAST_ROWS)
    return underFamily(problem, usual);
  const attempt = (choice: FamilyChoice): Promise<FamilyTrial> => tryFamily(underFamily(problem, choice), trainerFor);

  /** Student's t may write a long tail off as noise, and then gives no mean. A link may be the wrong one. */
  async function unlessBiased(
    choice: FamilyChoice,
    plain: FamilyTrial,
    leastSquares: FamilyChoice = { ...choice, isLeastSquares: true },
  ): Promise<[FamilyChoice, ...string[]]> {
    return losesTo(await attempt(choice), plain) ? [leastSquares, LEAST_SQUARES] : [choice];
  }

  if (families.length === 1) {
    const trial = await attempt(hasSupport(usual) ? usual : leastSquares);
    if (trial.heldOut.y.length === 0) return underFamily(problem, usual);
    const scored = score(usual, trial.heldOut);
    const [choice, familyReason] = hasSupport(usual) ? [scored.choice] : await unlessBiased(scored.choice, trial);
    return { ...underFamily(problem, choice), familyReason };
  }

  // One trial with a link stands for all the families that have one, since their means differ little.
  const linked = setup.effort.searches ? families.find(({ own }) => own.link)?.own : undefined;
  const [plain, logged] = await Promise.all([attempt(usual), linked && attempt(linked)]);
  const { heldOut } = plain;
  if (heldOut.y.length === 0) return problem;
  const usesLink = logged !== undefined && !losesTo(logged, plain);
  let scored = families.map((option) =>
    option.own.link
      ? usesLink
        ? score(option.own, logged.heldOut)
        : score(option.leastSquares, heldOut)
      : score(option.own, heldOut),
  );
  // A noise that varies by row looks like a heavy tail. Only a family with a link can learn one too.
  const byRow = bestOf(scored) !== scored[0] && !bestOf(scored).choice.link && (await plain.withNoiseByRow());
  if (byRow) scored = scored.map((each) => (hasSupport(each.choice) ? each : score(each.choice, byRow, true)));

  const best = bestOf(scored);
  const rows = effectiveUnits(withOwnWeights(heldOut));
  const losses = scored.map(({ choice, loss }) => `${choice.family.name} ${loss.toFixed(3)}`).join(", ");
  const compared = `The log loss of held-out labels was: ${losses}.`;
  if (scored[0]!.loss - best.loss < Math.max(EVIDENCE.natsPerRow, EVIDENCE.nats / rows))
    return {
      ...problem,
      familyReason: `The family is ${usual.family.name}, since no other fits clearly better. ${compared}`,
    };
  const { own } = families[scored.indexOf(best)]!;
  // Without a search, a link is tried only once its family has won.
  const [choice, ...why] =
    own.link && !logged
      ? await unlessBiased(withShape(own, best.choice.family.shape as number | undefined), plain, best.choice)
      : hasSupport(best.choice)
        ? [best.choice, ...(logged && !usesLink ? [LEAST_SQUARES] : [])]
        : await unlessBiased(best.choice, plain);
  const { name, words } = distributionFor(choice.family).shape;
  return {
    ...underFamily(problem, choice),
    familyReason: [`The family is ${name}: ${words}.`, compared, ...why].join(" "),
  };
}
