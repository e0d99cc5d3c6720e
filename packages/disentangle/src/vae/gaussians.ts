import { type Tensor, tf } from "@shiftwise/backend";

const LOG_TWO_PI = Math.log(2 * Math.PI);

/** q(z | x) for each row: diagonal Gaussians. Both are `[n, latents]`. */
export interface Gaussians {
  readonly mean: Tensor;
  readonly logVariance: Tensor;
}

/** Of each element, with broadcasting. */
export function logDensity(z: Tensor, { mean, logVariance }: Gaussians): Tensor {
  const precision = logVariance.neg().exp();
  return z.sub(mean).square().mul(precision).add(logVariance.add(LOG_TWO_PI)).mul(-0.5);
}

/** `[n, latents]`: KL(q(zⱼ | x) ‖ N(0, 1)). */
export function klToPrior({ mean, logVariance }: Gaussians): Tensor {
  return mean.square().add(logVariance.exp()).sub(logVariance).sub(1).mul(0.5);
}

/**
 * For draws `z`, `[m, latents]`, two `[m]` log densities: under the mixture q(z) of the n Gaussians, and under the
 * product of its marginals. `logShares` broadcasts to `[m, n]`: how much each Gaussian counts, for each draw.
 */
export function mixtureLogDensities(
  z: Tensor,
  { mean, logVariance }: Gaussians,
  logShares: Tensor,
): { joint: Tensor; marginals: Tensor } {
  // [latents, m, n], so that the innermost axis is a long one.
  const across = (values: Tensor): Tensor => values.transpose().expandDims(1);
  const each = logDensity(z.transpose().expandDims(2), { mean: across(mean), logVariance: across(logVariance) });
  return {
    joint: tf.logSumExp(each.sum(0).add(logShares), 1),
    marginals: tf.logSumExp(each.add(logShares), 2).sum(0),
  };
}
