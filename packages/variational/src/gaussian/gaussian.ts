import { normal, subkey, type Tensor, type TensorKey, tf } from "@shiftwise/backend";
import type { Matrix } from "@shiftwise/core";
import type { Gaussian, WeightPrior } from "@shiftwise/nn";
import { precisionOf } from "./precision.js";

export const matrixTensor = ({ rows, cols, data }: Matrix<Float32Array>): Tensor => tf.tensor2d(data, [rows, cols]);

/** A random combination of a factor's rows, `[rank, size]` to `[size]`. */
export function factorNoise(factor: Tensor, key: TensorKey): Tensor {
  return normal(subkey(key, "factor"), [1, factor.shape[0]]).matMul(factor).flatten();
}

export function sampleGaussian(loc: Tensor, scale: Tensor, factor: Tensor | undefined, key: TensorKey): Tensor {
  const diagonal = loc.add(scale.mul(normal(key, loc.shape)));
  return factor ? diagonal.add(factorNoise(factor, key)) : diagonal;
}

/** A normal distribution over a flat weight vector. */
export function gaussianWeights(gaussian: Gaussian): WeightPrior {
  const { loc, scale, factor } = gaussian;
  const { correction, factorLogDeterminant } = precisionOf(gaussian);
  const logNormaliser = scale.reduce(
    (sum, sd) => sum + Math.log(sd * Math.sqrt(2 * Math.PI)),
    factorLogDeterminant / 2,
  );
  return {
    gaussian,
    sample: (key) => sampleGaussian(tf.tensor1d(loc), tf.tensor1d(scale), factor && matrixTensor(factor), key),
    logProb(weights) {
      const z = weights.sub(tf.tensor1d(loc)).div(tf.tensor1d(scale));
      const explained = correction
        ? matrixTensor(correction)
            .matMul(z.reshape([-1, 1]))
            .square()
            .sum()
        : 0;
      return z.square().sum().sub(explained).mul(-0.5).sub(logNormaliser);
    },
  };
}
