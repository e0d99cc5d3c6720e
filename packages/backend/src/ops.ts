import { type Tensor, tf } from "./tfjs.js";

export type Tensors = Readonly<Record<string, Tensor>>;

/** The same value, with no slope. */
export function stopGradient(x: Tensor): Tensor {
  // Without the clone, TensorFlow.js takes the result for its input and lets the gradient through.
  return tf.customGrad(() => ({ value: x.clone(), gradFunc: () => tf.zeros(x.shape) }))(x);
}

/** Over the last axis. Unlike `tf.logSoftmax`, it is right to second order. */
export function logSoftmax(logits: Tensor): Tensor {
  const shifted = logits.sub(stopGradient(logits.max(-1, true)));
  return shifted.sub(shifted.exp().sum(-1, true).log());
}

/** A scalar loss, and its gradient for each named parameter: zeros for those that it does not use. */
export function valueAndGradients(
  loss: (params: Tensors) => Tensor,
  params: Tensors,
): { value: Tensor; gradients: Tensors } {
  const names = Object.keys(params);
  const { value, grads } = tf.engine().gradients(
    () => loss(params),
    names.map((name) => params[name]!),
    undefined,
    true,
  );
  return {
    value,
    gradients: Object.fromEntries(names.map((name, at) => [name, grads[at] ?? tf.zeros(params[name]!.shape)])),
  };
}
