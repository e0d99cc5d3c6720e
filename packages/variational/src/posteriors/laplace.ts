import { normal, type Tensor, type TensorKey, tf } from "@shiftwise/backend";
import { checkOption, cholesky, type HostTensor, InputError, type Matrix, randomStream } from "@shiftwise/core";
import type { FinishContext, Gaussian, Posterior } from "@shiftwise/nn";
import { layerScaled } from "../gaussian/diagonal-priors.js";
import { blocksOf, findLastLayer, type LastLayer, likelihoodHessians, priorPrecisions } from "./last-layer.js";
import { seekMode } from "./modes.js";
import { narrow } from "./narrowing.js";

export interface LaplaceOptions {
  /** Approximates `prior × likelihood ^ (1 / klWeight)`, as a guide with this weight on its KL would. @default 1 */
  readonly klWeight?: number;
}

/**
 * A normal with full covariance over the last layer, around the mode (MacKay, 1992; Kristiadi et al., 2020). Outputs
 * are linear in that layer and draws come in opposite pairs, so a regression's mean is exactly the mode's. The default
 * prior is `layerScaled()`.
 */
export function laplace({ klWeight = 1 }: LaplaceOptions = {}): Posterior {
  checkOption("klWeight", klWeight, "positive");
  return {
    spec: { kind: "laplace", klWeight },
    bind({ prior = layerScaled(), ...setup }) {
      const { gaussian } = prior.over(setup.layout);
      if (!gaussian) throw new InputError("BAD_PRIOR", "laplace needs a Gaussian prior. Use one, or use sgld.");
      const settings = { layer: findLastLayer(setup.layout), prior: gaussian, klWeight, rows: setup.rows };
      return {
        ...seekMode({ ...setup, prior }, klWeight),
        finish: async ({ loc }, context) => ({
          loc: loc!,
          factor: await covarianceFactor(loc!.data as Float32Array, settings, context),
        }),
      };
    },
    draw: ({ loc, factor }, key) => ({ weights: factor ? loc!.add(shiftOf(factor, loc!.size, key)) : loc! }),
    mirror: ({ loc }, { weights }) => ({ weights: loc!.sub(weights.sub(loc!)) }),
  };
}

/** A random change to `size` flat weights, which is 0 before the last layer. */
function shiftOf(factor: Tensor, size: number, key: TensorKey): Tensor {
  const [blocks, rank, , fanIn] = factor.shape as [number, number, number, number];
  const byOutput = normal(key, [blocks, 1, rank]).matMul(factor.reshape([blocks, rank, rank]));
  const shift = byOutput.reshape([-1, fanIn]).transpose().flatten();
  return shift.size === size ? shift : tf.concat([tf.zeros([size - shift.size]), shift]);
}

interface Settings {
  readonly layer: LastLayer;
  readonly prior: Gaussian;
  readonly klWeight: number;
  readonly rows: number;
}

/** `[blocks, rank, outputs per block, fanIn]`. Outputs that give the noise stay at the mode, so their part is 0. */
async function covarianceFactor(
  mode: Float32Array,
  { layer, prior, klWeight, rows }: Settings,
  context: FinishContext,
): Promise<HostTensor> {
  const { task, width } = context.architecture.likelihood;
  const all = blocksOf(layer, task === "classification");
  const blocks = all.filter(({ outputs }) => outputs[0]! < width);
  const hessians = await likelihoodHessians(mode, layer, blocks, context);
  const spreads = priorPrecisions(prior, blocks).map((precision, block) => {
    hessians[block]!.data.forEach((value, at) => (precision.data[at]! += value / klWeight));
    return { ...blocks[block]!, factor: invertLower(cholesky(precision).lower) };
  });

  // The mean of the draws' probabilities differs from the mode's, so the draws themselves must keep the rules.
  const { termGradient } = context;
  if (task === "classification" && termGradient) {
    const inNats: typeof termGradient = async (weights, step) =>
      (await termGradient(weights, step)).map((slope) => (slope * rows) / klWeight);
    await narrow(mode, spreads, inNats, randomStream(context.key));
  }

  const { outputs, positions } = all[0]!;
  const data = new Float32Array(all.length * positions.length ** 2);
  spreads.forEach(({ factor }, block) => data.set(factor.data, block * factor.data.length));
  return { shape: [all.length, positions.length, outputs.length, layer.fanIn], data };
}

function invertLower({ rows: size, data: lower }: Matrix): Matrix<Float64Array> {
  const data = new Float64Array(size * size);
  for (let row = 0; row < size; row++) {
    const pivot = lower[row * size + row]!;
    for (let earlier = 0; earlier < row; earlier++) {
      const share = lower[row * size + earlier]! / pivot;
      for (let col = 0; col <= earlier; col++) data[row * size + col]! -= share * data[earlier * size + col]!;
    }
    data[row * size + row] = 1 / pivot;
  }
  return { rows: size, cols: size, data };
}
