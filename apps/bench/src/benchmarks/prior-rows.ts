import { createKey, deriveKey, type Key, permutation, takeRows } from "@shiftwise/core";
import type { Images } from "@shiftwise/datasets";
import { loadMnist } from "@shiftwise/datasets/node";
import type { Benchmark, Result, Settings } from "../benchmark.js";
import {
  chooseRows,
  compareArms,
  fitAndScore,
  ignoreFrame,
  isotropicPrior,
  learnStage,
  part,
  type Split,
  withDecoys,
} from "./decoy-stages.js";

/** Chosen with `--validate`. */
const RECIPE = {
  labelled: 1024,
  width: 50,
  gain: 1,
  priorSteps: 800,
  /** The prior narrows with √(τ / rows), so τ grows with stage 1's rows: arms then differ only in which rows they see. */
  tauPerRow: 1e-4 / 60_000,
  /** In place of epochs, so that fewer rows do not mean less training. */
  steps: 1000,
  learningRate: 0.03,
  /** Each is the most accurate of 0.03, 0.1 and 0.3. */
  klWeight: 0.03,
  isotropicKlWeight: 0.3,
};

type Range = readonly [start: number, end: number];

/** The rows of each stage, in multiples of the number of labelled rows. Those from 0 to 1 have labels. */
const ROWS = {
  isotropic: { stage1: undefined, stage2: [0, 1] },
  same: { stage1: [0, 1], stage2: [0, 1] },
  split: { stage1: [0.5, 1], stage2: [0, 0.5] },
  separate: { stage1: [1, 2], stage2: [0, 1] },
  extra: { stage1: [0, 16], stage2: [0, 1] },
} as const satisfies Record<string, { stage1?: Range; stage2: Range }>;
const ARMS = Object.keys(ROWS) as (keyof typeof ROWS)[];
const MOST_ROWS = ROWS.extra.stage1[1];

function drawImages(images: Images, count: number, key: Key): Images {
  const rows = permutation(key, images.x.rows).subarray(0, count);
  return { ...images, x: takeRows(images.x, rows), y: rows.map((row) => images.y[row]!) };
}

export async function runRows(mnist: Split, settings: Settings, full = RECIPE): Promise<Result> {
  const clean = chooseRows(mnist, settings);
  const recipe = settings.quick ? { ...full, labelled: 200, priorSteps: 200, steps: 100 } : full;
  const { accuracies, arms } = await compareArms(ARMS, settings, (seed) => {
    const key = createKey(seed);
    const drawn = drawImages(clean.train, MOST_ROWS * recipe.labelled, deriveKey(key, "rows"));
    const { train, test } = withDecoys({ train: drawn, test: clean.test }, key);
    const rowsIn = ([start, end]: Range): Images => part(train, start * recipe.labelled, end * recipe.labelled);
    return async (arm) => {
      const { stage1, stage2 } = ROWS[arm];
      const x = stage1 && rowsIn(stage1).x;
      const prior = x
        ? await learnStage(x, ignoreFrame(train), { ...recipe, priorTau: recipe.tauPerRow * x.rows }, key)
        : isotropicPrior(recipe);
      const klWeight = x ? recipe.klWeight : recipe.isotropicKlWeight;
      return fitAndScore({ train: rowsIn(stage2), test }, { prior }, { ...recipe, klWeight }, key);
    };
  });
  return { metrics: accuracies, scoredOn: settings.validate ? "validation" : "test", arms, recipe };
}

export const priorRows: Benchmark = {
  name: "prior-rows",
  summary: "With few labels on Decoy MNIST: whether a prior should be learned on the training rows or on others",
  run: async (settings) => runRows(await loadMnist(), settings),
};
