import { type Tensor, tf } from "@shiftwise/backend";
import { InputError } from "@shiftwise/core";

export const ACTIVATIONS = {
  relu: (x: Tensor): Tensor => x.relu(),
  tanh: (x: Tensor): Tensor => x.tanh(),
  softplus: (x: Tensor): Tensor => x.softplus(),
  gelu: (x: Tensor): Tensor => x.mul(0.5).mul(tf.erf(x.mul(Math.SQRT1_2)).add(1)),
} as const;

export type Activation = keyof typeof ACTIVATIONS;

export function checkActivation(activation: Activation): void {
  if (Object.hasOwn(ACTIVATIONS, activation)) return;
  throw new InputError(
    "BAD_OPTION",
    `There is no activation "${activation}". Choose from ${Object.keys(ACTIVATIONS).join(", ")}.`,
  );
}
