import { createKey, takeRows } from "@shiftwise/core";
import type { Images } from "@shiftwise/datasets";
import { loadMnist } from "@shiftwise/datasets/node";
import { DEFAULT_ACQUISITION } from "@shiftwise/uncertainty";
import type { Benchmark, Result, Settings } from "../benchmark.js";
import { eachSeed } from "../seeds.js";
import { mean, spread } from "../statistics.js";
import { type Checkpoint, type Labelled, learnActively, RECIPE, type Strategy } from "./active-learning-loop.js";

const ARMS: Readonly<Record<string, Strategy | undefined>> = {
  random: undefined,
  entropy: { rule: "entropy", batch: "top" },
  entropyDiverse: { rule: "entropy", batch: "diverse" },
  margin: { rule: "margin", batch: "top" },
  marginDiverse: { rule: "margin", batch: "diverse" },
  mutualInformation: { rule: "mutual-information", batch: "top" },
  mutualInformationDiverse: { rule: "mutual-information", batch: "diverse" },
  mutualInformationSampled: { rule: "mutual-information", batch: "sampled" },
};

/** Margins, in a batch that passes over rows like a chosen one. */
const DEFAULT_ARM = Object.keys(ARMS).find(
  (arm) => ARMS[arm]?.rule === DEFAULT_ACQUISITION && ARMS[arm].batch === "diverse",
)!;

/** Averages each 2 × 2 block of pixels, which makes the 2,000 fits of a run affordable. */
export function halve({ x, y, height, width }: Images): Labelled {
  const cols = (height >> 1) * (width >> 1);
  const data = new Float32Array(x.rows * cols);
  for (let row = 0, at = 0; row < x.rows; row++)
    for (let top = 0; top + 1 < height; top += 2)
      for (let left = 0; left + 1 < width; left += 2) {
        const from = row * x.cols + top * width + left;
        data[at++] = (x.data[from]! + x.data[from + 1]! + x.data[from + width]! + x.data[from + width + 1]!) / 4;
      }
  return { x: { rows: x.rows, cols, data }, y };
}

function between({ x, y }: Labelled, start: number, end: number): Labelled {
  const rows = Array.from({ length: end - start }, (_, at) => start + at);
  return { x: takeRows(x, rows), y: rows.map((row) => y[row]!) };
}

export async function compareStrategies(
  mnist: { readonly train: Images; readonly test: Images },
  { quick, validate, seeds = quick ? 1 : 10, seedRunner, log }: Settings,
): Promise<Result> {
  const train = halve(mnist.train);
  const cut = Math.floor((train.x.rows * 5) / 6);
  const pool = validate ? between(train, 0, cut) : train;
  const whole = validate ? between(train, cut, train.x.rows) : halve(mnist.test);
  const test = quick ? between(whole, 0, Math.min(500, whole.x.rows)) : whole;
  const recipe = quick ? { ...RECIPE, lastLabels: 40, candidates: 200 } : RECIPE;
  const checkpoints = quick ? [recipe.lastLabels] : [100, 200, recipe.lastLabels];

  // Each arm's curves are `[seeds, checkpoints]`.
  const curves: Record<string, Checkpoint[][]> = {};
  for (const [arm, strategy] of Object.entries(ARMS)) {
    curves[arm] = await eachSeed({ seeds, seedRunner }, async (seed) => {
      const curve = await learnActively(strategy, { pool, test, recipe, checkpoints, key: createKey(seed) });
      log(`${arm}, seed ${seed}: ${curve.at(-1)!.accuracy}`);
      return curve;
    });
  }
  const arms = Object.fromEntries(Object.entries(curves).map(([arm, own]) => [arm, summarise(own, curves.random!)]));
  const { gain, gainSpread } = arms[DEFAULT_ARM]!;
  const accuracies = Object.entries(arms).map(([arm, { accuracy }]): [string, number] => [arm, accuracy]);
  return {
    metrics: { gain, gainSpread, ...Object.fromEntries(accuracies) },
    scoredOn: validate ? "validation" : "test",
    defaultArm: DEFAULT_ARM,
    arms,
    recipe,
  };
}

interface Summary {
  /** At the last checkpoint, as are the gains. */
  readonly accuracy: number;
  readonly spread: number;
  /** Over random choice under the same seed. */
  readonly gain: number;
  readonly gainSpread: number;
  readonly accuracies: number[];
  readonly curve: Checkpoint[];
}

function summarise(curves: Checkpoint[][], random: Checkpoint[][]): Summary {
  const accuracies = curves.map((curve) => curve.at(-1)!.accuracy);
  const gains = accuracies.map((accuracy, seed) => accuracy - random[seed]!.at(-1)!.accuracy);
  return {
    accuracy: mean(accuracies),
    spread: spread(accuracies),
    gain: mean(gains),
    gainSpread: spread(gains),
    accuracies,
    curve: curves[0]!.map(({ labels }, at) => ({
      labels,
      accuracy: mean(curves.map((curve) => curve[at]!.accuracy)),
      logLoss: mean(curves.map((curve) => curve[at]!.logLoss)),
    })),
  };
}

export const activeLearning: Benchmark = {
  name: "active-learning",
  summary: "Accuracy on MNIST with 300 labels, chosen 10 at a time by each acquisition rule and at random",
  run: async (settings) => compareStrategies(await loadMnist(), settings),
};
