import { columnOf } from "@shiftwise/core/statistics";
import { selectRows } from "@shiftwise/datasets";
import { type ColumnRange, type ColumnStats, isMissing, scaleOf } from "@shiftwise/model/parts";
import type { Problem } from "../methods/problem.js";

/** In standard deviations. Ranges are stored to this precision. */
const ROUNDING = 0.1;

/**
 * A year or a month's number is a date by another spelling, and its next values are no mistakes. So a column of whole numbers
 * that the target takes up where the source ends gets another length of its range, as a date does. `sampled` are target rows.
 */
export function withClocks(
  { tables, encoded: { encoder, stats, transforms } }: Problem,
  sampled: Int32Array,
): ColumnStats {
  const { x } = encoder.encode(selectRows(tables.target!, sampled));
  function extended(own: ColumnRange): ColumnRange {
    const {
      feature,
      range: [low, high],
      margins,
    } = own;
    const { mean, deviation } = scaleOf(encoder, encoder.features[feature]!.column);
    const values = columnOf(x, feature)
      .filter((_, row) => !isMissing(x, encoder.features, row, feature))
      .sort();
    const [first = -Infinity, step] = [values[0], 1 / deviation];
    const isWhole = (value: number): boolean =>
      Math.abs(mean + value * deviation - Math.round(mean + value * deviation)) < 0.01;
    const takesUp =
      first >= high - ROUNDING && first <= high + Math.max(margins[1], step + ROUNDING) && values.at(-1)! > high;
    const isClock =
      takesUp && values.every(isWhole) && !transforms.some((each) => each.feature === feature && each.offset);
    return isClock && feature !== stats.time?.feature ? { ...own, until: 2 * high - low } : own;
  }
  return { ...stats, ranges: stats.ranges.map(extended) };
}
