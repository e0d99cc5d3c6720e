import { checkOption, InputError } from "@shiftwise/core";
import { PATCH_KERNELS, type PatchAttributes } from "./kernels/patches.js";
import { type Tensor, tf } from "./tfjs.js";

export interface PatchOptions {
  /** The side of each square patch. */
  readonly size: number;
  /** Pixels from one patch to the next. @default 1 */
  readonly stride?: number;
}

/**
 * Every square patch that fits inside the images: `[n, height, width, channels]` to `[n, down, across, size² × channels]`,
 * each patch row-major with channels last. A convolution is then a matrix product, and pooling a reduction, so both are
 * right to any order.
 */
export function patches(images: Tensor, { size, stride = 1 }: PatchOptions): Tensor {
  checkOption("A patch's size", size, "count");
  checkOption("A patch's stride", stride, "count");
  const [, height = 0, width = 0] = images.shape;
  if (images.rank !== 4 || images.dtype !== "float32" || size > Math.min(height, width))
    throw new InputError(
      "SHAPE_MISMATCH",
      `Patches of ${size} × ${size} cannot be cut from a ${images.dtype} tensor of shape [${images.shape.join(", ")}]. ` +
        "Give float32 images as [n, height, width, channels], at least as large as a patch.",
    );
  return runPatchKernel(PATCH_KERNELS.cut, images, { imageShape: images.shape, size, stride });
}

function runPatchKernel(name: string, x: Tensor, attributes: PatchAttributes): Tensor {
  return tf.engine().runKernel(name, { x }, attributes as unknown as tf.NamedAttrMap);
}

/** The two kernels are linear and adjoint, so each is the other's gradient. */
export function patchGradients(): tf.GradConfig[] {
  const adjoint = (kernelName: string, other: string): tf.GradConfig => ({
    kernelName,
    gradFunc: (dy, _, attributes) => ({
      x: () => runPatchKernel(other, dy as Tensor, attributes as unknown as PatchAttributes),
    }),
  });
  return [adjoint(PATCH_KERNELS.cut, PATCH_KERNELS.add), adjoint(PATCH_KERNELS.add, PATCH_KERNELS.cut)];
}
