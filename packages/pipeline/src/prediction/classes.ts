import { type Matrix, rowOf } from "@shiftwise/core";
import { classificationUncertainty, credibleSets } from "@shiftwise/uncertainty";
import type { Predictor } from "../parts.js";
import { blendingRoom, limitsPrediction } from "../rules/limits.js";
import { thresholdAt } from "../calibration/classes.js";
import type { EncodedRows } from "../inputs/encode.js";
import { eachChunk } from "./draws.js";
import { upTo } from "../statistics.js";
import { remoteness } from "./familiarity.js";

export interface Classes {
  readonly task: "classification";
  readonly classes: readonly string[];
  readonly prediction: readonly string[];
  /** `[rows, classes]`. */
  readonly probabilities: Matrix<Float64Array>;
  /** For each row, the classes that may be true at the coverage, likeliest first. Never empty. */
  readonly set: readonly (readonly string[])[];
  /** All doubt, in nats. */
  readonly entropy: Float64Array;
  /** The part of it that is the model's own: mutual information, in nats. */
  readonly epistemic: Float64Array;
}

export async function predictClasses(
  { model, rules, familiarity, calibration: { thresholds }, labels: { classes } }: Predictor,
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
  const clueless = remoteness(familiarity, rows).map((remote) => remote ** 2 / (1 + remote ** 2));
  clueless.forEach((wanted, row) => {
    // With this chance, the truth is some one class and the network has no idea which: all of that is its own doubt.
    const chance = Math.min(wanted, blendingRoom(limits, columns, probabilities, row));
    const shares = rowOf(probabilities, row);
    shares.set(shares.map((share) => (1 - chance) * share + chance / classes.length));
    noise[row]! *= 1 - chance;
  });
  const { entropy } = classificationUncertainty([probabilities]);
  const threshold = thresholds && thresholdAt(thresholds, coverage);
  const set = credibleSets(probabilities, coverage).map((credible, row) => {
    if (threshold === undefined) return credible.map((at) => classes[at]!);
    const shares = rowOf(probabilities, row);
    const order = upTo(classes.length).sort((first, second) => shares[second]! - shares[first]!);
    // A threshold that was set among the data says nothing far from it.
    const least = clueless[row]! > 1 - coverage ? credible.length : 1;
    return order.filter((at, place) => place < least || shares[at]! >= threshold).map((at) => classes[at]!);
  });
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
