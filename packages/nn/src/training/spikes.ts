import { type Tensor, type Tensors, tf } from "@shiftwise/backend";
import { mapValues } from "../records.js";
import type { Problem } from "./problem.js";

/** A gradient may be this many times as long as the recent ones, or as 1, the scale of a loss per row. */
const MOST = 4;
/** The share that each step has in the recent ones. */
const RATE = 0.01;

/** A tuned term can be heavy and yet silent in most steps, until one row breaks its rule. Other fits are spared the cost. */
export const maySpike = ({ architecture, terms }: Problem): boolean =>
  (architecture.likelihood.hasSpikes ?? false) || terms.some(({ tuning }) => tuning);

/**
 * Shortens a gradient that is far longer than the recent ones (Pascanu et al., 2013, with a moving limit). Through
 * momentum one such gradient would steer dozens of steps, and in Adam's mean square it would then stall thousands.
 * `recent` is the moving mean of the squared lengths, and starts at 0.
 */
export function withoutSpike(gradients: Tensors, recent: Tensor): { gradients: Tensors; recent: Tensor } {
  const square = tf.addN(Object.values(gradients).map((gradient) => gradient.square().sum()));
  const limit = recent.maximum(1).mul(MOST ** 2);
  const share = limit.div(square.maximum(limit)).sqrt();
  return {
    gradients: mapValues(gradients, (gradient) => gradient.mul(share)),
    recent: recent.add(square.minimum(limit).sub(recent).mul(RATE)),
  };
}
