import type { Matrix, Warning } from "@shiftwise/core";
import { type CalibratedFit, type EncodedRows, predictRows } from "@shiftwise/model/parts";
import { correctForShares } from "@shiftwise/shift/label-shift";
import type { Calibrator, Expected } from "./evidence.js";
import type { Rival } from "./explanations.js";

/** Widens `expected` to the score that the predictions for `target` would get under each rival explanation. */
export function allowForRivals(
  model: CalibratedFit,
  target: EncodedRows,
  expected: Expected,
  rivals: readonly Rival[],
  calibrator: Calibrator,
): { expected: Expected; warnings: Warning[] } {
  if (rivals.length === 0) return { expected, warnings: [] };
  const outputsFor = (rows: EncodedRows): Matrix =>
    model.fitted.family.meansOf(predictRows(model, { ...rows, far: [] }));
  const own = outputsFor(target);
  const { scoreName, show } = calibrator;
  let { low, high } = expected;
  const warnings: Warning[] = [];
  for (const { words, method, rows, shares, rates } of rivals) {
    const flat = rates && { ...own, data: Float64Array.from(own.data, (_, at) => rates[at % own.cols]!) };
    const read = flat ?? (rows ? outputsFor(rows) : own);
    const score = calibrator.underRival(expected, own, shares ? correctForShares(read, shares) : read);
    [low, high] = [Math.min(low, score.low), Math.max(high, score.high)];
    const message =
      `Unlabelled rows cannot settle why the target differs. The model keeps the source's rule. If ${words}, expect an ${scoreName} ` +
      `near ${show(score.value)}, not ${show(expected.value)}, and use --method ${method}. A few labelled target rows (--labelled-target) would tell.`;
    if (method && calibrator.isFarWorse(score.value, expected.value))
      warnings.push({ code: "AMBIGUOUS_SHIFT", message });
  }
  return { expected: { ...expected, low, high }, warnings };
}
