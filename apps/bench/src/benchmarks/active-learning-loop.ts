import { deriveKey, type Key, type Matrix, permutation, takeRows } from "@shiftwise/core";
import { adam, categorical, cosineDecay, fit, mlp } from "@shiftwise/nn";
import { type AcquisitionRule, acquisitionScores, logLoss, sampleBatch, selectBatch } from "@shiftwise/uncertainty";
import { dropout } from "@shiftwise/variational";

export const CLASSES = 10;

/** Chosen with `--validate`. Every arm gets the same network, posterior, optimiser and steps. */
export const RECIPE = {
  firstLabels: 20,
  lastLabels: 300,
  labelsPerRound: 10,
  /** How many unlabelled rows are scored each round. They are drawn anew each time. */
  candidates: 1000,
  hidden: 64,
  dropoutRate: 0.25,
  klWeight: 0.003,
  steps: 150,
  batchSize: 32,
  learningRate: 0.2,
  draws: 8,
};
export type Recipe = typeof RECIPE;

export interface Labelled {
  readonly x: Matrix;
  readonly y: ArrayLike<number>;
}

/** A score, and how a batch is made from it. Without one, rows are chosen at random. */
export interface Strategy {
  readonly rule: AcquisitionRule;
  readonly batch: "top" | "diverse" | "sampled";
}

export interface Checkpoint {
  readonly labels: number;
  readonly accuracy: number;
  readonly logLoss: number;
}

export interface Run {
  readonly pool: Labelled;
  readonly test: Labelled;
  readonly recipe: Recipe;
  /** The numbers of labels at which the model is scored. */
  readonly checkpoints: readonly number[];
  readonly key: Key;
}

/** One seed of one strategy. Under one key, all strategies share their first rows, starting weights and shuffles. */
export async function learnActively(strategy: Strategy | undefined, run: Run): Promise<Checkpoint[]> {
  const { pool, test, recipe, checkpoints, key } = run;
  const { draws, labelsPerRound: count } = recipe;
  const labelled = firstRows(pool, recipe.firstLabels / CLASSES, deriveKey(key, "first"));
  const curve: Checkpoint[] = [];
  for (let labels = labelled.length; labels <= recipe.lastLabels; labels += count) {
    const known = new Set(labelled);
    const candidates = permutation(deriveKey(key, "candidates", labels), pool.x.rows)
      .subarray(0, recipe.candidates + labels)
      .filter((row) => !known.has(row))
      .subarray(0, recipe.candidates);
    const isScored = checkpoints.includes(labels);
    let chosen = Array.from({ length: count }, (_, at) => at);
    if (strategy || isScored) {
      const model = await fit(
        { source: { x: takeRows(pool.x, labelled), y: labelled.map((row) => pool.y[row]!) } },
        {
          network: mlp([recipe.hidden]),
          likelihood: categorical({ classes: CLASSES }),
          posterior: dropout({ rate: recipe.dropoutRate, klWeight: recipe.klWeight }),
          optimiser: adam({ learningRate: cosineDecay(recipe.learningRate) }),
          steps: recipe.steps,
          batchSize: recipe.batchSize,
          seed: deriveKey(key, "fit", labels),
        },
      );
      if (isScored) {
        const { classes, probabilities } = await model.predict(test.x, { draws });
        const right = classes.filter((predicted, row) => predicted === test.y[row]).length;
        curve.push({ labels, accuracy: right / classes.length, logLoss: logLoss(probabilities, test.y) });
      }
      if (strategy) {
        const features = takeRows(pool.x, candidates);
        const { means } = await model.sample(features, { draws });
        const scores = acquisitionScores(means, strategy.rule);
        chosen =
          strategy.batch === "sampled"
            ? sampleBatch(scores, { count, key: deriveKey(key, "sample", labels) })
            : selectBatch(scores, { count, features: strategy.batch === "diverse" ? features : undefined });
      }
    }
    labelled.push(...chosen.map((at) => candidates[at]!));
  }
  return curve;
}

/** Random rows, equally many of each class, as in Gal et al. (2017). */
function firstRows({ x, y }: Labelled, perClass: number, key: Key): number[] {
  const taken = new Int32Array(CLASSES);
  return Array.from(permutation(key, x.rows)).filter((row) => taken[y[row]!]!++ < perClass);
}
