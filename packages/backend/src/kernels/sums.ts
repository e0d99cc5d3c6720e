import { sizeOf } from "@shiftwise/core";
import { type Tensor, tf } from "../tfjs.js";

/** A float32 running total of this many terms is still right to about one part in 100,000. */
const LONGEST_FLOAT32_SUM = 1024;

/**
 * The stock wasm `Sum` and `Mean` keep a float32 total, which is 1% off after a million terms, and return stale memory
 * for no terms. Those two cases are summed on the host in float64. The mean of nothing is 0, as on `cpu`.
 */
export function withoutDrift(stock: tf.KernelConfig): tf.KernelFunc {
  return (call) => {
    const x = call.inputs.x as Tensor;
    const { axis, keepDims } = call.attrs as unknown as tf.SumAttrs;
    const axes = tf.util.parseAxisParam(axis, x.shape);
    const [keptShape, summedShape] = tf.backend_util.computeOutAndReduceShapes(x.shape, axes);
    const terms = sizeOf(summedShape);
    if (x.dtype !== "float32" || (terms > 0 && terms <= LONGEST_FLOAT32_SUM)) return stock.kernelFunc(call);

    const results = new Float32Array(sizeOf(keptShape));
    if (x.size > 0) {
      const summedLast = tf.backend_util.getAxesPermutation(axes, x.rank);
      const values = tf.tidy(() => (summedLast ? x.transpose(summedLast) : x).dataSync());
      const divisor = stock.kernelName === "Mean" ? terms : 1;
      for (let result = 0; result < results.length; result++) {
        let total = 0;
        for (let at = result * terms; at < (result + 1) * terms; at++) total += values[at]!;
        results[result] = total / divisor;
      }
    }
    return tf.tensor(results, keepDims ? x.shape.map((size, at) => (axes.includes(at) ? 1 : size)) : keptShape);
  };
}

/** Adds each slice of `x` to the slice that its id names. Ids out of range are dropped, as on `cpu`. */
export const segmentSumKernel: tf.KernelFunc = ({ inputs, attrs }) => {
  const { x, segmentIds } = inputs as Record<"x" | "segmentIds", Tensor>;
  const { numSegments } = attrs as unknown as tf.UnsortedSegmentSumAttrs;
  const sliceShape = x.shape.slice(segmentIds.rank);
  const width = sizeOf(sliceShape);
  const values = x.dataSync();
  const totals = new Float64Array(numSegments * width);
  segmentIds.dataSync().forEach((segment, slice) => {
    if (segment < 0 || segment >= numSegments) return;
    for (let at = 0; at < width; at++) totals[segment * width + at]! += values[slice * width + at]!;
  });
  const typed = x.dtype === "int32" ? new Int32Array(totals) : new Float32Array(totals);
  return tf.tensor(typed, [numSegments, ...sliceShape]);
};
