import { patches, type PatchOptions, type Tensor } from "@shiftwise/backend";

// Images are `[n, height, width, channels]`.

/** Keeps a constant group, and the derivatives there, finite. */
export const VARIANCE_FLOOR = 1e-5;

/** `kernel` is `[size² × channels, filters]`. `padding` zeros are put on each side first. */
export function convolve(images: Tensor, kernel: Tensor, options: PatchOptions & { readonly padding: number }): Tensor {
  const margins = [0, options.padding, options.padding, 0].map((margin): [number, number] => [margin, margin]);
  const cut = patches(options.padding > 0 ? images.pad(margins) : images, options);
  const filtered = cut.reshape([-1, kernel.shape[0]]).matMul(kernel);
  return filtered.reshape(cut.shape.with(3, kernel.shape[1]!));
}

export const POOLS = {
  max: (windows: Tensor): Tensor => windows.max(1),
  average: (windows: Tensor): Tensor => windows.mean(1),
} as const;

/** Over squares that do not overlap. Pixels left over at the bottom and on the right are dropped. */
export function pool(images: Tensor, kind: keyof typeof POOLS, size: number): Tensor {
  const channels = images.shape[3]!;
  const cut = patches(images, { size, stride: size });
  return POOLS[kind](cut.reshape([-1, size * size, channels])).reshape(cut.shape.with(3, channels));
}

/** Gives each group of adjacent channels mean 0 and variance 1, within each image (Wu and He, 2018). */
export function normaliseGroups(images: Tensor, groups: number): Tensor {
  const [count, , , channels] = images.shape as [number, number, number, number];
  const perGroup = channels / groups;
  // Pixels first, and back to one value per channel, so that the large loops run along whole pixels.
  const groupMeans = (values: Tensor): Tensor =>
    values.mean(1).reshape([-1, perGroup]).mean(1, true).tile([1, perGroup]).reshape([count, 1, channels]);
  const pixels = images.reshape([count, -1, channels]);
  const centred = pixels.sub(groupMeans(pixels));
  return centred.mul(groupMeans(centred.square()).add(VARIANCE_FLOOR).rsqrt()).reshape(images.shape);
}
