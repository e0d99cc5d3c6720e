import { checkOption, InputError } from "@shiftwise/core";
import type { Samples } from "../samples.js";

/** The values to try for one setting. */
export function candidates(name: string, given: number | readonly number[]): readonly number[] {
  const values: readonly number[] = Array.isArray(given) ? given : [given];
  if (values.length === 0) throw new InputError("BAD_OPTION", `${name} is an empty list. Give one value or more.`);
  return values.map((value) => checkOption(name, value, "positive"));
}

/**
 * The held-out loss, as the sum of its two means, plus one standard error. Each row's loss is measured from that of
 * the flat ratio, so a fit must score below 0 to be worth having. The margin keeps chance from passing for a shift,
 * and counts against spiky fits, whose loss is mostly luck.
 */
export function cautiousLoss({ source, target }: Samples<Float64Array>): number {
  let [loss, variance] = [0, 0];
  for (const losses of [source, target]) {
    const count = losses.length;
    const mean = losses.reduce((sum, value) => sum + value, 0) / count;
    const squares = losses.reduce((sum, value) => sum + (value - mean) ** 2, 0);
    loss += mean;
    // The spread of a few rows is itself unsure.
    variance += (squares / (count - 1) / count) * (1 + 8 / (count - 1)) ** 2;
  }
  return loss + Math.sqrt(variance);
}

/** The trial of least loss, or nothing if none beats the flat ratio. */
export function bestOf<Trial extends { readonly loss: number }>(trials: readonly Trial[]): Trial | undefined {
  return trials.filter(({ loss }) => loss < -1e-9).sort((a, b) => a.loss - b.loss)[0];
}
