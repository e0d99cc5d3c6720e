import { checkOption, InputError } from "@shiftwise/core";
import { drawDomains, type GeneratorOptions, type ShiftedData } from "./domains.js";

export interface InterleavedOptions extends GeneratorOptions {
  /** Points on each side. Six give the spacing 2/23. @default 50 */
  readonly points?: number;
}

/** For the thresholds h(x) = [x < t]. The figures are exact for the samples too, if their rows are multiples of `points`. */
export interface InterleavedTruth {
  /** ξ, the gap between neighbours. */
  readonly spacing: number;
  /** The one rule that labels both sides. */
  rule(row: ArrayLike<number>): number;
  /** The most by which two thresholds' disagreement differs between the sides: half of the HΔH-divergence. */
  readonly discrepancy: number;
  /** The least sum of source and target error that any threshold has. */
  readonly jointError: number;
}

/**
 * Source points at 0, 2ξ, 4ξ, … have label 1, and target points at ξ, 3ξ, … have label 0. No threshold tells the sides
 * apart, and none serves both (Ben-David, Lu, Luu and Pál, 2010). Rows visit the points in turn, from a random start.
 */
export function interleaved(options: InterleavedOptions = {}): ShiftedData<InterleavedTruth> {
  const points = checkOption("points", options.points ?? 50, "count");
  if (points > 1e9) throw new InputError("BAD_OPTION", `points is ${points}. Give at most 1e9.`);
  const spacing = 2 / (4 * points - 1);
  const rule = (row: ArrayLike<number>): number => 1 - Math.abs(Math.round(row[0]! / spacing) % 2);
  let start = 0;
  const domains = drawDomains(options, 1, (cells, random, side, row) => {
    if (row === 0) start = random.integer(points);
    cells[0] = (2 * ((start + row) % points) + (side === "source" ? 0 : 1)) * spacing;
    return rule(cells);
  });
  return { ...domains, truth: { spacing, rule, discrepancy: 1 / points, jointError: 1 - 1 / points } };
}
