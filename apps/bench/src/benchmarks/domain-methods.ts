import { type Matrix, toMatrix } from "@shiftwise/core";
import {
  categorical,
  type ClassPrediction,
  fit,
  gaussian,
  type Likelihood,
  mlp,
  type Model,
  type RegressionPrediction,
} from "@shiftwise/nn";
import { coral, dann, importance, mmd, tat, tlda, wdgrl } from "@shiftwise/transfer/adapt";
import { condition, latentDomain, type LatentDomainOptions } from "@shiftwise/transfer/latent-domain";
import { meanField } from "@shiftwise/variational";
import { mean } from "../statistics.js";

export interface LabelledDomain {
  readonly x: Matrix;
  readonly y: ArrayLike<number>;
}

/** What every method of a benchmark shares. */
export interface Recipe extends LatentDomainOptions {
  readonly task: "classification" | "regression";
  readonly hidden: readonly number[];
  readonly steps: number;
  readonly domainsPerBatch: number;
  readonly rowsPerDomain: number;
  /** The weight of the KL of the weights' mean-field posterior. */
  readonly weightsKl: number;
}

type Prediction = ClassPrediction | RegressionPrediction;

/** These are trained anew for each target, on its unlabelled rows. `tat` is defined on classes. */
export const TERMS = { dann, wdgrl, coral, mmd, tlda, tat };
/** The rows of each stream that such a term sees in a step. */
const TERM_ROWS = 64;

/** All domains' rows in one table, with each row's domain. */
export function pool(domains: readonly LabelledDomain[]): { x: Matrix; y: Matrix; domains: number[] } {
  const { cols } = domains[0]!.x;
  const y = domains.flatMap((domain) => Array.from(domain.y));
  const data = new Float32Array(y.length * cols);
  domains.reduce((start, { x }) => (data.set(x.data, start), start + x.data.length), 0);
  return {
    x: { rows: y.length, cols, data },
    y: toMatrix(y),
    domains: domains.flatMap(({ x }, id) => new Array<number>(x.rows).fill(id)),
  };
}

/** Each method's accuracy or RMSE over all rows of the unseen domains, and the latent-domain model. Without `retrained`, only the two that never train on the target. */
export async function compareMethods(
  sources: readonly LabelledDomain[],
  unseen: readonly LabelledDomain[],
  recipe: Recipe,
  seed: number,
  { retrained = true } = {},
): Promise<{ scores: Record<string, number>; latent: Model }> {
  const { task, hidden, steps, domainsPerBatch, rowsPerDomain, weightsKl } = recipe;
  const [source, test] = [pool(sources), pool(unseen)];
  const likelihood: Likelihood<Prediction> = task === "regression" ? gaussian() : categorical();
  const shared = { likelihood, posterior: meanField({ klWeight: weightsKl }), steps, seed };
  const plain = { ...shared, network: mlp(hidden), batchSize: domainsPerBatch * rowsPerDomain };

  async function predict(model: Model<Prediction>, x: Matrix): Promise<number[]> {
    const prediction = await model.predict(x, { draws: 16 });
    return Array.from("classes" in prediction ? prediction.classes : prediction.mean);
  }
  function score(predicted: readonly number[]): number {
    const errors = predicted.map((value, row) => value - test.y.data[row]!);
    return task === "regression"
      ? Math.sqrt(mean(errors.map((error) => error ** 2)))
      : mean(errors.map((error) => Number(error === 0)));
  }

  const latent = await fit({ source }, { ...shared, ...latentDomain(recipe) });
  const byDomain: number[][] = [];
  for (const { x } of unseen) byDomain.push(await predict(await condition(latent, x), x));
  const scores: Record<string, number> = {
    latentDomain: score(byDomain.flat()),
    pooling: score(await predict(await fit({ source }, plain), test.x)),
  };
  if (!retrained) return { scores, latent };
  const data = { source, target: { x: test.x } };
  scores.importance = score(await predict(await fit(importance(data, { seed }).data, plain), test.x));
  for (const [name, term] of Object.entries(TERMS)) {
    if (name === "tat" && task === "regression") continue;
    scores[name] = score(await predict(await fit(data, { ...plain, batchSize: TERM_ROWS, terms: [term()] }), test.x));
  }
  return { scores, latent };
}
