import type { Matrix } from "@shiftwise/core";
import { type Intervals, regressionUncertainty } from "@shiftwise/uncertainty";
import type { EncodedRows } from "../encoding/encode.js";
import { clampAmounts } from "../rules/limits.js";
import { type Doubt, errorOfBlanks } from "./calibration.js";
import { asMixture, type Mixture, type Sampler } from "./draws.js";
import { type Familiarity, remoteness } from "./familiarity.js";
import { movedByFarValues } from "./far-values.js";
import { sampleWithImputation } from "./imputation.js";

/** One value per row, in the label's units. */
export interface Amounts {
  readonly task: "regression";
  readonly prediction: Float64Array;
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  /** The model's own doubt, as a standard deviation. */
  readonly epistemic: Float64Array;
  /** The noise, as a standard deviation. */
  readonly aleatoric: Float64Array;
}

export interface AmountModel extends Doubt {
  readonly sampler: Sampler;
  /** The standard deviation of the training labels. */
  readonly labelScale: number;
  readonly interval: (mixture: Mixture, coverage: number) => Intervals;
}

/** `[draws, rows]` standard deviations, scaled, with each row's further error added. */
function widen(sds: Matrix<Float64Array>, factor: number, added: Float64Array): Matrix<Float64Array> {
  const data = new Float64Array(sds.data.length);
  for (let draw = 0, at = 0; draw < sds.rows; draw++) {
    for (let row = 0; row < sds.cols; row++, at++) {
      const scaled = sds.data[at]! * factor;
      data[at] = Math.sqrt(scaled * scaled + added[row]! * added[row]!);
    }
  }
  return { ...sds, data };
}

/** For each row, in the label's units. It grows as a logarithm, as the prediction does under the soft clip. */
export const errorOfDistance = (familiarity: Familiarity, rows: EncodedRows, labelScale: number): Float64Array =>
  remoteness(familiarity, rows).map((remote) => Math.log1p(remote) * labelScale);

export function predictAmounts(model: AmountModel, rows: EncodedRows, coverage: number): Amounts {
  const { sampler, rules, calibration, familiarity, labelScale } = model;
  const { noiseScale, stretch, drift } = calibration;
  const column = (): Float64Array => new Float64Array(rows.x.rows);
  const result = { prediction: column(), lower: column(), upper: column(), epistemic: column(), aleatoric: column() };
  const [moved, blanks] = [movedByFarValues(sampler, rows), errorOfBlanks(calibration, rows.x)];
  // All three stand for the error that a shift adds, so the largest counts.
  const fromShift = errorOfDistance(familiarity, rows, labelScale).map((far, row) => Math.max(drift, far, moved[row]!));

  sampleWithImputation(sampler, rows, (draws, start) => {
    const { means, sds } = asMixture(draws);
    const { mean, epistemicVariance, aleatoricVariance } = regressionUncertainty({ means, sds });
    const added = epistemicVariance.map((variance, row) => {
      const own = variance + (noiseScale * stretch) ** 2 * aleatoricVariance[row]!;
      return Math.sqrt(fromShift[start + row]! ** 2 + Math.max(0, blanks[start + row]! ** 2 - own));
    });
    const { lower, upper } = model.interval({ means, sds: widen(sds, noiseScale * stretch, added) }, coverage);
    result.prediction.set(mean, start);
    result.lower.set(lower, start);
    result.upper.set(upper, start);
    added.forEach((error, row) => {
      result.epistemic[start + row] = Math.sqrt(epistemicVariance[row]! + error ** 2);
      result.aleatoric[start + row] = noiseScale * Math.sqrt(aleatoricVariance[row]!);
    });
  });
  clampAmounts(rules, rows.columns, result);
  return { task: "regression", ...result };
}
