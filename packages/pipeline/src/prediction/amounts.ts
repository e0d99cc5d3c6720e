import type { Matrix } from "@shiftwise/core";
import { asMixture } from "@shiftwise/nn";
import { credibleInterval, regressionUncertainty } from "@shiftwise/uncertainty";
import { errorOfBlanks } from "../calibration/blanks.js";
import type { Predictor } from "../parts.js";
import { clipAmounts } from "../rules/limits.js";
import type { EncodedRows } from "../inputs/encode.js";
import { eachChunk } from "./draws.js";
import { remoteness } from "./familiarity.js";
import { movedByFarValues } from "./far-values.js";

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

/** For each row, in the label's units. It grows ever more slowly, since the prediction stops following a trend far out. */
export function errorOfDistance({ model, familiarity }: Predictor, rows: EncodedRows): Float64Array {
  const [labelScale] = model.architecture.likelihood.spec!.scale as [number];
  return remoteness(familiarity, rows).map((remote) => Math.log1p(remote) * labelScale);
}

export async function predictAmounts(predictor: Predictor, rows: EncodedRows, coverage: number): Promise<Amounts> {
  const { model, rules, calibration } = predictor;
  const { noiseScale, stretch, drift } = calibration;
  const column = (): Float64Array => new Float64Array(rows.x.rows);
  const result = { prediction: column(), lower: column(), upper: column(), epistemic: column(), aleatoric: column() };
  const [moved, blanks] = [await movedByFarValues(model, rows), errorOfBlanks(calibration, rows.x)];
  // All three stand for the error that a shift adds, so the largest counts.
  const fromShift = errorOfDistance(predictor, rows).map((remote, row) => Math.max(drift, remote, moved[row]!));

  await eachChunk(model, rows, (draws, start) => {
    const { means, sds } = asMixture(draws);
    const { mean, epistemicVariance, aleatoricVariance } = regressionUncertainty({ means, sds });
    const added = epistemicVariance.map((variance, row) => {
      const foreseen = variance + (noiseScale * stretch) ** 2 * aleatoricVariance[row]!;
      return Math.sqrt(fromShift[start + row]! ** 2 + Math.max(0, blanks[start + row]! ** 2 - foreseen));
    });
    const widened = widen(sds, noiseScale * stretch, added);
    const { lower, upper } = credibleInterval({ means, sds: widened }, coverage);
    result.prediction.set(mean, start);
    result.lower.set(lower, start);
    result.upper.set(upper, start);
    result.epistemic.set(
      epistemicVariance.map((variance, row) => Math.sqrt(variance + added[row]! ** 2)),
      start,
    );
    result.aleatoric.set(
      aleatoricVariance.map((variance) => noiseScale * Math.sqrt(variance)),
      start,
    );
  });
  clipAmounts(rules, result);
  return { task: "regression", ...result };
}
