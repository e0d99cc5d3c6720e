import { type Matrix, rowOf } from "@shiftwise/core";
import { classificationUncertainty, credibleSets } from "@shiftwise/uncertainty";
import type { Predictor } from "../parts.js";
import { blendingRoom, limitsPrediction } from "../rules/limits.js";
import { eachChunk, type EncodedRows } from "./draws.js";
import { remoteness } from "./familiarity.js";

export interface Classes {
  readonly task: "classification";
  readonly classes: readonly string[];
  readonly prediction: readonly string[];
  /** `[rows, classes]`. */
  readonly probabilities: Matrix<Float64Array>;
  /** For each row, the fewest classes that reach the coverage, likeliest first. */
  readonly set: readonly (readonly string[])[];
  /** All doubt, in nats. */
  readonly entropy: Float64Array;
  /** The part of it that is the model's own: mutual information, in nats. */
  readonly epistemic: Float64Array;
}

export async function predictClasses(
  { model, rules, familiarity, labels: { classes } }: Predictor,
  rows: EncodedRows,
  coverage: number,
): Promise<Classes> {
  const { x, columns } = rows;
  const probabilities = { rows: x.rows, cols: classes.length, data: new Float64Array(x.rows * classes.length) };
  const noise = new Float64Array(x.rows);
  await eachChunk(model, rows, ({ means }, start) => {
    const measures = classificationUncertainty(means);
    probabilities.data.set(measures.probabilities.data, start * classes.length);
    noise.set(measures.expectedEntropy, start);
  });

  const limits = rules.filter(limitsPrediction);
  remoteness(familiarity, x).forEach((remote, row) => {
    // With this chance, the truth is some one class and the network has no idea which: all of that is its own doubt.
    const chance = Math.min(remote ** 2 / (1 + remote ** 2), blendingRoom(limits, columns, probabilities, row));
    const shares = rowOf(probabilities, row);
    shares.set(shares.map((share) => (1 - chance) * share + chance / classes.length));
    noise[row]! *= 1 - chance;
  });
  const { entropy } = classificationUncertainty([probabilities]);
  const set = credibleSets(probabilities, coverage).map((members) => members.map((at) => classes[at]!));
  const epistemic = entropy.map((total, row) => Math.max(0, total - noise[row]!));
  return {
    task: "classification",
    classes,
    prediction: set.map(([likeliest]) => likeliest!),
    probabilities,
    set,
    entropy,
    epistemic,
  };
}
