import { type Matrix, multiply, symmetricEigen, transpose } from "@shiftwise/core";
import {
  checkPredictions,
  type Predictions,
  type Problem,
  report,
  type ShareEstimate,
  type Solution,
} from "./shares.js";

/** The squared condition number past which a confusion matrix counts as singular. */
const SINGULAR = 1e13;

/** `[groups, cols]` means and sums of squared deviations. */
function moments(
  { rows, cols, data }: Matrix,
  counts: ArrayLike<number>,
  groups?: Int32Array,
): Record<"means" | "squares", Float64Array> {
  const [means, squares] = [new Float64Array(counts.length * cols), new Float64Array(counts.length * cols)];
  for (let row = 0; row < rows; row++) {
    const group = groups?.[row] ?? 0;
    for (let col = 0; col < cols; col++) means[group * cols + col]! += data[row * cols + col]! / counts[group]!;
  }
  for (let row = 0; row < rows; row++) {
    const start = (groups?.[row] ?? 0) * cols;
    for (let col = 0; col < cols; col++) squares[start + col]! += (data[row * cols + col]! - means[start + col]!) ** 2;
  }
  return { means, squares };
}

function invert(matrix: Matrix): Matrix | undefined {
  const { values, vectors } = symmetricEigen(multiply(transpose(matrix), matrix));
  if (!(values[0]! * SINGULAR > values.at(-1)!)) return undefined;
  const divided = { ...vectors, data: vectors.data.map((value, at) => value / values[at % values.length]!) };
  return multiply(divided, transpose(multiply(matrix, vectors)));
}

/** The mixture of the classes' mean predictions that equals the target's, with errors by the delta method. */
export function matchMeans({ source, target, labels, counts }: Problem): Solution | undefined {
  const { cols } = source;
  const inverse = invert({ rows: cols, cols, data: moments(source, counts, labels).means });
  if (!inverse || source.rows === cols) return undefined;
  // Through the inverse, each row becomes an unbiased guess at its own class's indicator.
  const { means: shares, squares: targetSquares } = moments(multiply(target, inverse), [target.rows]);
  const { squares } = moments(multiply(source, inverse), counts, labels);
  const errors = shares.map((_, col) => {
    const typical = counts.reduce((sum, _count, label) => sum + squares[label * cols + col]!, 0) / (source.rows - cols);
    // One typical row is added to each class, so that a class of one row does not seem certain.
    const ofSource = counts.reduce(
      (sum, count, label) => sum + (shares[label]! / count) ** 2 * (squares[label * cols + col]! + typical),
      0,
    );
    return Math.sqrt(ofSource + (targetSquares[col]! + 1) / target.rows ** 2);
  });
  return { shares, errors };
}

/**
 * The target's class shares by black-box shift estimation (Lipton, Wang and Smola, 2018). The model need not be
 * calibrated. The confusion matrix averages probabilities, so a class that is never the likeliest still counts.
 */
export function bbse(predictions: Predictions): ShareEstimate {
  const problem = checkPredictions(predictions);
  return report(problem, matchMeans(problem));
}
