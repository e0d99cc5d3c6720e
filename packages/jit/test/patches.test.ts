import { patches, type Tensor, tf, valueAndGradients } from "@shiftwise/backend";
import { test } from "vitest";
import { expectSameAsEager, floats } from "./harness.js";

const slope = (f: (x: Tensor) => Tensor, at: Tensor): Tensor =>
  valueAndGradients(({ x }) => f(x!), { x: at }).gradients.x!;

test.each([
  { shape: [2, 6, 7, 1], size: 3, stride: 1 },
  { shape: [3, 7, 5, 3], size: 2, stride: 2 },
  { shape: [2, 8, 8, 16], size: 3, stride: 2 },
  { shape: [2, 7, 7, 2], size: 2, stride: 3 },
  { shape: [2, 5, 9, 1], size: 1, stride: 2 },
  { shape: [1, 4, 4, 5], size: 4, stride: 1 },
  { shape: [3, 2, 9, 1], size: 2, stride: 1 },
])("patches of $size, $stride apart, in $shape match the eager ones to second order", ({ shape, ...options }) =>
  expectSameAsEager(
    ({ images }) => {
      const cut = (x: Tensor): Tensor => patches(x, options);
      const first = (x: Tensor): Tensor => slope((at) => cut(at).sin().sum(), x);
      return {
        outputs: {
          plain: cut(images!),
          ofView: cut(images!.transpose([0, 2, 1, 3]).reverse(1)),
          ofBroadcast: cut(tf.ones(shape).mul(images!.mean(1, true))),
          counts: slope((at) => cut(at).sum(), images!),
          first: first(images!),
          second: slope((at) => first(at).square().sum().mul(0.1), images!),
        },
      };
    },
    { images: floats(shape) },
  ),
);
