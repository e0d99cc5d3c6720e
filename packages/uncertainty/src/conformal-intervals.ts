import { InputError, type Warning } from "@shiftwise/core";
import { type CalibrationOptions, calibrateScores, type ConformalCalibration } from "./conformal.js";
import { type ConformalOptions, thresholdsByRow } from "./conformal.js";
import { type Intervals, type IntervalsLike, overshoots, toIntervals, toScales } from "./intervals.js";
import { checkEach, checkNotEmpty } from "./vectors.js";

/** What a model says of each row before calibration. For a point prediction, give it as both ends. */
export interface BaseIntervals extends IntervalsLike {
  /** The unit in which each row's interval is widened, such as its predicted sd (Lei et al., 2018). @default 1 */
  readonly scale?: ArrayLike<number>;
}

export type IntervalCalibration = ConformalCalibration<"interval" | "scaled-interval">;

export interface ConformalIntervals extends Intervals {
  /** Why any interval is unbounded. */
  readonly warnings: readonly Warning[];
}

const kindOf = ({ scale }: BaseIntervals): IntervalCalibration["kind"] => (scale ? "scaled-interval" : "interval");

function toBase(base: BaseIntervals): Intervals & { scales: Float64Array } {
  const intervals = toIntervals(base);
  for (const end of ["lower", "upper"] as const)
    checkEach(intervals[end], end, Number.isFinite, "Give the model's own interval, with finite ends.");
  return { ...intervals, scales: toScales(base.scale, intervals.lower.length) };
}

/** Records by how much held-out labels fell outside their intervals (Romano et al., 2019). */
export function calibrateIntervals(
  base: BaseIntervals,
  y: ArrayLike<number>,
  options?: CalibrationOptions,
): IntervalCalibration {
  const checked = toBase(base);
  checkNotEmpty("lower", checked.lower.length);
  const scores = overshoots(checked, y).map((overshoot, row) => overshoot / checked.scales[row]!);
  return { ...calibrateScores(scores, options), kind: kindOf(base) };
}

/**
 * Widens or narrows new rows' intervals so that, on average over rows like the calibration's, they cover at least as
 * often as asked. One that would shrink to nothing becomes its midpoint.
 */
export function conformalIntervals(
  calibration: IntervalCalibration,
  base: BaseIntervals,
  options: ConformalOptions = {},
): ConformalIntervals {
  const { lower, upper, scales } = toBase(base);
  const like = { name: "lower", rows: lower.length };
  const { thresholds, warnings } = thresholdsByRow(calibration, ["interval", "scaled-interval"], like, options);
  if (calibration.kind !== kindOf(base))
    throw new InputError(
      "SCALE_MISMATCH",
      `Only the ${base.scale ? "new" : "calibration"} rows have a scale. Give a scale for both, or for neither.`,
    );
  thresholds.forEach((threshold, row) => {
    const middle = lower[row]! / 2 + upper[row]! / 2;
    lower[row] = Math.min(middle, lower[row]! - threshold * scales[row]!);
    upper[row] = Math.max(middle, upper[row]! + threshold * scales[row]!);
  });
  return { lower, upper, warnings };
}

/** Intervals in a form that JSON keeps: it would write an infinite end as `null`, which arithmetic reads as 0. */
export interface IntervalsJson {
  readonly lower: readonly (number | "-Infinity")[];
  readonly upper: readonly (number | "Infinity")[];
  readonly warnings: readonly Warning[];
}

export function intervalsToJson(intervals: IntervalsLike & { readonly warnings?: readonly Warning[] }): IntervalsJson {
  const { lower, upper } = toIntervals(intervals);
  return {
    lower: Array.from(lower, (end) => (end === -Infinity ? "-Infinity" : end)),
    upper: Array.from(upper, (end) => (end === Infinity ? "Infinity" : end)),
    warnings: intervals.warnings ?? [],
  };
}

export function intervalsFromJson(json: IntervalsJson): ConformalIntervals {
  const lower = json?.lower?.map((end) => (end === "-Infinity" ? -Infinity : end));
  const upper = json?.upper?.map((end) => (end === "Infinity" ? Infinity : end));
  return { ...toIntervals({ lower, upper }), warnings: json.warnings ?? [] };
}
