import { InputError } from "@shiftwise/core";
import { checkNotEmpty, sumOf, type Tie, tiesOf, toIndicators, toVector } from "./vectors.js";

interface Ranking {
  /** Lowest score first. Each `total` counts positive rows. */
  readonly ties: Tie[];
  readonly positives: number;
  readonly negatives: number;
}

function rank(scores: ArrayLike<number>, positive: ArrayLike<number | boolean>, weights?: ArrayLike<number>): Ranking {
  const values = toVector(scores, "scores");
  const marks = toIndicators(positive, "positive", { name: "scores", rows: values.length });
  const counts = weights ? toVector(weights, "weights", { name: "scores", rows: values.length }) : marks.map(() => 1);
  if (counts.some((count) => count <= 0)) throw new InputError("BAD_WEIGHTS", "weights must be above 0 in every row.");
  const weighted = marks.map((mark, row) => mark * counts[row]!);
  const positives = sumOf(weighted);
  if (positives === 0)
    throw new InputError("ONE_CLASS", "positive marks no row. Give at least one row that should score high.");
  const ties = tiesOf(values, weighted);
  if (weights) tiesOf(values, counts).forEach(({ total }, at) => (ties[at]!.rows = total));
  return { ties, positives, negatives: sumOf(counts) - positives };
}

/** The chance that a positive row outscores a negative one. A tie counts as a half, and a row as its weight. */
export function auroc(
  scores: ArrayLike<number>,
  positive: ArrayLike<number | boolean>,
  weights?: ArrayLike<number>,
): number {
  const { ties, positives, negatives } = rank(scores, positive, weights);
  if (negatives === 0)
    throw new InputError("ONE_CLASS", "positive marks every row. Give at least one row that should score low.");
  let negativesBelow = 0;
  let wins = 0;
  for (const { rows, total } of ties) {
    wins += total * (negativesBelow + (rows - total) / 2);
    negativesBelow += rows - total;
  }
  return wins / (positives * negatives);
}

/** The mean, over positive rows, of the precision among the rows that score at least as high. Not interpolated. */
export function averagePrecision(
  scores: ArrayLike<number>,
  positive: ArrayLike<number | boolean>,
  weights?: ArrayLike<number>,
): number {
  const { ties, positives } = rank(scores, positive, weights);
  let flagged = 0;
  let found = 0;
  let precisions = 0;
  for (const { rows, total } of ties.reverse()) {
    flagged += rows;
    found += total;
    precisions += (total * found) / flagged;
  }
  return precisions / positives;
}

/** One point for each distinct doubt, lowest first. */
export interface RiskCoverageCurve {
  /** The greatest doubt at which the model still answers. */
  readonly threshold: number[];
  /** The share of rows that it answers. */
  readonly coverage: number[];
  /** The mean loss on those rows. */
  readonly risk: number[];
  /** The mean risk over all coverages. Lower is better, and a doubt that says nothing gives the mean loss. */
  readonly area: number;
}

/** What a model gains by declining the rows that it doubts most (Geifman and El-Yaniv, 2017). */
export function riskCoverageCurve(doubt: ArrayLike<number>, losses: ArrayLike<number>): RiskCoverageCurve {
  const scores = toVector(doubt, "doubt");
  const { length } = scores;
  checkNotEmpty("doubt", length);
  const curve = { threshold: [] as number[], coverage: [] as number[], risk: [] as number[], area: 0 };
  let answered = 0;
  let loss = 0;
  for (const { score, rows, total } of tiesOf(scores, toVector(losses, "losses", { name: "doubt", rows: length }))) {
    answered += rows;
    loss += total;
    curve.threshold.push(score);
    curve.coverage.push(answered / length);
    curve.risk.push(loss / answered);
    curve.area += (rows / length) * (loss / answered);
  }
  return curve;
}
