import { sizeOf } from "@shiftwise/core";
import { contract, parseEquation } from "../kernels/einsum.js";
import { type Tensor, tf } from "../tfjs.js";
import { rule, unbroadcast } from "./rule.js";

/** One sum for each tiled axis, at any rank. The stock gradient slices out every copy, and stops at rank 4. */
function tileGradient(dy: Tensor, shape: number[], reps: number[]): Tensor {
  let gradient = dy;
  reps.forEach((copies, axis) => {
    if (copies === 1) return;
    const [before, copy] = [sizeOf(shape.slice(0, axis)), shape[axis]! * sizeOf(dy.shape.slice(axis + 1))];
    gradient = gradient.reshape([before, copies, copy]).sum(1);
  });
  return gradient.reshape(shape);
}

/** The stock gradient does not sum over the batch axes along which an operand was broadcast. */
function matMulGradients(
  dy: Tensor,
  { a, b }: Record<"a" | "b", Tensor>,
  { transposeA, transposeB }: tf.BatchMatMulAttrs,
): Record<"a" | "b", () => Tensor> {
  return {
    a: () => unbroadcast(transposeA ? b.matMul(dy, transposeB, true) : dy.matMul(b, false, !transposeB), a.shape),
    b: () => unbroadcast(transposeB ? dy.matMul(a, true, transposeA) : a.matMul(dy, !transposeA, false), b.shape),
  };
}

/** Each operand's gradient is the contraction of `dy` with the others. */
const einsumGradient: tf.GradConfig = {
  kernelName: "Einsum",
  saveAllInputs: true,
  gradFunc(dy, tensors, attributes) {
    const { operands, output } = parseEquation(attributes.equation as string, tensors);
    const gradients = operands.map(({ tensor, labels }, at) => () => {
      // The ones bring back an axis that only this operand has.
      const ones = { tensor: tf.ones(tensor.shape), labels };
      return contract([{ tensor: dy as Tensor, labels: output }, ...operands.with(at, ones)], labels);
    });
    return Object.fromEntries(gradients.entries());
  },
};

/** The stock gradient, which throws once its indices are computed from a parameter, with zeros for those indices. */
function withFlatIndices(kernelName: string, indicesName: string): tf.GradConfig {
  const stock = tf.getGradient(kernelName);
  const place = stock.inputsToSave!.indexOf(indicesName);
  return {
    ...stock,
    gradFunc: (dy, saved, attributes) => ({
      ...stock.gradFunc(dy, saved, attributes),
      [indicesName]: () => tf.zeros(saved[place]!.shape),
    }),
  };
}

export function structuralGradients(): tf.GradConfig[] {
  return [
    rule("Tile", ["x"], (dy, { x }, { reps }: tf.TileAttrs) => ({ x: () => tileGradient(dy, x.shape, reps) })),
    rule("BatchMatMul", ["a", "b"], matMulGradients),
    einsumGradient,
    withFlatIndices("GatherV2", "indices"),
    withFlatIndices("UnsortedSegmentSum", "segmentIds"),
  ];
}
