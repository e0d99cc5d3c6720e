import { type Key, type Matrix, type MatrixLike, takeRows, toMatrix } from "@shiftwise/core";
import {
  asMixture,
  type DomainLoss,
  type Draws,
  fit,
  type FitOptions,
  type Model,
  type RegressionPrediction,
  type Term,
} from "@shiftwise/nn";
import { credibleInterval, logDensity } from "@shiftwise/uncertainty";
import { mean } from "./statistics.js";

interface Labelled {
  readonly x: MatrixLike;
  readonly y: MatrixLike;
}

/** A generated regression with one piece of true knowledge. */
export interface KnowledgeTask {
  readonly loss: DomainLoss;
  readonly options: FitOptions<RegressionPrediction>;
  /** The noise is measured on this share of the labelled rows, by a second fit without them. @default as learned */
  readonly noiseRows?: number;
  /** With `validate`, the scored rows come from a stream of their own. */
  generate(key: Key, validate: boolean): { source: Labelled; unlabelled: MatrixLike; scored: Labelled };
}

export type TaskFigures = Record<"phi" | "violating" | "rmse" | "logLoss" | "coverage" | "coverageAsLearned", number>;

type Train = (source: Labelled) => Promise<Model<RegressionPrediction>>;

/**
 * For each label column, the error on unseen rows that the posterior's spread does not explain. The noise that a fit
 * learns is its error on its own rows, which is far smaller once it can interpolate them.
 */
async function heldOutNoise(train: Train, source: Labelled, share: number): Promise<number[]> {
  const [x, y] = [toMatrix(source.x), toMatrix(source.y)];
  const order = Int32Array.from({ length: x.rows }, (_, row) => row);
  const held = order.subarray(0, Math.ceil(share * x.rows));
  const kept = order.subarray(held.length);
  const model = await train({ x: takeRows(x, kept), y: takeRows(y, kept) });
  const { mean: predicted, epistemic, aleatoric } = await model.predict(takeRows(x, held));
  return Array.from({ length: y.cols }, (_, col) => {
    const cells = Array.from(held, (row) => row * y.cols + col);
    const unexplained = mean(cells.map((at) => (y.data[at]! - predicted[at]!) ** 2 - epistemic[at]! ** 2));
    return Math.sqrt(Math.max(unexplained, mean(cells.map((at) => aleatoric[at]! ** 2))));
  });
}

function withNoise(draws: Draws, noise: readonly number[]): Draws {
  const replaced = (sd: Matrix): Matrix<Float64Array> => ({
    ...sd,
    data: Float64Array.from(sd.data, (_, at) => noise[at % sd.cols]!),
  });
  return { ...draws, sds: draws.sds.map(replaced) };
}

/** `logLoss` is per label column, and `coverage` is of 90% intervals. `coverageAsLearned` ignores `noiseRows`. */
export async function runTask(
  task: KnowledgeTask,
  terms: Term[],
  key: Key,
  { validate, quick }: { validate: boolean; quick: boolean },
): Promise<TaskFigures> {
  const { source, unlabelled, scored } = task.generate(key, validate);
  const steps = Math.ceil(task.options.steps! / (quick ? 2 : 1));
  const train: Train = (rows) =>
    fit({ source: rows, target: { x: unlabelled } }, { ...task.options, steps, terms, seed: key });
  const model = await train(source);
  const truth = [...toMatrix(scored.y).data];
  const learned = await model.sample(scored.x);
  const draws = task.noiseRows ? withNoise(learned, await heldOutNoise(train, source, task.noiseRows)) : learned;
  const covered = (each: Draws): number => {
    const { lower, upper } = credibleInterval(asMixture(each));
    return mean(truth.map((value, at) => Number(lower[at]! <= value && value <= upper[at]!)));
  };
  const predicted = model.architecture.likelihood.summarise(draws).mean;
  const violation = await model.violation(task.loss, scored);
  return {
    phi: violation.mean,
    violating: violation.share,
    rmse: Math.sqrt(mean(truth.map((value, at) => (value - predicted[at]!) ** 2))),
    logLoss: -mean([...logDensity(asMixture(draws), truth)]),
    coverage: covered(draws),
    coverageAsLearned: covered(learned),
  };
}
