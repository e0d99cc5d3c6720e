import type { Matrix } from "@shiftwise/core";
import { atShare, mean, moments } from "@shiftwise/core/statistics";
import type { Calibration, ColumnStats } from "@shiftwise/model/parts";
import { lossOf, withOwnWeights } from "../scoring/outcomes.js";
import type { Outcome } from "../tasks/task.js";
import { LEAST_CALIBRATION_ROWS, NOMINAL } from "./evidence.js";

/** In standard errors: how much larger the squared errors of a column's blank rows must be than all rows'. */
const CLEARLY = 3;

/**
 * The error of rows with a blank, for each column where it is clearly larger. `trained` has the predictions for `x`. Trees fit
 * their own rows far better than new ones, so its errors are first brought to the level of those that were `heldOut`.
 */
export function measureBlanks(
  { blanks }: ColumnStats,
  x: Matrix,
  trained: Outcome,
  heldOut: Outcome,
): Calibration["blanks"] {
  const gain =
    heldOut.y.length < LEAST_CALIBRATION_ROWS
      ? 1
      : Math.max(1, lossOf([withOwnWeights(heldOut)]) / (lossOf([trained]) || Infinity));
  const squares = trained.y.map((label, row) => (gain * (label - trained.scores.data[row]!)) ** 2);
  // Where most rows have the blank, the noise is theirs already. So they are compared with all rows, and not with the rest.
  const usual = moments(squares);
  return blanks.flatMap(({ flag }) => {
    const blank = squares.filter((_, row) => x.data[row * x.cols + flag] === 1);
    const count = blank.length;
    if (!(mean(blank) > usual.mean + (CLEARLY * usual.sd) / Math.sqrt(count))) return [];
    const variance =
      count < LEAST_CALIBRATION_ROWS ? mean(blank) : atShare(blank.sort(), NOMINAL.coverage) / NOMINAL.halfWidth ** 2;
    // So few rows may be lucky, so their error is raised by two standard errors.
    return [{ flag, sd: Math.sqrt(variance * (1 + 2 * Math.sqrt(2 / count))) }];
  });
}
