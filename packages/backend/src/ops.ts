import { detach } from "./detach.js";
import { type Tensor, tf } from "./tfjs.js";

export type Tensors = Readonly<Record<string, Tensor>>;

/** The same value, with no slope. */
export function stopGradient(x: Tensor): Tensor {
  // Without the clone, TensorFlow.js takes the result for its input and lets the gradient through.
  return tf.customGrad(() => ({ value: x.clone(), gradFunc: () => tf.zeros(x.shape) }))(x);
}

/** Over the last axis, and right to any order. */
export function logSoftmax(logits: Tensor): Tensor {
  const shifted = logits.sub(detach(logits).max(-1, true));
  return shifted.sub(shifted.exp().sum(-1, true).log());
}

/**
 * A scalar loss, and its gradient for each named parameter: zeros for those that it does not use. Calls may be nested.
 * `loss` must take the parameters from its argument. Whatever it captures is a constant to this call.
 */
export function valueAndGradients(
  loss: (params: Tensors) => Tensor,
  params: Tensors,
): { value: Tensor; gradients: Tensors } {
  return tf.tidy(() => {
    // The tape knows tensors by id. Fresh ones keep apart two names for one tensor, and the paths of an enclosing call.
    const own = Object.entries(params).map(([name, param]) => [name, param.clone()] as const);
    const evaluate = (): Tensor => loss(Object.fromEntries(own));
    if (own.length === 0) return { value: evaluate(), gradients: {} };
    const { value, grads } = differentiate(
      evaluate,
      own.map(([, param]) => param),
    );
    const gradients = own.map(([name, param], at) => [name, grads[at] ?? tf.zeros(param.shape)] as const);
    return { value, gradients: Object.fromEntries(gradients) };
  });
}

function differentiate(evaluate: () => Tensor, inputs: Tensor[]): { value: Tensor; grads: (Tensor | undefined)[] } {
  const engine = tf.engine();
  try {
    return engine.gradients(evaluate, inputs, undefined, true);
  } catch (error) {
    // The engine frees what the tape saved only after a pass that succeeds.
    if (engine.state.gradientDepth === 0) for (const { saved } of engine.state.activeTape ?? []) tf.dispose(saved);
    throw error;
  }
}
