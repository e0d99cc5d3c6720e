// Kernels made of other ops, in place of those that fail on a GPU or read their input back to the host.
import { sizeOf } from "@shiftwise/core";
import { PATCH_KERNELS, type PatchAttributes } from "../kernels/patches.js";
import { type Tensor, tf } from "../tfjs.js";

/** For each pixel of each patch of one image, its place in that image. */
function pixelsOfPatches(attributes: PatchAttributes): Int32Array {
  const { imageShape, size, stride } = attributes;
  const [, down, across] = PATCH_KERNELS.shapeOf(attributes);
  return Int32Array.from({ length: down * across * size * size }, (_, at) => {
    const patch = Math.floor(at / size ** 2);
    const row = Math.floor(patch / across) * stride + (Math.floor(at / size) % size);
    return row * imageShape[2]! + (patch % across) * stride + (at % size);
  });
}

export const cutPatchesKernel: tf.KernelFunc = ({ inputs, attrs }) => {
  const attributes = attrs as unknown as PatchAttributes;
  const [count, height, width, channels] = attributes.imageShape as [number, number, number, number];
  return tf.tidy(() =>
    (inputs.x as Tensor)
      .reshape([count, height * width, channels])
      .gather(tf.tensor1d(pixelsOfPatches(attributes), "int32"), 1)
      .reshape(PATCH_KERNELS.shapeOf(attributes)),
  );
};

/** Each pixel gathers its copies and sums them, so the order of the sum is fixed. */
export const addPatchesKernel: tf.KernelFunc = ({ inputs, attrs }) => {
  const attributes = attrs as unknown as PatchAttributes;
  const [count, height, width, channels] = attributes.imageShape as [number, number, number, number];
  const pixels = pixelsOfPatches(attributes);
  const most = Math.ceil(attributes.size / attributes.stride) ** 2;
  // A pixel with fewer copies than the most points at a zero, which is added after the last patch.
  const copies = new Int32Array(height * width * most).fill(pixels.length);
  const found = new Int32Array(height * width);
  pixels.forEach((pixel, at) => (copies[pixel * most + found[pixel]!++] = at));
  return tf.tidy(() =>
    tf
      .concat([(inputs.x as Tensor).reshape([count, pixels.length, channels]), tf.zeros([count, 1, channels])], 1)
      .gather(tf.tensor1d(copies, "int32"), 1)
      .reshape([count, height * width, most, channels])
      .sum(2)
      .reshape([count, height, width, channels]),
  );
};

/** Above rank 4 the stock kernel tiles on the host. This tiles one axis at a time, at rank 3. */
export function tileAtAnyRank(stock: tf.KernelFunc): tf.KernelFunc {
  return (call) => {
    const x = call.inputs.x as Tensor;
    if (x.rank <= 4) return stock(call);
    const { reps } = call.attrs as unknown as tf.TileAttrs;
    const shape = x.shape.map((size, axis) => size * reps[axis]!);
    const tileAxis = (tiled: Tensor, copies: number, axis: number): Tensor =>
      copies === 1
        ? tiled
        : tiled.reshape([sizeOf(shape.slice(0, axis)), 1, sizeOf(x.shape.slice(axis))]).tile([1, copies, 1]);
    return tf.tidy(() => reps.reduce(tileAxis, x).reshape(shape));
  };
}

/** The stock reductions throw, or bind an empty buffer, when there are no terms. As on `cpu`, the result is 0. */
export function zeroForNoTerms(stock: tf.KernelFunc): tf.KernelFunc {
  return (call) => {
    const x = call.inputs.x as Tensor;
    if (x.size > 0) return stock(call);
    const { axis, keepDims } = call.attrs as unknown as tf.SumAttrs;
    const axes = tf.util.parseAxisParam(axis, x.shape);
    const shape = x.shape.flatMap((size, at) => (axes.includes(at) ? (keepDims ? [1] : []) : [size]));
    return tf.zeros(shape, x.dtype === "bool" ? "int32" : x.dtype);
  };
}

/** WebGPU's transposing shader does not compile for int32 or bool above rank 2. */
export function throughFloats(stock: tf.KernelFunc): tf.KernelFunc {
  return (call) => {
    const x = call.inputs.x as Tensor;
    if (x.dtype !== "int32" && x.dtype !== "bool") return stock(call);
    return tf.tidy(() =>
      x
        .toFloat()
        .transpose((call.attrs as unknown as tf.TransposeAttrs).perm)
        .cast(x.dtype),
    );
  };
}

/** WebGPU's cast to float32 only relabels a buffer of integers, which a later transposing shader cannot take. */
export function convertingToFloats(stock: tf.KernelFunc): tf.KernelFunc {
  return (call) => {
    const x = call.inputs.x as Tensor;
    if (call.attrs!.dtype !== "float32" || (x.dtype !== "int32" && x.dtype !== "bool")) return stock(call);
    return tf.tidy(() =>
      tf
        .engine()
        .makeTensorFromTensorInfo(stock(call) as tf.TensorInfo)
        .mul(1),
    );
  };
}
