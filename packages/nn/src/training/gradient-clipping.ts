import { type Tensor, type Tensors, tf } from "@shiftwise/backend";
import { mapValues } from "../records.js";
import type { Problem } from "./problem.js";

/** The gradient's norm is clipped at this multiple of its recent root mean square, or of 1 if that is larger. */
const MAX_NORM_RATIO = 4;
/** The weight of each step in the moving average. */
const AVERAGING_RATE = 0.01;

/**
 * A tuned term may have a large weight and a gradient of 0 until one row breaks its rule. Other fits skip clipping,
 * which takes time.
 */
export const needsClipping = ({ architecture, terms }: Problem): boolean =>
  (architecture.likelihood.hasSpikes ?? false) || terms.some(({ tuning }) => tuning);

/**
 * Gradient clipping by global norm (Pascanu et al., 2013), with a moving threshold. One outlying gradient would
 * dominate the momentum for dozens of steps, and Adam's second moment for thousands. `recent` is the moving average of
 * the squared norm, and starts at 0.
 */
export function clipGradients(gradients: Tensors, recent: Tensor): { gradients: Tensors; recent: Tensor } {
  const square = tf.addN(Object.values(gradients).map((gradient) => gradient.square().sum()));
  const limit = recent.maximum(1).mul(MAX_NORM_RATIO ** 2);
  const share = limit.div(square.maximum(limit)).sqrt();
  return {
    gradients: mapValues(gradients, (gradient) => gradient.mul(share)),
    recent: recent.add(square.minimum(limit).sub(recent).mul(AVERAGING_RATE)),
  };
}
