// What the losses about slopes share: moving rows along a column, and the slope that the prediction then has.
import { type Tensor, type TensorKey, tf, uniform } from "@shiftwise/backend";
import { InputError } from "@shiftwise/core";
import type { Hypothesis } from "@shiftwise/nn";
import { type Column, featuresOf } from "./features.js";
import { chooseOutput, indicator } from "./outputs.js";

interface Along {
  readonly column: Column;
  readonly output?: number;
  /** Names the rule in errors. */
  readonly label: string;
}

/** Shorter steps would only measure float32 rounding. */
const SHORTEST_STEP = 0.02;

/** The inputs that hold a column's value. */
export function valueFeatures(h: Hypothesis, { column, label }: Along): number[] {
  const found = featuresOf(h, column, label).filter((at) => h.inputs.features[at]!.role === "value");
  if (found.length > 0) return found;
  throw new InputError(
    "UNORDERED_COLUMN",
    `The rule "${label}" needs a column of numbers, dates or yes and no, but "${column}" holds categories, ` +
      "which have no order. Write them as numbers, in their order.",
  );
}

/**
 * For each of the `sides`, 1 or -1, `[n]`: the slope from each row to a random step of up to one standard deviation that
 * way. It is in log-odds or standard deviations of the label, for one standard deviation of the column.
 */
export function slopesAround(
  h: Hypothesis,
  x: Tensor,
  key: TensorKey,
  along: Along,
  sides: readonly number[],
): Tensor[] {
  const raised = valueFeatures(h, along);
  const direction = (side: number): Tensor =>
    tf.tensor1d(h.inputs.scales.map((scale, at) => (raised.includes(at) ? side * scale : 0)));
  // Squared, so that most steps are short: a long one can pass over a dip.
  const step = uniform(key, [x.shape[0], 1])
    .square()
    .mul(1 - SHORTEST_STEP)
    .add(SHORTEST_STEP);
  const moved = sides.map((side) => x.add(step.mul(direction(side))));
  // One pass over all the copies, so that the weights' gradient is gathered once.
  const [own, ...others] = tf.split(response(h, tf.concat([x, ...moved]), along.output, along.label), sides.length + 1);
  return others.map((other, at) => (sides[at]! > 0 ? other.sub(own!) : own!.sub(other)).div(step.flatten()));
}

/** `[n]`: the change from a random one of the categories to the next. */
export function riseBetween(h: Hypothesis, x: Tensor, key: TensorKey, along: Along, order: readonly string[]): Tensor {
  const { features } = h.inputs;
  const own = featuresOf(h, along.column, along.label);
  const encodings = order.map((value) =>
    features.map(({ category }, at) => Number(own.includes(at) && category === value)),
  );
  if (order.length < 2 || !encodings.every((encoding) => encoding.includes(1)))
    throw new InputError("BAD_RULE", `The order of "${along.label}" needs two or more of the column's categories.`);
  const steps = order.length - 1;
  const chosen = uniform(key, [x.shape[0], 1])
    .mul(steps)
    .floor()
    .minimum(steps - 1)
    .equal(tf.range(0, steps))
    .toFloat();
  const others = x.mul(tf.tensor1d(features.map((_, at) => Number(!own.includes(at)))));
  const rows = [encodings.slice(0, -1), encodings.slice(1)].map((some) => others.add(chosen.matMul(tf.tensor2d(some))));
  const [before, after] = tf.split(response(h, tf.concat(rows), along.output, along.label), 2);
  return after!.sub(before!);
}

/** `[n]`. Log-odds rise and fall with the probability, but do not flatten out where it nears 0 or 1. */
function response(h: Hypothesis, x: Tensor, chosen: number | undefined, label: string): Tensor {
  const logits = h.logits(x);
  const picked = indicator(h, chooseOutput(h, chosen, label));
  const own = logits.mul(picked).sum(1);
  return h.task === "classification" ? own.sub(tf.logSumExp(logits.sub(picked.mul(1e30)), 1)) : own;
}
