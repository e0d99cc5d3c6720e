import { type Tensor, tf } from "@shiftwise/backend";
import type { HostTensor } from "@shiftwise/core";
import type { StoredFit, StoredPredictor } from "@shiftwise/model/parts";
import { createModel, mlp, type Model, type Network } from "@shiftwise/nn";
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
  // Outputs past `width` give the noise, and stay as they are.
  const { width, outputs } = likelihood;
  const tensorOf = ({ shape, data }: HostTensor): Tensor => tf.tensor(Float32Array.from(data), [...shape]);
  const apply: Network["apply"] = (params, x, options) => {
    const own = network.apply(params, x, options);
    const location = lines.reduce(
      (sum, { weight, contents: { tensors } }) =>
        sum.add(tf.add(tensors.kernel ? x.matMul(tensorOf(tensors.kernel)) : 0, tensorOf(tensors.bias!)).mul(weight)),
      own.output.slice([0, 0], [-1, width]).mul(gain),
    );
    return { ...own, output: outputs > width ? tf.concat([location, own.output.slice([0, width])], 1) : location };
  };
  if (lines.length === 0) return model;
  return createModel({ ...model, architecture: { ...model.architecture, network: { ...network, apply } } });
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
