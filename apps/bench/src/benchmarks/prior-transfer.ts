import { createKey, deriveKey, type Key, type Matrix } from "@shiftwise/core";
import { loadMnist } from "@shiftwise/datasets/node";
import { mlp, type Prior } from "@shiftwise/nn";
import { layerScaled, loadPrior, savePrior, transferPrior, type TransferPriorOptions } from "@shiftwise/variational";
import type { Benchmark, Result, Settings } from "../benchmark.js";
import {
  chooseRows,
  compareArms,
  fitAndScore,
  ignoreFrame,
  isotropicPrior,
  learnStage,
  type Split,
  withDecoys,
} from "./decoy-stages.js";

/** Chosen with `--validate`. Stage 1 is decoy-mnist's, and every arm gets the same stage 2. */
const RECIPE = {
  oldWidth: 50,
  width: 100,
  gain: 1,
  priorSteps: 800,
  priorTau: 1e-4,
  transferSteps: 500,
  epochs: 8,
  learningRate: 0.03,
  klWeight: 0.1,
};
type Recipe = typeof RECIPE;

const TRANSFERS = {
  moments: { method: "moments" },
  mmd: { method: "mmd" },
  outputsOnly: { method: "mmd", slopes: false },
  firstLayer: { method: "mmd", only: ["kernel0"] },
} as const satisfies Record<string, Partial<TransferPriorOptions>>;

const ARMS = ["isotropic", "outputsOnly", "moments", "mmd", "firstLayer", "relearned"] as const;

/** It gets the old prior's file and the pixels: no label, no mask and no φ. */
async function transfer(
  arm: keyof typeof TRANSFERS,
  file: Uint8Array,
  x: Matrix,
  recipe: Recipe,
  key: Key,
): Promise<Prior> {
  return transferPrior(
    await loadPrior(file),
    { source: { x } },
    {
      ...TRANSFERS[arm],
      network: mlp([recipe.width, recipe.width]),
      prior: layerScaled({ gain: recipe.gain }),
      steps: recipe.transferSteps,
      seed: deriveKey(key, "transfer"),
    },
  );
}

export async function runTransfer(mnist: Split, settings: Settings, full: Recipe = RECIPE): Promise<Result> {
  const clean = chooseRows(mnist, settings);
  const recipe = settings.quick ? { ...full, priorSteps: 300, transferSteps: 100, epochs: 4 } : full;
  const { accuracies, arms } = await compareArms(ARMS, settings, async (seed) => {
    const key = createKey(seed);
    const images = withDecoys(clean, key);
    const { x } = images.train;
    const frame = ignoreFrame(images.train);
    const file = await savePrior(await learnStage(x, frame, { ...recipe, width: recipe.oldWidth }, key));

    function priorOf(arm: (typeof ARMS)[number]): Prior | Promise<Prior> {
      if (arm === "isotropic") return isotropicPrior(recipe);
      return arm === "relearned" ? learnStage(x, frame, recipe, key) : transfer(arm, file, x, recipe, key);
    }
    return async (arm) => fitAndScore(images, { prior: await priorOf(arm) }, recipe, key);
  });
  return {
    // That of `transferPrior`'s default method.
    metrics: { gain: accuracies.mmd - accuracies.isotropic, ...accuracies },
    scoredOn: settings.validate ? "validation" : "test",
    arms,
    recipe,
  };
}

export const priorTransfer: Benchmark = {
  name: "prior-transfer",
  summary: "Decoy MNIST under a prior that was learned for a narrower network and moved without the knowledge",
  run: async (settings) => runTransfer(await loadMnist(), settings),
};
