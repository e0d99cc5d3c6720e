import { learnersFor, partnersAmong } from "../learners/registry.js";
import type { Trainer } from "../learners/trainer.js";
import type { Problem } from "../methods/problem.js";
import { lead } from "../scoring/outcomes.js";
import { setUpTrials } from "./on-source.js";
import { ladderFor } from "./settings.js";
import { tryOut } from "./trials.js";

/** In standard errors of held-out loss. */
const CLEAR_LEAD = 2;

/**
 * The lead gives a blend its family, its noise and its doubt, so its errors must be like the blend's. Trees that lead to save time
 * give way to the network if a partner clearly beats them: their errors are then those of a wrong shape.
 */
export async function confirmLead(problem: Problem, trainerFor: (problem: Problem) => Trainer): Promise<Problem> {
  const { learners, setup } = problem;
  const partners = partnersAmong(learners, setup);
  if (setup.lead !== "trees" || partners.length === 0) return problem;
  const { trials, folds } = setUpTrials(problem, "source-only", trainerFor(problem));
  const [own, ...others] = await Promise.all(
    [learners[0]!, ...partners].map((learner) =>
      tryOut(trials, { learner, settings: ladderFor(problem, learner, folds)[0]! }, folds.judging, "draft"),
    ),
  );
  if (!others.some((other) => lead(other, own!) > CLEAR_LEAD)) return problem;
  const all = learnersFor("auto");
  return { ...problem, learners: all, setup: { ...setup, lead: all[0] } };
}
