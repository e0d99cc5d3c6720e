import { checkOption, type Matrix, rowOf, type Warning } from "@shiftwise/core";
import type { Table } from "@shiftwise/datasets";
import { asMixture, type Draws } from "@shiftwise/nn";
import {
  classificationUncertainty,
  credibleInterval,
  credibleSets,
  regressionUncertainty,
} from "@shiftwise/uncertainty";
import { distrust, type Surroundings, unfamiliarity } from "./familiarity.js";
import type { TableModelParts } from "./parts.js";
import { ruleColumns } from "./rules/columns.js";
import { blendingRoom, clipAmounts } from "./rules/limits.js";

export interface PredictOptions {
  /** The share of rows whose interval or set should hold the true label. @default 0.9 */
  readonly coverage?: number;
}

interface Common {
  /** From 0 to 1: the share of held-out training rows that lie nearer to the training data than this row. */
  readonly unfamiliar: Float64Array;
  readonly warnings: readonly Warning[];
}

/** One value per row, in the label's units. */
export interface AmountPredictions extends Common {
  readonly task: "regression";
  readonly prediction: Float64Array;
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  /** The model's own doubt, as a standard deviation. */
  readonly epistemic: Float64Array;
  /** The noise, as a standard deviation. */
  readonly aleatoric: Float64Array;
}

export interface ClassPredictions extends Common {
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

export type Predictions = AmountPredictions | ClassPredictions;

/** Every draw's prediction is held for this many outputs at a time. */
const OUTPUTS_PER_CHUNK = 8192;

export async function predictTable(
  parts: TableModelParts,
  table: Table,
  options: PredictOptions = {},
): Promise<Predictions> {
  const { encoder, labels, model } = parts;
  const coverage = checkOption("coverage", options.coverage ?? 0.9, "fraction");
  const { x, warnings } = encoder.encode(table);
  const surroundings: Surroundings = { ...parts, features: encoder.features };
  const common = { unfamiliar: unfamiliarity(surroundings, x), warnings: [...table.warnings, ...warnings] };
  const column = (): Float64Array => new Float64Array(x.rows);

  async function eachChunk(use: (draws: Draws, start: number) => void): Promise<void> {
    const size = Math.max(128, Math.floor(OUTPUTS_PER_CHUNK / model.architecture.likelihood.width));
    for (let start = 0; start < x.rows; start += size) {
      const data = x.data.subarray(start * x.cols, (start + size) * x.cols);
      use(await model.sample({ rows: data.length / x.cols, cols: x.cols, data }), start);
    }
  }

  if (labels.task === "regression") {
    const result = { prediction: column(), lower: column(), upper: column(), epistemic: column(), aleatoric: column() };
    await eachChunk((draws, start) => {
      const { means, sds } = asMixture(draws);
      const mixture = { means, sds: { ...sds, data: sds.data.map((sd) => sd * parts.noiseScale) } };
      const { mean, epistemicVariance, aleatoricVariance } = regressionUncertainty(mixture);
      const { lower, upper } = credibleInterval(mixture, coverage);
      result.prediction.set(mean, start);
      result.lower.set(lower, start);
      result.upper.set(upper, start);
      result.epistemic.set(epistemicVariance.map(Math.sqrt), start);
      result.aleatoric.set(aleatoricVariance.map(Math.sqrt), start);
    });
    clipAmounts(parts.rules, result);
    return { task: "regression", ...result, ...common };
  }

  const { classes } = labels;
  const probabilities = { rows: x.rows, cols: classes.length, data: new Float64Array(x.rows * classes.length) };
  const noise = column();
  await eachChunk(({ means }, start) => {
    const measures = classificationUncertainty(means);
    probabilities.data.set(measures.probabilities.data, start * classes.length);
    noise.set(measures.expectedEntropy, start);
  });
  // With the chance `distrust`, the truth is some one class and the network has no idea which: all of that is doubt.
  const limits = parts.rules.filter(({ kind }) => kind === "bounds" || kind === "when");
  const regions = ruleColumns(table, limits);
  distrust(surroundings, x).forEach((wanted, row) => {
    const chance = Math.min(wanted, blendingRoom(limits, regions, probabilities, row));
    const shares = rowOf(probabilities, row);
    shares.set(shares.map((share) => (1 - chance) * share + chance / classes.length));
    noise[row]! *= 1 - chance;
  });
  const { entropy } = classificationUncertainty([probabilities]);
  const set = credibleSets(probabilities, coverage).map((members) => members.map((at) => classes[at]!));
  return {
    task: "classification",
    classes,
    prediction: set.map(([likeliest]) => likeliest!),
    probabilities,
    set,
    entropy,
    epistemic: entropy.map((total, row) => Math.max(0, total - noise[row]!)),
    ...common,
  };
}
