// Cheaper fits, for tests of one method, posterior or rule. A test of what happens by default calls `fitTable`.
import { startExecution } from "../src/execution/execution.js";
import { fitPrepared } from "../src/fit.js";
import { LEARNERS } from "../src/learners/registry.js";
import { METHODS } from "../src/methods/registry.js";
import { planWithoutTrials } from "../src/selection/on-source.js";
import { adapt } from "../src/stages/adapt.js";
import { calibrate } from "../src/stages/calibrate.js";
import { diagnoseTarget } from "../src/stages/diagnose.js";
import { prepare } from "../src/stages/prepare.js";
import { report } from "../src/stages/report.js";
import { review } from "../src/stages/review.js";
import { train } from "../src/stages/train.js";
import { update } from "../src/stages/update.js";

async function runStages(table, options, { budget, choose, diagnoses = true }) {
  const full = prepare(table, options);
  const prepared = { ...full, budget: { ...full.budget, ...budget } };
  const execution = await startExecution(prepared, options);
  try {
    const diagnosed = diagnoses ? await diagnoseTarget(prepared, execution.diagnosisJobs) : prepared;
    const problem = await adapt(diagnosed, execution.trainerFor(diagnosed));
    const trainer = execution.trainerFor(problem);
    const plan = await choose(problem, trainer);
    const trained = await train(problem, plan, trainer);
    const calibrated = calibrate(problem, plan, trained);
    const source = { problem, plan, trained, calibrated, rules: review(problem, trained, calibrated.parts) };
    const results = problem.heldBack ? await update(problem, source, execution.trainerFor) : source;
    return await report(results, execution.summary());
  } finally {
    await execution.end();
  }
}

/** All the stages of `fitTable`, with fewer than its 3,000 steps for the final fit and 1,500 for each trial. */
export async function fitBriefly(table, options, { steps = 600, trialSteps = steps / 2 } = {}) {
  const full = prepare(table, options);
  return fitPrepared({ ...full, budget: { ...full.budget, steps, trialSteps } }, options);
}

function fixedPlan(problem, learner = "network") {
  const plan = planWithoutTrials(problem, problem.method ?? "source-only");
  const source = { ...plan.recipe, method: "source-only" };
  const partners = learner === "network" ? [] : [{ learner, settings: LEARNERS[learner].ladder()[0], share: 0.9 }];
  const blend = { ...plan.recipe.blend, partners };
  return { ...plan, recipe: { ...plan.recipe, source, blend, weights: problem.adaptation.weights } };
}

/**
 * The final fit alone: a network with the most cautious settings, no blend, and no held-out rows for its doubt. Unless
 * `diagnoses` is set, the tables are compared only for a method that changes the rows. It cannot go on from a model.
 * Another `learner` gets nine tenths of the say.
 */
export function fitWithoutTrials(
  table,
  options,
  { diagnoses = METHODS[options.method]?.adapt, learner, ...budget } = {},
) {
  return runStages(table, options, {
    budget,
    choose: (problem) => fixedPlan(problem, learner),
    diagnoses: Boolean(diagnoses),
  });
}
