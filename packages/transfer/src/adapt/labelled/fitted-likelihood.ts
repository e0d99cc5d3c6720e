import { tf } from "@shiftwise/backend";
import { type BoundLikelihood, mapValues, type ModelParts } from "@shiftwise/nn";

/**
 * A row's loss rises by at most 1 per unit of log noise, so a penalty with a steeper slope acts as a floor on the
 * noise.
 */
const BARRIER_SLOPE = 2;

/**
 * A model's likelihood, with its classes or label scale, starting at the fitted noise. That noise can grow but not
 * shrink: a network can interpolate a few rows, and would then estimate a noise of 0.
 */
export function fittedLikelihood<Prediction>({
  architecture,
  members,
}: ModelParts<Prediction>): BoundLikelihood<Prediction> {
  const { likelihood } = architecture;
  const { fixed } = members.at(-1)!;
  const parameters = mapValues(likelihood.parameters, (start, name) => fixed[name] ?? start);
  const bound: BoundLikelihood<Prediction> = {
    ...likelihood,
    parameters: { ...parameters, ...(fixed.noiseScale && { noiseScale: fixed.noiseScale }) },
    bind: () => bound,
    negLogLikelihood(output, labels, params) {
      const perRow = likelihood.negLogLikelihood(output, labels, params);
      if (!parameters.logNoise) return perRow;
      const shortfall = tf.tensor1d(Float32Array.from(parameters.logNoise.data)).sub(params.logNoise!).relu();
      return perRow.add(shortfall.sum().mul(BARRIER_SLOPE));
    },
  };
  return bound;
}
