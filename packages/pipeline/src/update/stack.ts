// Stacking (Wolpert, 1992; Yao et al., 2018), under a prior that favours the smallest change.
import { deriveKey } from "@shiftwise/core";
import { joined, mean, rootMeanSquare, upTo } from "@shiftwise/core/statistics";
import { distributionFor, openFit, type StoredFit } from "@shiftwise/model/parts";
import type { Problem } from "../methods/problem.js";
import type { MethodName } from "../methods/registry.js";
import { effectiveUnits, lossOf, outcomeOf, pickOutcome, pool } from "../scoring/outcomes.js";
import { averaged, chooseShares, weightsAmong } from "../selection/shares.js";
import { crossValidate, targetFolds } from "../selection/target-labels.js";
import { taskOf } from "../tasks/registry.js";
import type { Outcome } from "../tasks/task.js";
import { spreadsOf } from "./amount-changes.js";
import type { Contender } from "./candidates.js";
import { stacked } from "./stored.js";

/** A model that the labels were tried on. */
export interface Tried {
  readonly name: MethodName;
  /** The labelled rows in order, each predicted without its label. */
  readonly heldOut: Outcome;
  fit(): Promise<StoredFit>;
}

export interface Stack {
  readonly fit: StoredFit;
  readonly heldOut: Outcome;
  readonly shares: readonly number[];
}

/** The first model's weight in the prior. The others have none, so they must gain some nats to get a share. */
const FAVOUR = 3;
/** The log of the odds, before any label, that the others add nothing. */
const DOUBT = 1.5;
const SHARE_STEP = 0.05;
/** How many rows a skewed family's own noise counts as. */
const NOISE_ROWS = 6;

/** Cross-validates a contender on the labelled rows. */
export async function tryContender(problem: Problem, { name, readsLabels, fit }: Contender): Promise<Tried> {
  const {
    encoded: { data },
    budget,
    setup,
    start,
  } = problem;
  const whole = (): Promise<StoredFit> =>
    fit(data, { steps: budget.trialSteps, mode: "final", key: deriveKey(budget.key, "stack") });
  if (!readsLabels)
    return { name, heldOut: outcomeOf(openFit(await whole()), data.labelledTarget!, setup.rules), fit: whole };
  const outcomes = await crossValidate(problem, (known, run) =>
    known.labelledTarget!.x.rows > 0 ? fit(known, run) : Promise.resolve(start!.fitted.stored),
  );
  const order = joined(targetFolds(problem).map(({ heldOut }) => heldOut));
  const places = upTo(order.length).sort((first, second) => order[first]! - order[second]!);
  return { name, heldOut: pickOutcome(pool(outcomes), places), fit: whole };
}

/** The log-likelihood of the labelled rows under some shares. */
function evidenceFor({ setup, start }: Problem, outcomes: readonly Outcome[]): (shares: readonly number[]) => number {
  const [first, weights] = [outcomes[0]!, weightsAmong(outcomes, setup)];
  const rows = effectiveUnits(first);
  const lossUnder = (shares: readonly number[]): number => lossOf([{ ...averaged(outcomes, shares), weights }]);
  if (!first.family) return (shares) => -rows * lossUnder(shares);
  // Skewed labels may all be small by chance, and a model that predicts nothing would then seem perfect.
  const isSkewed = distributionFor(first.family).shape.support !== undefined;
  const floor = isSkewed ? rootMeanSquare(spreadsOf(start!, first), weights) * Math.sqrt(NOISE_ROWS / rows) : 0;
  return (shares) => -rows * Math.log(Math.hypot(lossUnder(shares), floor, Number.MIN_VALUE));
}

/**
 * One or two rows with large errors can make any model seem to help. So the others' shares are scaled by the chance that they
 * do, from a score test with robust errors (White, 1982).
 */
function asFarAsShown(shares: readonly number[], outcomes: readonly Outcome[], { setup }: Problem): number[] {
  const scaled = (factor: number): number[] =>
    shares.map((share, at) => (at > 0 ? factor * share : 1 - factor * (1 - share)));
  const [before, after] = [0, 0.01].map((factor) => taskOf(setup).rowLosses(averaged(outcomes, scaled(factor))));
  const gains = weightsAmong(outcomes, setup).map((weight, row) => weight * (before![row]! - after![row]!));
  const square = effectiveUnits(outcomes[0]!) * (mean(gains) / rootMeanSquare(gains)) ** 2 || 0;
  const others = scaled(1 / (1 + Math.exp(DOUBT - square / 2)))
    .slice(1)
    .map((share) => Math.round(share / SHARE_STEP));
  const steps = Math.round(1 / SHARE_STEP);
  return [
    Math.max(
      0,
      others.reduce((left, each) => left - each, steps),
    ),
    ...others,
  ].map((each, _, all) => each / all.reduce((sum, own) => sum + own));
}

/** Only those that get a share are fitted to all the rows. */
export async function stack(problem: Problem, tried: readonly Tried[], weights: Float64Array): Promise<Stack> {
  const outcomes = tried.map(({ heldOut }) => ({ ...heldOut, weights }));
  const favours = tried.map((_, at) => (at === 0 ? FAVOUR : 0));
  const shares = asFarAsShown(chooseShares(tried.length, evidenceFor(problem, outcomes), favours), outcomes, problem);
  const used = upTo(tried.length).filter((at) => at === 0 || shares[at]! > 0);
  const fits = await Promise.all(used.map((at) => tried[at]!.fit()));
  return {
    fit: stacked(
      fits,
      used.map((at) => shares[at]!),
    ),
    heldOut: averaged(outcomes, shares),
    shares,
  };
}
