import type { Matrix } from "@shiftwise/core";
import { doubtOfBlank } from "../inputs/odd-cells.js";
import type { Seen } from "../inputs/seen.js";
import { moments, upTo } from "../statistics.js";
import type { Outcome } from "../training/outcomes.js";
import type { Calibration } from "./calibration.js";

/**
 * What a blank in each column adds to an amount's error, beyond the noise that all rows share. `trained` has the model's
 * predictions for the rows of `x`. The part that filling in a rare blank accounts for is left to that.
 */
export function measureBlanks(
  { blanks }: Seen,
  x: Matrix,
  { y, scores, epistemic, aleatoric }: Outcome,
  { noiseScale, stretch }: Pick<Calibration, "noiseScale" | "stretch">,
): Calibration["blanks"] {
  return blanks.flatMap(({ flag, rows: count }) => {
    const rows = upTo(x.rows).filter((row) => x.data[row * x.cols + flag] === 1);
    const excess = Float64Array.from(
      rows,
      (row) =>
        (y[row]! - scores.data[row]!) ** 2 -
        epistemic[row]! ** 2 -
        (Math.max(1, stretch) * noiseScale * aleatoric[row]!) ** 2,
    );
    const { mean, sd } = moments(excess);
    const error = sd / Math.sqrt(rows.length);
    // The model has trained on these rows, so their errors are raised by one standard error.
    return mean > 2 * error ? [{ flag, sd: Math.sqrt((1 - doubtOfBlank(count)) * (mean + error)) }] : [];
  });
}

/** For each row. Blanks tend to come together, and each column's error holds the others', so the largest counts. */
export function errorOfBlanks({ blanks }: Calibration, { rows, cols, data }: Matrix): Float64Array {
  return new Float64Array(rows).map((_, row) =>
    blanks.reduce((most, { flag, sd }) => Math.max(most, data[row * cols + flag]! * sd), 0),
  );
}
