import { type Tensor, tf } from "@shiftwise/backend";

export const ACTIVATIONS = {
  relu: (x: Tensor): Tensor => x.relu(),
  tanh: (x: Tensor): Tensor => x.tanh(),
  softplus: (x: Tensor): Tensor => x.softplus(),
  gelu: (x: Tensor): Tensor => x.mul(0.5).mul(tf.erf(x.mul(Math.SQRT1_2)).add(1)),
} as const;

export type Activation = keyof typeof ACTIVATIONS;
