import { createKey, decodeSafetensors, encodeSafetensors, randomStream } from "@shiftwise/core";
import { type Model, modelFromSafetensors, modelToSafetensors, networkFromSpec } from "@shiftwise/nn";
import { posteriorFromSpec } from "@shiftwise/variational";
import { labelledNetworkFromSpec } from "../src/adapt/index.js";
import { latentNetworkFromSpec } from "../src/latent-domain/index.js";

/** Two standard normal columns, the first moved by `shift`. `label` also gets a normal draw. */
export function rows(seed: number, count: number, label: (a: number, b: number, noise: number) => number, shift = 0) {
  const random = randomStream(createKey(seed));
  const x = Array.from({ length: count }, () => [random.normal() + shift, random.normal()]);
  return { x, y: x.map(([a, b]) => label(a!, b!, random.normal())) };
}

export const curve = (a: number, b: number, noise: number) => 100 + Math.sin(2 * a) + 0.5 * b + 0.1 * noise;
export const tilted = (a: number, b: number, noise: number) => curve(a, b, noise) + 1 - 0.5 * b;
export const side = (a: number, b: number) => Number(a + b > 0);

export const rmse = (left: ArrayLike<number>, right: ArrayLike<number>) =>
  Math.hypot(...Array.from(left, (value, at) => value - right[at]!)) / Math.sqrt(left.length);

export function reloaded<Prediction>(model: Model<Prediction>) {
  return modelFromSafetensors(decodeSafetensors(encodeSafetensors(modelToSafetensors(model))), {
    posteriorFromSpec,
    networkFromSpec: (spec) => labelledNetworkFromSpec(spec) ?? latentNetworkFromSpec(spec) ?? networkFromSpec(spec),
  }) as Promise<Model<Prediction>>;
}
