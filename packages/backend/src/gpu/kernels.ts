import { PATCH_KERNELS } from "../kernels/patches.js";
import { RANDOM_KERNEL } from "../random-kernel.js";
import { tf } from "../tfjs.js";
import { type DrawingDevice, drawKernel } from "./draws.js";
import {
  addPatchesKernel,
  cutPatchesKernel,
  convertingToFloats,
  throughFloats,
  tileAtAnyRank,
  zeroForNoTerms,
} from "./movement.js";

/** Gives a GPU backend all that a step needs in order to stay on the device. Call it once for each. */
export function registerGpuKernels(backendName: string, device: DrawingDevice): void {
  const stock = (kernelName: string): tf.KernelFunc => tf.getKernel(kernelName, backendName).kernelFunc;
  const kernels = {
    [RANDOM_KERNEL.name]: drawKernel(device),
    [PATCH_KERNELS.cut]: cutPatchesKernel,
    [PATCH_KERNELS.add]: addPatchesKernel,
    Tile: tileAtAnyRank(stock("Tile")),
    Transpose: throughFloats(stock("Transpose")),
    Cast: convertingToFloats(stock("Cast")),
    Sum: zeroForNoTerms(stock("Sum")),
    Mean: zeroForNoTerms(stock("Mean")),
  };
  for (const [kernelName, kernelFunc] of Object.entries(kernels)) {
    if (tf.getKernel(kernelName, backendName)) tf.unregisterKernel(kernelName, backendName);
    tf.registerKernel({ kernelName, backendName, kernelFunc });
  }
}
