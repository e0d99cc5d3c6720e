import { tf } from "@shiftwise/backend";
import { checkOption } from "@shiftwise/core";
import type { DomainLoss } from "@shiftwise/nn";
import type { Column } from "./features.js";
import { riseBetween, slopesAround } from "./steps.js";

export interface MonotoneOptions {
  /** The class whose probability, or the label column whose mean, must move. @default the second of two classes */
  readonly output?: number;
  /** φ is zero only from this slope on, which keeps the slope above 0 where the data favours less. @default 0 */
  readonly margin?: number;
  /** For a column of categories: some of them, from the lowest. Each row is then taken from a random one to the next. */
  readonly order?: readonly string[];
}

/**
 * The prediction may not fall as `column` rises. Each row is raised by a random step of up to one standard deviation,
 * and φ is the fall over the step, in log-odds or in standard deviations of the label. A constant network obeys too.
 */
export function increasing(column: Column, options: MonotoneOptions = {}): DomainLoss {
  return monotone("increasing", column, options);
}

/** The prediction may not rise as `column` rises. See `increasing`. */
export function decreasing(column: Column, options: MonotoneOptions = {}): DomainLoss {
  return monotone("decreasing", column, options);
}

function monotone(
  kind: "increasing" | "decreasing",
  column: Column,
  { output, margin = 0, order }: MonotoneOptions,
): DomainLoss {
  checkOption("margin", margin, "nonNegative");
  const label = `${kind}: ${column}`;
  const loss: DomainLoss = (h, x, key) => {
    const along = { column, output, label };
    const slope = order ? riseBetween(h, x, key, along, order) : slopesAround(h, x, key, along, [1])[0]!;
    return tf.sub(margin, kind === "increasing" ? slope : slope.neg()).relu();
  };
  return Object.assign(loss, {
    label,
    tolerance: margin,
    tau: 0.1,
    spec: { kind, column, margin, ...(order && { order: [...order] }), ...(output !== undefined && { output }) },
  });
}
