import { checkOption, type MatrixLike, rowOf } from "@shiftwise/core";
import { checkOptions } from "./options.js";
import { likeliest, toLabelled } from "./probabilities.js";
import { checkEach, checkNotEmpty, toIndicators, toVector } from "./vectors.js";

export interface BinOptions {
  /** How many bins of equal width. Each holds its lower edge, and the last holds 1 as well. @default 10 */
  readonly bins?: number;
}

export interface ReliabilityBin {
  readonly lower: number;
  readonly upper: number;
  readonly rows: number;
  /** The mean probability that the model gave. */
  readonly predicted: number;
  /** How often the event happened. */
  readonly observed: number;
}

export interface ReliabilityCurve {
  /** Which event was judged. The two kinds give different errors for the same predictions. */
  readonly kind: "top-label" | "positive-class";
  /** Only the bins that hold a row, rising. */
  readonly bins: ReliabilityBin[];
  /** The expected calibration error: the mean over rows of their bin's `|predicted - observed|`. */
  readonly error: number;
}

function binned(chances: Float64Array, events: Float64Array, options: BinOptions): Omit<ReliabilityCurve, "kind"> {
  checkOptions(options, "bins");
  const count = checkOption("bins", options.bins ?? 10, "count");
  const sums = new Map<number, { rows: number; chances: number; events: number }>();
  chances.forEach((chance, row) => {
    // Without the nudge, rounding would put some chances that lie on an edge into the bin below.
    const bin = Math.min(count - 1, Math.floor(chance * count + 1e-12));
    const sum = sums.get(bin) ?? { rows: 0, chances: 0, events: 0 };
    sum.rows++;
    sum.chances += chance;
    sum.events += events[row]!;
    sums.set(bin, sum);
  });
  const bins = [...sums]
    .sort(([a], [b]) => a - b)
    .map(([bin, sum]) => ({
      lower: bin / count,
      upper: (bin + 1) / count,
      rows: sum.rows,
      predicted: sum.chances / sum.rows,
      observed: sum.events / sum.rows,
    }));
  const gaps = bins.reduce((total, { rows, predicted, observed }) => total + rows * Math.abs(predicted - observed), 0);
  return { bins, error: gaps / chances.length };
}

/** How often the likeliest class is right, against the probability that it was given (Guo et al., 2017). */
export function topLabelReliability(
  probabilities: MatrixLike,
  labels: ArrayLike<number>,
  options: BinOptions = {},
): ReliabilityCurve {
  const checked = toLabelled(probabilities, labels);
  const guesses = checked.labels.map((_, row) => likeliest(rowOf(checked.probabilities, row)));
  const chances = guesses.map((guess, row) => rowOf(checked.probabilities, row)[guess]!);
  const right = guesses.map((guess, row) => Number(guess === checked.labels[row]));
  return { kind: "top-label", ...binned(chances, right, options) };
}

/** How often one event happens, against its probability. `chances` has one number per row (Naeini et al., 2015). */
export function positiveClassReliability(
  chances: ArrayLike<number>,
  positive: ArrayLike<number | boolean>,
  options: BinOptions = {},
): ReliabilityCurve {
  const checked = toVector(chances, "chances");
  checkNotEmpty("chances", checked.length);
  checkEach(checked, "chances", (chance) => chance >= 0 && chance <= 1, "Give probabilities, from 0 to 1.");
  const events = toIndicators(positive, "positive", { name: "chances", rows: checked.length });
  return { kind: "positive-class", ...binned(checked, events, options) };
}

/** The error of `topLabelReliability`, for `[rows, classes]` probabilities and class indices. */
export function topLabelCalibrationError(
  probabilities: MatrixLike,
  labels: ArrayLike<number>,
  options?: BinOptions,
): number {
  return topLabelReliability(probabilities, labels, options).error;
}

/** The error of `positiveClassReliability`. */
export function positiveClassCalibrationError(
  chances: ArrayLike<number>,
  positive: ArrayLike<number | boolean>,
  options?: BinOptions,
): number {
  return positiveClassReliability(chances, positive, options).error;
}

/** The mean over classes of each one's positive-class error, so that unlikely classes count too (Kull et al., 2019). */
export function classwiseCalibrationError(
  probabilities: MatrixLike,
  labels: ArrayLike<number>,
  options: BinOptions = {},
): number {
  const checked = toLabelled(probabilities, labels);
  const { cols, data } = checked.probabilities;
  let total = 0;
  for (let col = 0; col < cols; col++) {
    const chances = checked.labels.map((_, row) => data[row * cols + col]!);
    const events = checked.labels.map((label) => Number(label === col));
    total += binned(chances, events, options).error;
  }
  return total / cols;
}
