import { tf } from "@shiftwise/backend";
import { checkOption } from "@shiftwise/core";
import type { DomainLoss } from "@shiftwise/nn";
import type { Column } from "./features.js";
import { chooseOutput } from "./outputs.js";
import { checkLimits, describe, type Outcome } from "./range.js";
import { slopesAround, valueFeatures } from "./steps.js";

/**
 * The prediction's slope lies within limits, which are in the label's units or in log-odds, for one unit of the input.
 * φ is how far outside them it is over a random step, for one standard deviation of the label and of the column.
 */
export function slope(column: Column, { min, max, output, margin = 0 }: Outcome): DomainLoss {
  const label = `slope: ${column} ${describe({ min, max })}`;
  checkLimits({ min, max }, label);
  checkOption("margin", margin, "nonNegative");
  const along = { column, output, label };
  const loss: DomainLoss = (h, x, key) => {
    const deviation = h.inputs.scales[valueFeatures(h, along)[0]!]!;
    const scaled = (end: number): number => (end * deviation) / h.scale(chooseOutput(h, output, label));
    const [own] = slopesAround(h, x, key, along, [1]);
    const below = min === undefined ? [] : [tf.sub(scaled(min) + margin, own!)];
    const above = max === undefined ? [] : [own!.sub(scaled(max) - margin)];
    return tf
      .stack([...below, ...above])
      .max(0)
      .relu();
  };
  return Object.assign(loss, { label, tolerance: margin, tau: 0.1 });
}
