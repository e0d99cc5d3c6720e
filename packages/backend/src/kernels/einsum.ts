import { type Tensor, tf } from "../tfjs.js";

/** A tensor with one letter for each of its axes. */
export interface Operand {
  readonly tensor: Tensor;
  readonly labels: string;
}

/** Splits an equation such as `ij,jk->ik`, after TensorFlow.js has checked it against the tensors. */
export function parseEquation(equation: string, tensors: Tensor[]): { operands: Operand[]; output: string } {
  const { allDims, idDims } = tf.backend_util.decodeEinsumEquation(equation, tensors.length);
  tf.backend_util.checkEinsumDimSizes(allDims.length, idDims, tensors);
  const [inputs, output] = equation.replace(/\s/g, "").split("->") as [string, string];
  return { operands: inputs.split(",").map((labels, at) => ({ tensor: tensors[at]!, labels })), output };
}

/** Multiplies the operands over all of their labels at once, and sums over those that `output` lacks. */
export function contract(operands: readonly Operand[], output: string): Tensor {
  const order = [...new Set(output + operands.map(({ labels }) => labels).join(""))];
  const aligned = operands.map(({ tensor, labels }) => {
    const axes = order.map((label) => labels.indexOf(label));
    return tensor.transpose(axes.filter((axis) => axis >= 0)).reshape(axes.map((axis) => tensor.shape[axis] ?? 1));
  });
  const product = aligned.reduce((left, right) => left.mul(right));
  return order.length > output.length ? product.sum([...order.keys()].slice(output.length)) : product;
}

export const einsumKernel: tf.KernelFunc = ({ inputs, attrs }) => {
  const { operands, output } = parseEquation(attrs!.equation as string, Object.values(inputs) as Tensor[]);
  return tf.tidy(() => contract(operands, output));
};
