import { createKey, type Key } from "@shiftwise/core";
import { loadMnist } from "@shiftwise/datasets/node";
import { obey } from "@shiftwise/domain-losses";
import type { Benchmark, Result, Settings } from "../benchmark.js";
import { chosenBy } from "../chosen-by.js";
import { PLAIN_RECIPE, runPlainRecipe } from "./decoy-plain-recipe.js";
import {
  chooseRows,
  compareArms,
  fitAndScore,
  ignoreFrame,
  isotropicPrior,
  learnStage,
  type Scores,
  type Split,
  withDecoys,
} from "./decoy-stages.js";

export type { Split };

/** Chosen with `--validate`. Every arm but `plainRecipe` gets the same network, guide, optimiser and steps. */
export const RECIPE = {
  priorSteps: 800,
  priorTau: 1e-4,
  epochs: 30,
  learningRate: 0.03,
  klWeight: 0.1,
  gain: 1,
  constraintTau: 0.1,
};

const ARMS = ["isotropic", "priorOnly", "priorAndConstraint", "clean", "plainRecipe"] as const;
type Arm = (typeof ARMS)[number];

/** One seed of one arm, both stages included. */
async function runArm(
  arm: Exclude<Arm, "plainRecipe">,
  clean: Split,
  key: Key,
  settings: typeof RECIPE,
): Promise<Scores> {
  const recipe = { ...settings, width: 50 };
  const images = arm === "clean" ? clean : withDecoys(clean, key);
  const frame = ignoreFrame(images.train);
  const learns = arm === "priorOnly" || arm === "priorAndConstraint";
  const prior = learns ? await learnStage(images.train.x, frame, recipe, key) : isotropicPrior(recipe);
  const terms = arm === "priorAndConstraint" ? [obey(frame, { tau: recipe.constraintTau })] : [];
  return fitAndScore(images, { prior, terms }, recipe, key);
}

export async function runArms(mnist: Split, settings: Settings): Promise<Result> {
  const images = chooseRows(mnist, settings);
  const recipe = settings.quick ? { ...RECIPE, priorSteps: 300, epochs: 10 } : RECIPE;
  const plainRecipe = settings.quick ? { ...PLAIN_RECIPE, priorEpochs: 5 } : PLAIN_RECIPE;
  const { accuracies, arms } = await compareArms(chosenBy("SHIFTWISE_ARMS", ARMS), settings, (seed) => (arm) => {
    const key = createKey(seed);
    return arm === "plainRecipe"
      ? runPlainRecipe(withDecoys(images, key), plainRecipe, key)
      : runArm(arm, images, key, recipe);
  });
  return {
    metrics: accuracies,
    scoredOn: settings.validate ? "validation" : "test",
    arms,
    recipe,
    plainRecipe,
    peakMegabytes: process.resourceUsage().maxRSS / 1024,
  };
}

export const decoyMnist: Benchmark = {
  name: "decoy-mnist",
  summary: "Accuracy on MNIST with a misleading patch, with and without the knowledge that the frame does not matter",
  run: async (settings) => runArms(await loadMnist(), settings),
};
