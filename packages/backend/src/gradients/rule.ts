import { type Tensor, tf } from "../tfjs.js";

/** From the output's gradient, the op's inputs and its attributes, to a lazy gradient for each input. */
type Backward<Input extends string, Attributes> = (
  dy: Tensor,
  inputs: Record<Input, Tensor>,
  attributes: Attributes,
) => Record<Input, () => Tensor>;

/** The gradient of a kernel with one output. It sees the kernel's inputs by name, and never its output. */
export function rule<Input extends string, Attributes = unknown>(
  kernelName: string,
  inputNames: Input[],
  backward: Backward<Input, Attributes>,
): tf.GradConfig {
  return {
    kernelName,
    inputsToSave: inputNames,
    gradFunc(dy, saved, attributes) {
      const inputs = Object.fromEntries(inputNames.map((name, at) => [name, saved[at]!]));
      return backward(dy as Tensor, inputs as Record<Input, Tensor>, attributes as Attributes);
    },
  };
}

/** Sums a gradient over the axes along which an input of this shape was broadcast. */
export function unbroadcast(gradient: Tensor, shape: number[]): Tensor {
  if (tf.util.arraysEqual(gradient.shape, shape)) return gradient;
  const axes = tf.backend_util.getReductionAxes(shape, gradient.shape);
  return (axes.length > 0 ? gradient.sum(axes) : gradient).reshape(shape);
}
