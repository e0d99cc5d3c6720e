import { type MatrixLike, rowOf } from "@shiftwise/core";
import { checkCoverage } from "./options.js";
import { toProbabilities } from "./probabilities.js";

/** In floating point 0.6 + 0.3 falls just short of 0.9. */
const ROUNDING = 1e-12;

/**
 * For each row of `[rows, classes]` probabilities, the smallest set of class indices whose probability reaches
 * `coverage`. The likeliest class comes first, ties go to the lower index, and no set is empty.
 */
export function credibleSets(probabilities: MatrixLike, coverage = 0.9): number[][] {
  checkCoverage(coverage);
  const checked = toProbabilities(probabilities, "probabilities");
  return Array.from({ length: checked.rows }, (_, row) => {
    const chances = rowOf(checked, row);
    const ranked = [...chances.keys()].sort((a, b) => chances[b]! - chances[a]!);
    let size = 0;
    let covered = 0;
    do covered += chances[ranked[size++]!]!;
    while (size < ranked.length && covered < coverage - ROUNDING);
    return ranked.slice(0, size);
  });
}
