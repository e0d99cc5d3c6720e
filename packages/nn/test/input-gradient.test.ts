import { createKey } from "@shiftwise/core";
import { tensorKey, tf, useBackend, valueAndGradients } from "@shiftwise/backend";
import { expect, test } from "vitest";
import { ACTIVATIONS } from "../src/networks/activations.js";
import { mlp } from "../src/index.js";

const KERNEL = [0.8, -0.5, 0.3, 1.1];
const STEP = 0.01;

test.each(Object.keys(ACTIVATIONS))(
  "with %s, the weight gradient of an input-gradient penalty matches finite differences",
  async (activation) => {
    await useBackend();
    const network = mlp([2], { activation });
    const others = { bias0: tf.tensor([0.1, -0.2]), kernel1: tf.tensor([[0.7], [-1.2]]), bias1: tf.zeros([1]) };
    const options = { key: tensorKey(createKey(0)), training: false };
    function penalty({ kernel0 }) {
      const output = ({ x }) => network.apply({ ...others, kernel0 }, x, options).output.sum();
      return valueAndGradients(output, { x: tf.tensor([0.5, 1, -1, 0.4], [2, 2]) })
        .gradients.x.square()
        .sum();
    }
    const moved = (at, by) => ({ kernel0: tf.tensor(KERNEL.with(at, KERNEL[at] + by), [2, 2]) });
    const gradient = valueAndGradients(penalty, moved(0, 0)).gradients.kernel0.dataSync();
    KERNEL.forEach((_, at) => {
      const rise = penalty(moved(at, STEP)).sub(penalty(moved(at, -STEP)));
      expect(gradient[at]).toBeCloseTo(rise.dataSync()[0] / (2 * STEP), 2);
    });
  },
);
