import { type Tensor, tf } from "./tfjs.js";

/** The same value, unknown to the tape: an op without inputs made it, so no backward pass reaches what came before. */
export function detach(x: Tensor): Tensor {
  return tf.customGrad(() => ({ value: x.clone(), gradFunc: () => [] }))();
}
