import { deriveKey } from "@shiftwise/core";
import { mean } from "@shiftwise/core/statistics";
import { type Fitted, openFit } from "@shiftwise/model/parts";
import type { Fold } from "../data/folds.js";
import { pickRows } from "../data/rows.js";
import { middleOf } from "../learners/ladder.js";
import type { Learner } from "../learners/learner.js";
import { type LearnerName, LEARNERS, partnersAmong } from "../learners/registry.js";
import type { Trainer } from "../learners/trainer.js";
import type { Problem } from "../methods/problem.js";
import { lead, lossOf, outcomeOf } from "../scoring/outcomes.js";
import { encodeTables, sourceAnew } from "../tables/encode.js";
import type { Outcome } from "../tasks/task.js";
import { forwardFolds, pastOrigin, shortened, stretchesIn, withSay } from "../selection/forward-folds.js";
import { averaged } from "../selection/shares.js";
import { aheadOf, type Timeline } from "../tables/timeline.js";

/** How far a trend may be followed, in standard deviations of the source's times. At 0 the last level is held. */
const REACHES = [0, 0.3, 1.5];
/** A row's weight may halve with each such share of the source's span. */
const HALF_LIVES = [0.25, 0.08];
/** A bolder trend and weights must lead by so many standard errors. Weights must also lower the loss by a share. */
const EVIDENCE = { trend: 0.5, weights: 2, gain: 0.02 };
/** Rows that are near in time err together, so a fold counts as this many. */
const BLOCKS = 6;
const MOST_ROWS = 50_000;

interface Choice extends Pick<Timeline, "reach" | "weights"> {
  readonly outcomes: readonly Outcome[];
}

function recencyWeights({ times, start, end }: Timeline, halfLife: number): Float64Array {
  const weights = times.map((time) => 2 ** ((Math.max(start, Math.min(end, time)) - end) / (halfLife * (end - start))));
  const usual = mean(weights);
  return weights.map((weight) => weight / usual);
}

/** Stage 3: lets forward folds say how far a trend is followed, and whether recent rows count for more. */
export async function followTime(problem: Problem, trainerFor: (problem: Problem) => Trainer): Promise<Problem> {
  const { tables, encoded, setup, budget, learners } = problem;
  const time = aheadOf(tables);
  const folds = time ? forwardFolds(time, budget.trialKey).map(shortened) : [];
  if (!time || folds.length === 0) return problem;
  const [{ source, features }, trainer] = [encoded.data, trainerFor(problem)];
  // Trees alone do not read the time, but may still gain from weights.
  const readers = [learners[0]!, ...partnersAmong(learners, setup)].filter((name) => LEARNERS[name].isNetwork);

  async function fitBefore({ kept }: Fold, learner: LearnerName, weights?: Float64Array): Promise<Fitted> {
    const { steps = budget.trialSteps }: Learner = LEARNERS[learner];
    const settings = middleOf(LEARNERS[learner].ladder(source.y.length, { isShifted: true, passed: [time!.feature] }));
    const run = { settings, steps, key: deriveKey(budget.trialKey, "time"), mode: "draft" } as const;
    const data = { source: pickRows({ ...source, weights }, kept.subarray(0, MOST_ROWS)), features };
    return openFit(await trainer.train({ learner, data, run }));
  }
  /** Of the fits' average. */
  function outcomeOn(fits: readonly Fitted[], fold: Fold, reach: number, place: number): Outcome {
    const rows = pastOrigin(
      pickRows(source, fold.heldOut),
      time!.isRuled ? fold : { origin: { ...fold.origin!, reach } },
    );
    const outcome = averaged(
      fits.map((fitted) => outcomeOf(fitted, rows, setup.rules)),
      fits.map(() => 1 / fits.length),
    );
    return {
      ...withSay(outcome, fold),
      groups: stretchesIn(fold, time!, BLOCKS).map((stretch) => BLOCKS * place + stretch),
    };
  }
  async function bestUnder(weights?: Float64Array): Promise<Choice> {
    const tried = readers.length > 0 ? readers : learners.slice(0, 1);
    const fits = await Promise.all(
      folds.map((fold) => Promise.all(tried.map((name) => fitBefore(fold, name, weights)))),
    );
    return (readers.length > 0 && !time!.isRuled ? REACHES : [0])
      .map((reach) => ({ reach, weights, outcomes: folds.map((fold, at) => outcomeOn(fits[at]!, fold, reach, at)) }))
      .reduce((held, next) => (lead(next.outcomes, held.outcomes) > EVIDENCE.trend ? next : held));
  }

  const [even, gentle] = await Promise.all([bestUnder(), bestUnder(recencyWeights(time, HALF_LIVES[0]!))]);
  const pays = (next: Choice, held: Choice): boolean =>
    lead(next.outcomes, held.outcomes) > EVIDENCE.weights &&
    lossOf(next.outcomes) < (1 - EVIDENCE.gain) * lossOf(held.outcomes);
  const steep = pays(gentle, even) ? await bestUnder(recencyWeights(time, HALF_LIVES[1]!)) : undefined;
  const { reach, weights } = !steep ? even : pays(steep, gentle) ? steep : gentle;
  const followed = { ...tables, time: { ...time, reach, weights } };
  return { ...problem, tables: followed, encoded: reach > 0 ? encodeTables(followed, sourceAnew(tables)) : encoded };
}
