import { checkOption, InputError } from "@shiftwise/core";

export interface WeightOptions {
  /** The largest weight, as a multiple of the mean: 1 or more. @default no cap */
  readonly cap?: number;
  /** The power that ratios are raised to: 0 gives equal weights, 1 the full correction (Shimodaira, 2000). @default 1 */
  readonly flatten?: number;
}

export interface ImportanceWeights {
  /** One per row: finite, never negative, and 1 on average. */
  readonly weights: Float64Array;
  readonly effectiveSize: number;
  /** `effectiveSize` over the number of rows. */
  readonly effectiveShare: number;
}

/** The values over their largest, so that no sum or square overflows. All zeros stay zeros. */
function relative(values: ArrayLike<number>, name: string): Float64Array {
  if (!(values?.length > 0)) throw new InputError("TOO_FEW_ROWS", `${name} is empty. Give one number per row.`);
  let largest = 0;
  for (let row = 0; row < values.length; row++) {
    const value = values[row]!;
    if (!(Number.isFinite(value) && value >= 0))
      throw new InputError("BAD_WEIGHTS", `${name}[${row}] is ${value}. Give finite numbers, none below 0.`);
    largest = Math.max(largest, value);
  }
  return Float64Array.from(values).map((value) => value / (largest || 1));
}

/** (Σw)² / Σw²: how many unweighted rows give a mean as steady (Kish, 1965). It is 0 if every weight is. */
export function effectiveSampleSize(weights: ArrayLike<number>): number {
  let [sum, squares] = [0, 0];
  for (const weight of relative(weights, "weights")) {
    sum += weight;
    squares += weight * weight;
  }
  return squares > 0 ? Math.min(weights.length, sum ** 2 / squares) : 0;
}

/** Holds the largest at `cap` and scales the rest up together, so that the cap and the mean of 1 both hold. */
function capped(values: Float64Array, cap: number): Float64Array {
  const sorted = values.toSorted();
  const zeros = sorted.findIndex((value) => value > 0);
  const left = (free: number): number => values.length - cap * (values.length - free);
  let [sum, total, budget] = [0, 0, 0];
  for (let row = zeros; row < sorted.length; row++) {
    sum += sorted[row]!;
    if (left(row + 1) > 0 && (sorted[row]! / sum) * left(row + 1) <= cap) [total, budget] = [sum, left(row + 1)];
  }
  // Too few rows are positive to reach the mean under the cap: those at zero share what remains.
  if (total === 0) return values.map((value) => (value > 0 ? cap : Math.max(0, left(zeros)) / zeros));
  return values.map((value) => Math.min(cap, (value / total) * budget));
}

/** Weights for the source's rows from their density ratios: flattened, then capped, and 1 on average. */
export function importanceWeights(ratios: ArrayLike<number>, options: WeightOptions = {}): ImportanceWeights {
  const { cap = Infinity, flatten = 1 } = options;
  if (cap !== Infinity) checkOption("cap", cap, "positive");
  if (cap < 1) throw new InputError("BAD_OPTION", `cap is ${cap}, but the weights average 1. Give 1 or more.`);
  if (checkOption("flatten", flatten, "nonNegative") > 1)
    throw new InputError("BAD_OPTION", `flatten is ${flatten}. Give a number from 0 to 1.`);
  const values = relative(ratios, "ratios").map((ratio) => ratio ** flatten);
  if (values.every((value) => value === 0))
    throw new InputError(
      "NO_OVERLAP",
      "Every ratio is 0: no source row resembles the target, so weighting cannot help. Collect rows nearer the target.",
    );
  const weights = capped(values, Math.min(cap, 2 * values.length));
  const effectiveSize = effectiveSampleSize(weights);
  return { weights, effectiveSize, effectiveShare: effectiveSize / weights.length };
}
