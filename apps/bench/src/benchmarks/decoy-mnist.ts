import { createKey, deriveKey, type Key } from "@shiftwise/core";
import { addDecoy, frameMask, type Images } from "@shiftwise/datasets";
import { loadMnist } from "@shiftwise/datasets/node";
import { ignore, obey } from "@shiftwise/domain-losses";
import { adam, categorical, cosineDecay, fit, type FitOptions, mlp } from "@shiftwise/nn";
import { isotropic, layerScaled, learnPrior, meanField } from "@shiftwise/variational";
import type { Benchmark, Result, Settings } from "../benchmark.js";
import { mean, spread } from "../statistics.js";

export interface Split {
  readonly train: Images;
  readonly test: Images;
}

/** Chosen with `--validate`. Every arm gets the same network, guide, optimiser and steps. */
export const RECIPE = {
  priorSteps: 800,
  priorTau: 1e-4,
  epochs: 30,
  learningRate: 0.03,
  klWeight: 0.1,
  gain: 1,
  constraintTau: 0.1,
};

const FRAME_PIXELS = 4;
const ARMS = ["isotropic", "priorOnly", "priorAndConstraint", "clean"] as const;
type Arm = (typeof ARMS)[number];

/** One seed of one arm, both stages included. The mask reaches training only through φ. */
export async function runArm(arm: Arm, images: Split, key: Key, recipe = RECIPE): Promise<number> {
  const painted = (part: keyof Split, patch: "by-label" | "random"): Images =>
    arm === "clean" ? images[part] : addDecoy(images[part], patch, deriveKey(key, part));
  const { x, y, height, width } = painted("train", "by-label");
  const frame = ignore({ mask: frameMask(height, width, FRAME_PIXELS) }, { form: "probe", relative: true });
  const common = { network: mlp([50, 50]), likelihood: categorical({ classes: 10 }), batchSize: 256 };

  // The isotropic prior has the scale that the base prior gives the two later layers.
  let prior: FitOptions["prior"] = isotropic({ scale: recipe.gain * Math.sqrt(2 / 50) });
  if (arm === "priorOnly" || arm === "priorAndConstraint")
    prior = await learnPrior(
      { source: { x } },
      {
        ...common,
        prior: layerScaled({ gain: recipe.gain }),
        knowledge: frame,
        tau: recipe.priorTau,
        fixMeans: true,
        only: ["kernel0"],
        steps: recipe.priorSteps,
        seed: deriveKey(key, "prior"),
      },
    );
  const model = await fit(
    { source: { x, y } },
    {
      ...common,
      prior,
      posterior: meanField({ klWeight: recipe.klWeight }),
      terms: arm === "priorAndConstraint" ? [obey(frame, { tau: recipe.constraintTau })] : [],
      optimiser: adam({ learningRate: cosineDecay(recipe.learningRate) }),
      epochs: recipe.epochs,
      seed: deriveKey(key, "posterior"),
    },
  );
  const test = painted("test", "random");
  const { classes } = await model.predict(test.x);
  return classes.filter((predicted, row) => predicted === test.y[row]).length / classes.length;
}

/** Rows `start` to `end`, sharing the images' memory. */
function part(images: Images, start: number, end: number): Images {
  const { cols, data } = images.x;
  const x = { rows: end - start, cols, data: data.subarray(start * cols, end * cols) };
  return { ...images, x, y: images.y.subarray(start, end) };
}

export async function runArms(
  mnist: Split,
  { quick, validate, seeds = quick ? 1 : 3, log }: Settings,
): Promise<Result> {
  const cut = Math.floor((mnist.train.x.rows * 5) / 6);
  const whole = validate
    ? { train: part(mnist.train, 0, cut), test: part(mnist.train, cut, mnist.train.x.rows) }
    : mnist;
  const first = (images: Images, rows: number): Images => part(images, 0, Math.min(rows, images.x.rows));
  const images = quick ? { train: first(whole.train, 4000), test: first(whole.test, 500) } : whole;
  const recipe = quick ? { ...RECIPE, priorSteps: 300, epochs: 10 } : RECIPE;

  const arms: Record<string, { accuracies: number[]; spread: number; seconds: number }> = {};
  for (const arm of ARMS) {
    const accuracies: number[] = [];
    const start = performance.now();
    for (let seed = 1; seed <= seeds; seed++) {
      accuracies.push(await runArm(arm, images, createKey(seed), recipe));
      log(`${arm}, seed ${seed}: ${accuracies.at(-1)}`);
    }
    arms[arm] = { accuracies, spread: spread(accuracies), seconds: (performance.now() - start) / 1000 / seeds };
  }
  return {
    metrics: Object.fromEntries(ARMS.map((arm) => [arm, mean(arms[arm]!.accuracies)])),
    scoredOn: validate ? "validation" : "test",
    arms,
    recipe,
    peakMegabytes: process.resourceUsage().maxRSS / 1024,
  };
}

export const decoyMnist: Benchmark = {
  name: "decoy-mnist",
  summary: "Accuracy on MNIST with a misleading patch, with and without the knowledge that the frame does not matter",
  run: async (settings) => runArms(await loadMnist(), settings),
};
