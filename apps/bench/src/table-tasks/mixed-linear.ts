// The usual answer to grouped rows: a linear or logistic model with a random level for each domain, by penalised
// quasi-likelihood (Breslow and Clayton, 1993). Among many classes, each is fitted against the rest.
import { cholesky, dot, type Matrix, rowOf } from "@shiftwise/core";
import { moments } from "@shiftwise/core/statistics";

const ROUNDS = 12;
/** The precision of each fixed slope, on standardised columns. */
const RIDGE = 1;

export interface Grouped {
  readonly x: Matrix;
  /** From 0, or −1 for a domain that training did not have. */
  readonly domains: ArrayLike<number>;
}

/** Gives each row's mean, or its chance of a 1. */
export function fitMixedLinear(
  rows: Grouped,
  labels: Float64Array,
  isBinary: boolean,
): (rows: Grouped) => Float64Array {
  const { cols } = rows.x;
  const groups = Array.from(rows.domains).reduce((most, id) => Math.max(most, id + 1), 0);
  const size = cols + 1 + groups;
  const { mean: centre, sd } = isBinary ? { mean: 0, sd: 1 } : moments(labels);
  const y = labels.map((label) => (label - centre) / sd);
  // The slopes, the intercept, and then the domains' levels.
  let weights: Float64Array = new Float64Array(size);
  let [between, noise] = [0.3, 1];
  const scoreOf = ({ x, domains }: Grouped, row: number): number =>
    dot(rowOf(x, row), weights) + weights[cols]! + (domains[row]! < 0 ? 0 : weights[cols + 1 + domains[row]!]!);
  const meanOf = (score: number): number => (isBinary ? 1 / (1 + Math.exp(-score)) : score);

  for (let round = 0; round < ROUNDS; round++) {
    const [precision, pull] = [new Float64Array(size * size), new Float64Array(size)];
    y.forEach((label, row) => {
      const [score, own] = [scoreOf(rows, row), rowOf(rows.x, row)];
      const mean = meanOf(score);
      const [weight, error] = isBinary ? [mean * (1 - mean), label - mean] : [1 / noise, (label - mean) / noise];
      const places = [...own.keys()].filter((at) => own[at] !== 0).concat(cols, cols + 1 + rows.domains[row]!);
      for (const first of places) {
        pull[first]! += (own[first] ?? 1) * (weight * score + error);
        for (const second of places)
          precision[first * size + second]! += weight * (own[first] ?? 1) * (own[second] ?? 1);
      }
    });
    for (let at = 0; at < size; at++)
      precision[at * (size + 1)]! += at < cols ? RIDGE : at === cols ? 0.01 : 1 / between;
    const factor = cholesky({ rows: size, cols: size, data: precision });
    weights = factor.solve({ rows: size, cols: 1, data: pull }).data;
    const picks = new Float64Array(size * groups).map((_, at) =>
      Number(Math.floor(at / groups) === cols + 1 + (at % groups)),
    );
    const spread = factor.solve({ rows: size, cols: groups, data: picks }).data;
    between = (dot(weights.subarray(cols + 1), weights.subarray(cols + 1)) + dot(spread, picks)) / groups;
    if (!isBinary) noise = y.reduce((sum, label, row) => sum + (label - scoreOf(rows, row)) ** 2, 0) / y.length;
  }
  return (some) => new Float64Array(some.x.rows).map((_, row) => centre + sd * meanOf(scoreOf(some, row)));
}
