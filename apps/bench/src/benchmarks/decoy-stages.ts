import { deriveKey, type Key, type Matrix } from "@shiftwise/core";
import { addDecoy, frameMask, type Images } from "@shiftwise/datasets";
import { ignore } from "@shiftwise/domain-losses";
import {
  adam,
  categorical,
  type ClassPrediction,
  cosineDecay,
  type DomainLoss,
  fit,
  type FitOptions,
  mlp,
  type Prior,
  type Term,
} from "@shiftwise/nn";
import { logLoss, topLabelCalibrationError } from "@shiftwise/uncertainty";
import { type FittedPrior, isotropic, layerScaled, learnPrior, meanField } from "@shiftwise/variational";
import type { Settings } from "../benchmark.js";
import { eachSeed } from "../seeds.js";
import { mean, spread } from "../statistics.js";

// What the benchmarks on Decoy MNIST share: the rows, the two stages and the scores.

export interface Split {
  readonly train: Images;
  readonly test: Images;
}

interface Size {
  /** Of each of the two hidden layers. */
  readonly width: number;
  readonly gain: number;
}

interface Stage1 extends Size {
  readonly priorSteps: number;
  readonly priorTau: number;
}

/** It has either `epochs` or `steps`. */
interface Stage2 extends Size, Pick<FitOptions, "epochs" | "steps"> {
  readonly learningRate: number;
  readonly klWeight: number;
}

export interface Scores {
  readonly accuracy: number;
  readonly logLoss: number;
  /** Top-label. */
  readonly calibrationError: number;
}

/** One arm over all seeds: its mean scores, and the seeds' accuracies with their standard deviation. */
export interface ArmSummary extends Scores {
  readonly accuracies: readonly number[];
  readonly spread: number;
  /** For one seed. */
  readonly seconds: number;
}

export const FRAME_PIXELS = 4;

/** Rows `start` to `end`, sharing the images' memory. */
export function part(images: Images, start: number, end: number): Images {
  const { cols, data } = images.x;
  const x = { rows: end - start, cols, data: data.subarray(start * cols, end * cols) };
  return { ...images, x, y: images.y.subarray(start, end) };
}

/** The images to train and to score on. With `validate`, the last sixth of the training set is scored. */
export function chooseRows(mnist: Split, { quick, validate }: Settings): Split {
  const cut = Math.floor((mnist.train.x.rows * 5) / 6);
  const whole = validate
    ? { train: part(mnist.train, 0, cut), test: part(mnist.train, cut, mnist.train.x.rows) }
    : mnist;
  const first = (images: Images, rows: number): Images => part(images, 0, Math.min(rows, images.x.rows));
  return quick ? { train: first(whole.train, 4000), test: first(whole.test, 500) } : whole;
}

/** The patch gives the label away in training, and is random at test time. */
export function withDecoys({ train, test }: Split, key: Key): Split {
  return {
    train: addDecoy(train, "by-label", deriveKey(key, "train")),
    test: addDecoy(test, "random", deriveKey(key, "test")),
  };
}

/** The knowledge. The mask reaches training only through this φ. */
export function ignoreFrame({ height, width }: Images): DomainLoss {
  return ignore({ mask: frameMask(height, width, FRAME_PIXELS) }, { form: "probe", relative: true });
}

export const modelOf = ({ width }: Pick<Size, "width">) =>
  ({ network: mlp([width, width]), likelihood: categorical({ classes: 10 }), batchSize: 256 }) as const;

/** It has the scale that the base prior gives the two later layers. */
export function isotropicPrior({ gain, width }: Size): Prior {
  return isotropic({ scale: gain * Math.sqrt(2 / width) });
}

/** Stage 1, which sees no label. */
export function learnStage(x: Matrix, knowledge: DomainLoss, recipe: Stage1, key: Key): Promise<FittedPrior> {
  return learnPrior(
    { source: { x } },
    {
      ...modelOf(recipe),
      prior: layerScaled({ gain: recipe.gain }),
      knowledge,
      tau: recipe.priorTau,
      fixMeans: true,
      only: ["kernel0"],
      steps: recipe.priorSteps,
      seed: deriveKey(key, "prior"),
    },
  );
}

/** Stage 2 on the training images, scored on the others. */
export async function fitAndScore(
  { train, test }: Split,
  { prior, terms }: { readonly prior: Prior; readonly terms?: readonly Term[] },
  recipe: Stage2,
  key: Key,
): Promise<Scores> {
  const model = await fit(
    { source: { x: train.x, y: train.y } },
    {
      ...modelOf(recipe),
      prior,
      posterior: meanField({ klWeight: recipe.klWeight }),
      terms,
      optimiser: adam({ learningRate: cosineDecay(recipe.learningRate) }),
      epochs: recipe.epochs,
      steps: recipe.steps,
      seed: deriveKey(key, "posterior"),
    },
  );
  return scoresOf(await model.predict(test.x), test);
}

export function scoresOf({ classes, probabilities }: ClassPrediction, test: Images): Scores {
  return {
    accuracy: classes.filter((predicted, row) => predicted === test.y[row]).length / classes.length,
    logLoss: logLoss(probabilities, test.y),
    calibrationError: topLabelCalibrationError(probabilities, test.y),
  };
}

/** Runs every arm on every seed, from 1. `prepare` does what a seed's arms share, and gives the function that runs one. */
export async function compareArms<Arm extends string>(
  names: readonly Arm[],
  { quick, seeds = quick ? 1 : 3, seedRunner, log }: Settings,
  prepare: (seed: number) => Promise<(arm: Arm) => Promise<Scores>> | ((arm: Arm) => Promise<Scores>),
): Promise<{ accuracies: Record<Arm, number>; arms: Record<Arm, ArmSummary> }> {
  const bySeed = await eachSeed({ seeds, seedRunner }, async (seed) => {
    const own: (Scores & { arm: Arm; seconds: number })[] = [];
    const run = await prepare(seed);
    for (const arm of names) {
      const start = performance.now();
      const scores = await run(arm);
      own.push({ ...scores, arm, seconds: (performance.now() - start) / 1000 });
      log(`${arm}, seed ${seed}: ${scores.accuracy}`);
    }
    return own;
  });
  const runs = bySeed.flat();
  const byArm = <Value>(value: (arm: Arm) => Value): Record<Arm, Value> =>
    Object.fromEntries(names.map((arm) => [arm, value(arm)])) as Record<Arm, Value>;
  const arms = byArm((arm): ArmSummary => {
    const each = (field: keyof Scores | "seconds"): number[] =>
      runs.filter((run) => run.arm === arm).map((run) => run[field]);
    return {
      accuracy: mean(each("accuracy")),
      accuracies: each("accuracy"),
      spread: spread(each("accuracy")),
      logLoss: mean(each("logLoss")),
      calibrationError: mean(each("calibrationError")),
      seconds: mean(each("seconds")),
    };
  });
  return { accuracies: byArm((arm) => arms[arm].accuracy), arms };
}
