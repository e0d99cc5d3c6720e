import { PATCH_KERNELS, type PatchAttributes } from "@shiftwise/backend";
import { denseLayout } from "../../graph/layout.js";
import type { Layout } from "../../graph/nodes.js";
import { overlapAdd, reshape } from "../../simplify/movement.js";
import type { Inputs, Kernels } from "./lowering.js";

/** Images read as `[n, down, across, size, size, channels]`. Patches that overlap read the same memory. */
function asPatches<Images extends Layout>(images: Images, attributes: PatchAttributes): Images {
  const { size, stride } = attributes;
  const [count, down, across] = PATCH_KERNELS.shapeOf(attributes);
  const [image, line, pixel, channel] = images.strides as [number, number, number, number];
  return {
    ...images,
    shape: [count, down, across, size, size, images.shape[3]!],
    strides: [image, stride * line, stride * pixel, line, pixel, channel],
  };
}

export const PATCH_LOWERINGS: Kernels = {
  [PATCH_KERNELS.cut]: (graph, { x }: Inputs, attributes: PatchAttributes) =>
    reshape(graph, asPatches(x, attributes), PATCH_KERNELS.shapeOf(attributes)),
  [PATCH_KERNELS.add](graph, { x }: Inputs, attributes: PatchAttributes) {
    const place = asPatches(denseLayout(attributes.imageShape), attributes);
    return overlapAdd(graph, reshape(graph, x, place.shape), place, attributes.imageShape);
  },
};
