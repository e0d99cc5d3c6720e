import { deriveKey } from "@shiftwise/core";
import { mean } from "@shiftwise/core/statistics";
import { type Fitted, openFit } from "@shiftwise/model/parts";
import type { Fold } from "../data/folds.js";
import { pickRows } from "../data/rows.js";
import { middleOf } from "../learners/ladder.js";
import type { Learner } from "../learners/learner.js";
import { type LearnerName, LEARNERS } from "../learners/registry.js";
import type { Trainer } from "../learners/trainer.js";
import type { Problem } from "../methods/problem.js";
import { lead, lossOf, outcomeOf } from "../scoring/outcomes.js";
import { encodeTables, sourceAnew } from "../tables/encode.js";
import type { Outcome } from "../tasks/task.js";
import { forwardFolds, pastOrigin, shortened, stretchesIn, withSay } from "../selection/forward-folds.js";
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
  const [{ source, features }, [learner], trainer] = [encoded.data, learners as [LearnerName], trainerFor(problem)];
  const { steps = budget.trialSteps, isNetwork }: Learner = LEARNERS[learner];
  const settings = middleOf(LEARNERS[learner].ladder(source.y.length, { isShifted: true, passed: [time.feature] }));
  const run = { settings, steps, key: deriveKey(budget.trialKey, "time"), mode: "draft" } as const;

  function outcomeOn(fitted: Fitted, fold: Fold, reach: number, place: number): Outcome {
    const origin = time!.isRuled ? fold.origin : { ...fold.origin!, reach };
    return {
      ...withSay(outcomeOf(fitted, pastOrigin(pickRows(source, fold.heldOut), { origin }), setup.rules), fold),
      groups: stretchesIn(fold, time!, BLOCKS).map((stretch) => BLOCKS * place + stretch),
    };
  }
  async function bestUnder(weights?: Float64Array): Promise<Choice> {
    const rowsOf = ({ kept }: Fold): typeof source => pickRows({ ...source, weights }, kept.subarray(0, MOST_ROWS));
    const fits = await Promise.all(
      folds.map((fold) => trainer.train({ learner, data: { source: rowsOf(fold), features }, run })),
    );
    const opened = fits.map(openFit);
    return (isNetwork && !time!.isRuled ? REACHES : [0])
      .map((reach) => ({ reach, weights, outcomes: folds.map((fold, at) => outcomeOn(opened[at]!, fold, reach, at)) }))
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
