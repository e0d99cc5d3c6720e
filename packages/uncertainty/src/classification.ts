import { InputError, type Matrix, type MatrixLike, rowOf } from "@shiftwise/core";
import { toProbabilities } from "./probabilities.js";

/** Each array has one value per row. Entropies are in nats. */
export interface ClassificationUncertainty {
  /** The mean over draws, `[rows, classes]`. */
  readonly probabilities: Matrix<Float64Array>;
  /** The mean probability of the likeliest class. */
  readonly maxProbability: Float64Array;
  /** All of the doubt: the entropy of the mean probabilities. */
  readonly entropy: Float64Array;
  /** Noise (aleatoric): the mean of each draw's own entropy. */
  readonly expectedEntropy: Float64Array;
  /** The model's own doubt (epistemic): `entropy - expectedEntropy` (Houlsby et al., 2011). */
  readonly mutualInformation: Float64Array;
  /** Each class's variance over draws, dividing by their number, averaged over classes (Smith and Gal, 2018). */
  readonly probabilityVariance: Float64Array;
}

/** Splits a classifier's doubt. `draws` holds one `[rows, classes]` matrix of probabilities per posterior draw. */
export function classificationUncertainty(draws: readonly MatrixLike[]): ClassificationUncertainty {
  if (!Array.isArray(draws) || draws.length === 0)
    throw new InputError("NO_DRAWS", "draws must be a list of at least one [rows, classes] matrix of probabilities.");
  const probabilities = toProbabilities(draws[0] as MatrixLike, "draws[0]");
  const { rows, cols, data: mean } = probabilities;
  const perRow = (measure: (row: number) => number): Float64Array => new Float64Array(rows).map((_, at) => measure(at));
  const expectedEntropy = perRow((row) => entropyOf(rowOf(probabilities, row)));
  const squaredDeviations = new Float64Array(rows);

  // Running means (Welford, 1962): one draw in memory at a time, and equal draws give a spread of exactly 0.
  for (let index = 1; index < draws.length; index++) {
    const draw = toProbabilities(draws[index] as MatrixLike, `draws[${index}]`);
    if (draw.rows !== rows || draw.cols !== cols)
      throw new InputError(
        "SHAPE_MISMATCH",
        `draws[${index}] is ${draw.rows} × ${draw.cols} but draws[0] is ${rows} × ${cols}. ` +
          "Give every draw the same rows and classes.",
      );
    for (let row = 0; row < rows; row++) {
      expectedEntropy[row]! += (entropyOf(rowOf(draw, row)) - expectedEntropy[row]!) / (index + 1);
      for (let at = row * cols; at < (row + 1) * cols; at++) {
        const deviation = draw.data[at]! - mean[at]!;
        mean[at]! += deviation / (index + 1);
        squaredDeviations[row]! += deviation * (draw.data[at]! - mean[at]!);
      }
    }
  }

  const entropy = perRow((row) => entropyOf(rowOf(probabilities, row)));
  return {
    probabilities,
    maxProbability: perRow((row) => rowOf(probabilities, row).reduce((most, next) => Math.max(most, next))),
    entropy,
    expectedEntropy,
    mutualInformation: perRow((row) => Math.max(0, entropy[row]! - expectedEntropy[row]!)),
    probabilityVariance: squaredDeviations.map((total) => total / (draws.length * cols)),
  };
}

function entropyOf(probabilities: Float64Array): number {
  let entropy = 0;
  for (const probability of probabilities) if (probability > 0) entropy -= probability * Math.log(probability);
  return entropy;
}
