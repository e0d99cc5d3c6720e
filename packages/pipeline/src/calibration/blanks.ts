import type { Matrix } from "@shiftwise/core";
import type { Seen } from "../inputs/seen.js";
import { atShare, mean, moments } from "../statistics.js";
import type { Outcome } from "../training/outcomes.js";
import { type Calibration, LEAST_CALIBRATION_ROWS, NOMINAL } from "./calibration.js";

/** In standard errors: how much larger the squared errors of a column's blank rows must be than the others'. */
const CLEARLY = 3;

/** The error of rows with a blank, for each column where it is clearly larger. `trained` has the predictions for `x`. */
export function measureBlanks({ blanks }: Seen, x: Matrix, { y, scores }: Outcome): Calibration["blanks"] {
  const squares = y.map((label, row) => (label - scores.data[row]!) ** 2);
  return blanks.flatMap(({ flag }) => {
    const [filled, blank] = [0, 1].map((set) => squares.filter((_, row) => x.data[row * x.cols + flag] === set));
    const [usual, count] = [moments(filled!), blank!.length];
    if (!(mean(blank!) > usual.mean + CLEARLY * usual.sd * Math.sqrt(1 / count + 1 / filled!.length))) return [];
    const variance =
      count < LEAST_CALIBRATION_ROWS ? mean(blank!) : atShare(blank!.sort(), NOMINAL.coverage) / NOMINAL.halfWidth ** 2;
    // The model has trained on these rows, so their error is raised by two standard errors.
    return [{ flag, sd: Math.sqrt(variance * (1 + 2 * Math.sqrt(2 / count))) }];
  });
}

/** For each row. Blanks tend to come together, and each column's error holds the others', so the largest counts. */
export function errorOfBlanks({ blanks }: Calibration, { rows, cols, data }: Matrix): Float64Array {
  return new Float64Array(rows).map((_, row) =>
    blanks.reduce((most, { flag, sd }) => Math.max(most, data[row * cols + flag]! * sd), 0),
  );
}
