import { type Tensor, tf } from "@shiftwise/backend";
import type { HostTensor } from "@shiftwise/core";
import { linkedMean, type StoredFit, type StoredPredictor } from "@shiftwise/model/parts";
import { type BoundLikelihood, createModel, mlp, type Model, type Network } from "@shiftwise/nn";
import { distill } from "@shiftwise/transfer/adapt";
import { restoreNetwork } from "../learners/stored-network.js";
import { balanced } from "./baselines.js";
import type { Method } from "./method.js";

const STUDENT = [16];
const HINTS = 0.1;

/** A blend as one network, since the teacher runs inside the student's training step. */
async function asTeacher(fit: StoredFit): Promise<Model> {
  const model = await restoreNetwork(fit);
  const [{ weight: gain }, ...lines] = fit.members as [StoredPredictor, ...StoredPredictor[]];
  const { network, likelihood } = model.architecture;
  if (lines.length === 0) return model;
  const { width } = likelihood;
  const tensorOf = ({ shape, data }: HostTensor): Tensor => tf.tensor(Float32Array.from(data), [...shape]);
  const apply: Network["apply"] = (params, x, options) => {
    const own = network.apply(params, x, options);
    const blended = lines.reduce((sum, { weight, link, contents: { tensors } }) => {
      const line = tf.add(tensors.kernel ? x.matMul(tensorOf(tensors.kernel)) : 0, tensorOf(tensors.bias!));
      return sum.add((link ? (linkedMean(link, line) as Tensor) : line).mul(weight));
    }, likelihood.logits(own.output).mul(gain));
    const noise = likelihood.noise?.(own.output, params);
    return { ...own, output: noise ? tf.concat([blended, noise], 1) : blended };
  };
  // The outputs are now the blend's means or logits, and then any noise.
  const plain: BoundLikelihood = {
    ...likelihood,
    logits: (output) => output.slice([0, 0], [-1, width]),
    ...(likelihood.noise && { noise: (output) => output.slice([0, width]) }),
  };
  return createModel({
    ...model,
    architecture: { ...model.architecture, network: { ...network, apply }, likelihood: plain },
  });
}

/** A small network learns from a fitted one's predictions, and from any labels (Hinton et al., 2015). */
export const distillation: Method = {
  continues: true,
  needsStart: true,
  async train({ learn, constrain, start }, data, run) {
    const terms = [distill(await asTeacher(start!.fit), { hints: HINTS })];
    return learn(balanced(data), run, { network: constrain(mlp(STUDENT), STUDENT, data.source.y), terms });
  },
};
