import type { Fold } from "../data/folds.js";
import { withWeights } from "../data/rows.js";
import type { Learner, Run } from "../learners/learner.js";
import { LEARNERS } from "../learners/registry.js";
import type { Trainer } from "../learners/trainer.js";
import type { Problem } from "../methods/problem.js";
import type { MethodName } from "../methods/registry.js";
import type { Outcome } from "../tasks/task.js";
import { withSay } from "./forward-folds.js";
import type { Member } from "./recipe.js";

/** What the trials of one comparison share. */
export interface Trials {
  readonly problem: Problem;
  readonly trainer: Trainer;
  /** For training on the source's rows. */
  readonly weights?: Float64Array;
  /** For scoring them: how much each speaks for the target. */
  readonly relevance?: Float64Array;
  /** For a method that can be tried on the source. Others need a target, so the learner's own fit stands for them. */
  readonly method?: MethodName;
}

/** Trains without each fold of the source, and predicts it. */
export function tryOut(trials: Trials, member: Member, folds: readonly Fold[], mode: Run["mode"]): Promise<Outcome[]> {
  const { problem, trainer, weights, relevance, method } = trials;
  const { learner, settings } = member;
  const { trialSteps, trialKey: key } = problem.budget;
  const { steps = trialSteps }: Learner = LEARNERS[learner];
  // Without soft rules a trial is the same as a draft, which may have run already.
  const run = {
    settings,
    steps,
    key,
    mode: problem.setup.rules.some(({ isExact }) => !isExact) ? mode : "draft",
  } as const;
  const request = { learner, method, data: withWeights(problem.encoded.data, weights), run };
  async function holdOut(fold: Fold): Promise<Outcome> {
    const outcome = await trainer.tryOut(request, fold);
    // Later rows speak for the target by being later.
    if (fold.origin) return withSay(outcome, fold);
    if (!relevance) return outcome;
    return { ...outcome, weights: outcome.weights.map((own, at) => own * relevance[fold.heldOut[at]!]!) };
  }
  return Promise.all(folds.map(holdOut));
}
