import { sizeOf } from "@shiftwise/core";
import { tf } from "../tfjs.js";

export interface PatchAttributes {
  /** `[n, height, width, channels]`. */
  readonly imageShape: readonly number[];
  readonly size: number;
  readonly stride: number;
}

/** Each has the input `x` and the attributes `PatchAttributes`. */
export const PATCH_KERNELS = {
  /** Images to their patches. */
  cut: "ShiftwiseCutPatches",
  /** Patches to images: each is added back where it was cut. */
  add: "ShiftwiseAddPatches",
  /** `[n, down, across, size² × channels]`. */
  shapeOf({ imageShape, size, stride }: PatchAttributes): [number, number, number, number] {
    const [count, height, width, channels] = imageShape as [number, number, number, number];
    const places = (side: number): number => Math.floor((side - size) / stride) + 1;
    return [count, places(height), places(width), size * size * channels];
  },
} as const;

/** Visits each line of each patch: a run that is contiguous both in the images and in the patches. */
function forEachLine(
  attributes: PatchAttributes,
  visit: (inImages: number, inPatches: number, length: number) => void,
): void {
  const { imageShape, size, stride } = attributes;
  const [, height, width, channels] = imageShape as [number, number, number, number];
  const [count, down, across] = PATCH_KERNELS.shapeOf(attributes);
  const length = size * channels;
  let inPatches = 0;
  for (let image = 0; image < count; image++)
    for (let top = 0; top < down * stride; top += stride)
      for (let left = 0; left < across * stride; left += stride)
        for (let line = top; line < top + size; line++, inPatches += length)
          visit(((image * height + line) * width + left) * channels, inPatches, length);
}

type HostKernel = (x: Float32Array, attributes: PatchAttributes) => { values: Float32Array; shape: number[] };

const cutOnHost: HostKernel = (images, attributes) => {
  const shape = PATCH_KERNELS.shapeOf(attributes);
  const values = new Float32Array(sizeOf(shape));
  forEachLine(attributes, (from, to, length) => {
    for (let at = 0; at < length; at++) values[to + at] = images[from + at]!;
  });
  return { values, shape };
};

const addOnHost: HostKernel = (patches, attributes) => {
  const values = new Float32Array(sizeOf(attributes.imageShape));
  forEachLine(attributes, (to, from, length) => {
    for (let at = 0; at < length; at++) values[to + at]! += patches[from + at]!;
  });
  return { values, shape: [...attributes.imageShape] };
};

/** Computes on the host and uploads the result. */
export function registerPatchKernels(backendName: string): void {
  for (const [kernelName, compute] of [
    [PATCH_KERNELS.cut, cutOnHost],
    [PATCH_KERNELS.add, addOnHost],
  ] as const) {
    if (tf.getKernel(kernelName, backendName)) continue;
    tf.registerKernel({
      kernelName,
      backendName,
      kernelFunc({ inputs, attrs, backend }) {
        const owner = backend as tf.KernelBackend;
        const x = owner.readSync(inputs.x!.dataId) as Float32Array;
        const { values, shape } = compute(x, attrs as unknown as PatchAttributes);
        return { dataId: owner.write(values, shape, "float32"), shape, dtype: "float32" };
      },
    });
  }
}
