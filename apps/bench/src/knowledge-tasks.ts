import { type Key, type MatrixLike, toMatrix } from "@shiftwise/core";
import { asMixture, type DomainLoss, fit, type FitOptions, type RegressionPrediction, type Term } from "@shiftwise/nn";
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
  /** With `validate`, the scored rows come from a stream of their own. */
  generate(key: Key, validate: boolean): { source: Labelled; unlabelled: MatrixLike; scored: Labelled };
}

export type TaskFigures = Record<"phi" | "violating" | "rmse" | "logLoss" | "coverage", number>;

/** `logLoss` is per label column, and `coverage` is of 90% intervals. */
export async function runTask(
  task: KnowledgeTask,
  terms: Term[],
  key: Key,
  { validate, quick }: { validate: boolean; quick: boolean },
): Promise<TaskFigures> {
  const { source, unlabelled, scored } = task.generate(key, validate);
  const steps = Math.ceil(task.options.steps! / (quick ? 2 : 1));
  const model = await fit({ source, target: { x: unlabelled } }, { ...task.options, steps, terms, seed: key });
  const truth = [...toMatrix(scored.y).data];
  const draws = await model.sample(scored.x);
  const predicted = model.architecture.likelihood.summarise(draws).mean;
  const { lower, upper } = credibleInterval(asMixture(draws));
  const violation = await model.violation(task.loss, scored);
  return {
    phi: violation.mean,
    violating: violation.share,
    rmse: Math.sqrt(mean(truth.map((value, at) => (value - predicted[at]!) ** 2))),
    logLoss: -mean([...logDensity(asMixture(draws), truth)]),
    coverage: mean(truth.map((value, at) => Number(lower[at]! <= value && value <= upper[at]!))),
  };
}
