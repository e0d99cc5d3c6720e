import { tf } from "@shiftwise/backend";

/** `tf.tidy`, which also frees the tensors that TensorFlow.js leaves on its tape when a gradient throws. */
export function tidyStep<Result extends tf.TensorContainer>(run: () => Result): Result {
  try {
    return tf.tidy(run);
  } catch (error) {
    const { state } = tf.engine();
    if (state.gradientDepth === 0) for (const { saved } of state.activeTape?.splice(0) ?? []) tf.dispose(saved);
    throw error;
  }
}
