import type { Settings } from "../learners/learner.js";
import { type LearnerName, LEARNERS } from "../learners/registry.js";
import type { Trainer } from "../learners/trainer.js";
import type { Problem } from "../methods/problem.js";
import { type MethodName, methodNamed } from "../methods/registry.js";
import { relevanceOf } from "../methods/weights.js";
import { taskOf } from "../tasks/registry.js";
import { aheadOf } from "../tables/timeline.js";
import { chooseBlend, tryBlend } from "./blend.js";
import type { Plan } from "./plan.js";
import { choosePrior } from "./prior.js";
import { type Member, NO_BLEND } from "./recipe.js";
import { chooseNoise, chooseSettings, ladderFor } from "./settings.js";
import type { Trials } from "./trials.js";
import { cutFolds, type Folds, NO_FOLDS } from "./validation.js";

/** The first learner's settings, and how they were judged. */
export interface Tuned extends Pick<Plan, "reasons" | "candidates"> {
  readonly trials: Trials;
  readonly folds: Folds;
  readonly first: Member;
  /** Whether the target still differs from the source, once the method has adapted the rows. */
  readonly isShifted: boolean;
}

/** How the source is cut and scored under a method, and the first learner's settings to try on it. */
export function setUpTrials(
  problem: Problem,
  name: MethodName,
  trainer: Trainer,
): Pick<Tuned, "trials" | "folds" | "isShifted"> & { learner: LearnerName; ladder: Settings[] } {
  const { shift, adaptation, learners } = problem;
  const { isBaseline, readsDomains: isTried } = methodNamed(name);
  const recency = problem.tables.time?.weights;
  const weights = adaptation?.weights?.map((weight, row) => weight * (recency?.[row] ?? 1)) ?? recency;
  const isShifted = !adaptation?.undoes && (shift?.diagnosis.shifted ?? false);
  const relevance = isShifted && !aheadOf(problem.tables) ? relevanceOf(shift!.diagnosis) : weights;
  const trials = { problem, trainer, weights, relevance, method: isTried ? name : undefined };
  const [learner] = learners as [LearnerName];
  const folds = cutFolds(trials, isShifted);
  return { trials, folds, isShifted, learner, ladder: ladderFor(problem, learner, folds, isBaseline) };
}

/** Cuts the source into folds, and chooses the first learner's settings by them. */
export async function tune(problem: Problem, name: MethodName, trainer: Trainer): Promise<Tuned> {
  const { trials, folds, isShifted, learner, ladder } = setUpTrials(problem, name, trainer);
  const chosen = await chooseSettings(trials, learner, ladder, folds.judging);
  const noisy = await chooseNoise(trials, { learner, settings: chosen }, folds.random);
  const { settings, ...ofPrior } = await choosePrior(trials, { learner, settings: noisy }, folds);
  return { trials, folds, first: { learner, settings }, isShifted, ...ofPrior };
}

/** Blends the learners if the method allows, and measures the result on all the folds. */
export async function planOnSource(tuned: Tuned, method: MethodName): Promise<Plan> {
  const { trials, folds, first } = tuned;
  const { problem, weights } = trials;
  const unblended = { blend: NO_BLEND, reasons: [], candidates: [] };
  const { blend, ...chosen } = methodNamed(method).isBaseline ? await chooseBlend(trials, first, folds) : unblended;
  // The noise is judged with full trust, since what shrinking costs within the source is no noise.
  const forNoise = problem.tables.groups?.areSubjects ? blend : { ...blend, trust: 1 };
  const [random, shifted, forward] = await Promise.all([
    tryBlend(trials, first, forNoise, folds.random),
    tryBlend(trials, first, blend, folds.shifted),
    tryBlend(trials, first, blend, folds.forward),
  ]);
  const tilts = folds.kind === "stand-in" && taskOf(problem.setup).tilts;
  const source = { ...first, method: "source-only", blend: NO_BLEND } as const;
  const recipe = { ...first, method, weights, blend, tilts, ...(!methodNamed(method).isBaseline && { source }) };
  const [reasons, candidates] = [
    [...tuned.reasons, ...chosen.reasons],
    [...tuned.candidates, ...chosen.candidates],
  ];
  return { reasons, candidates, method, recipe, folds, random, shifted, forward, warnings: [] };
}

/** For a fit with no trials on the source: they were made when its start was fitted, or would be of other columns. */
export function planWithoutTrials({ learners, tables }: Problem, method: MethodName): Plan {
  const [learner] = learners as [LearnerName];
  const recipe = { learner, settings: LEARNERS[learner].ladder(tables.source.y.length)[0]!, method, blend: NO_BLEND };
  return {
    method,
    recipe,
    folds: NO_FOLDS,
    random: [],
    shifted: [],
    forward: [],
    reasons: [],
    candidates: [],
    warnings: [],
  };
}
