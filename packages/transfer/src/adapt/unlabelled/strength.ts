import { stopGradient, type Tensor } from "@shiftwise/backend";
import type { TermContext } from "@shiftwise/nn";

/** A residual counts as at least this, in deviations of the label. */
const SMALLEST_RESIDUAL = 1e-3;

/**
 * The scalar by which a term is multiplied at this step. It ramps up as 2 / (1 + exp(−10 progress)) − 1 (Ganin et al.,
 * 2016), since early features are not worth aligning. In regression the likelihood's gradient grows as the residuals
 * shrink and would swamp the term, so the scalar is also divided by their root mean square.
 */
export function strength({ progress, h, batch, outputs }: TermContext): Tensor {
  const ramp = progress.mul(5).tanh();
  if (h.task !== "regression" || !batch.source.y) return ramp;
  const residuals = outputs("source").output.slice([0, 0], [-1, h.width]).sub(batch.source.y);
  return ramp.div(stopGradient(residuals.square().mean().sqrt().maximum(SMALLEST_RESIDUAL)));
}
