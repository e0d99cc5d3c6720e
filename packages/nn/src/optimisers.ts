import { type Tensor, type Tensors, tf } from "@shiftwise/backend";
import { checkOption } from "@shiftwise/core";
import { mapValues, nest } from "./records.js";
import { cosineDecay, type Schedule } from "./schedules.js";

/** What changes from step to step, as scalar tensors, so that one compiled step serves them all. */
export interface Clock {
  readonly learningRate: Tensor;
  /** How many updates have been made, this one included. */
  readonly count: Tensor;
}

export interface Optimiser {
  readonly learningRate: Schedule;
  init(params: Tensors): Tensors;
  update(params: Tensors, gradients: Tensors, state: Tensors, clock: Clock): { params: Tensors; state: Tensors };
}

function toSchedule(learningRate: number | Schedule): Schedule {
  if (typeof learningRate === "function") return learningRate;
  checkOption("learningRate", learningRate, "positive");
  return () => learningRate;
}

const zerosLike = (params: Tensors): Tensors => mapValues(params, (param) => tf.zeros(param.shape));

export interface AdamOptions {
  /** @default cosineDecay(0.03) */
  readonly learningRate?: number | Schedule;
  /** @default 0.9 */
  readonly beta1?: number;
  /** @default 0.999 */
  readonly beta2?: number;
  /** @default 1e-8 */
  readonly epsilon?: number;
}

/** Kingma and Ba (2015). */
export function adam(options: AdamOptions = {}): Optimiser {
  const { learningRate = cosineDecay(0.03), beta1 = 0.9, beta2 = 0.999, epsilon = 1e-8 } = options;
  checkOption("beta1", beta1, "rate");
  checkOption("beta2", beta2, "rate");
  checkOption("epsilon", epsilon, "positive");
  const average = (old: Tensor, next: Tensor, beta: number): Tensor => old.mul(beta).add(next.mul(1 - beta));
  const biasCorrection = (beta: number, count: Tensor): Tensor => tf.sub(1, count.mul(Math.log(beta)).exp());
  return {
    learningRate: toSchedule(learningRate),
    init: (params) => ({ ...nest("mean", zerosLike(params)), ...nest("square", zerosLike(params)) }),
    update(params, gradients, state, clock) {
      const mean = mapValues(gradients, (gradient, name) => average(state[`mean/${name}`]!, gradient, beta1));
      const square = mapValues(gradients, (gradient, name) =>
        average(state[`square/${name}`]!, gradient.square(), beta2),
      );
      // Both bias corrections move into two scalars, which saves two divisions per parameter.
      const root = biasCorrection(beta2, clock.count).sqrt();
      const stepSize = clock.learningRate.mul(root).div(biasCorrection(beta1, clock.count));
      const scaledEpsilon = root.mul(epsilon);
      return {
        params: mapValues(params, (param, name) =>
          param.sub(mean[name]!.mul(stepSize).div(square[name]!.sqrt().add(scaledEpsilon))),
        ),
        state: { ...nest("mean", mean), ...nest("square", square) },
      };
    },
  };
}

export interface SgdOptions {
  /** @default cosineDecay(0.03) */
  readonly learningRate?: number | Schedule;
  /** @default 0.9 */
  readonly momentum?: number;
}

export function sgd({ learningRate = cosineDecay(0.03), momentum = 0.9 }: SgdOptions = {}): Optimiser {
  checkOption("momentum", momentum, "rate");
  return {
    learningRate: toSchedule(learningRate),
    init: zerosLike,
    update(params, gradients, state, clock) {
      const velocity = mapValues(gradients, (gradient, name) => state[name]!.mul(momentum).add(gradient));
      return {
        params: mapValues(params, (param, name) => param.sub(velocity[name]!.mul(clock.learningRate))),
        state: velocity,
      };
    },
  };
}
