import { type Tensor, tf, uniform } from "@shiftwise/backend";
import { checkOption, InputError } from "@shiftwise/core";
import type { DomainLoss, Hypothesis } from "@shiftwise/nn";
import { type Column, featuresOf } from "./features.js";
import { chooseOutput, indicator } from "./outputs.js";

export interface MonotoneOptions {
  /** The class whose probability, or the label column whose mean, must move. @default the second of two classes */
  readonly output?: number;
  /**
   * φ is zero only from this slope on. A margin keeps the slope above 0 where the data favours a negative one. @default
   * 0
   */
  readonly margin?: number;
}

/** Shorter steps would only measure float32 rounding. */
const SHORTEST_STEP = 0.02;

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
  { output, margin = 0 }: MonotoneOptions,
): DomainLoss {
  checkOption("margin", margin, "nonNegative");
  const label = `${kind}: ${column}`;
  const loss: DomainLoss = (h, x, key) => {
    const { features, scales } = h.inputs;
    const raised = featuresOf(h, column, label).filter((at) => features[at]!.role === "value");
    if (raised.length === 0)
      throw new InputError(
        "UNORDERED_COLUMN",
        `The rule "${label}" needs a column of numbers, dates or yes and no, but "${column}" holds categories, ` +
          "which have no order. Write them as numbers, in their order.",
      );
    const direction = tf.tensor1d(scales.map((scale, at) => (raised.includes(at) ? scale : 0)));
    const rows = x.shape[0];
    // Squared, so that most steps are short: a long one can pass over a dip.
    const step = uniform(key, [rows, 1])
      .square()
      .mul(1 - SHORTEST_STEP)
      .add(SHORTEST_STEP);
    // One pass over both copies, so that the weights' gradient is gathered once.
    const [before, after] = tf.split(response(h, tf.concat([x, x.add(step.mul(direction))]), output, label), 2);
    const slope = after!.sub(before!).div(step.flatten());
    return tf.sub(margin, kind === "increasing" ? slope : slope.neg()).relu();
  };
  return Object.assign(loss, {
    label,
    tolerance: margin,
    tau: 0.1,
    spec: { kind, column, margin, ...(output !== undefined && { output }) },
  });
}

/** `[n]`. Log-odds rise and fall with the probability, but do not flatten out where it nears 0 or 1. */
function response(h: Hypothesis, x: Tensor, chosen: number | undefined, label: string): Tensor {
  const logits = h.logits(x);
  const picked = indicator(h, chooseOutput(h, chosen, label));
  const own = logits.mul(picked).sum(1);
  return h.task === "classification" ? own.sub(tf.logSumExp(logits.sub(picked.mul(1e30)), 1)) : own;
}
