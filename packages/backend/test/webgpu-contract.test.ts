import { beforeAll, describe, expect, test } from "vitest";
import { tf, useBackend } from "../src/index.js";
import { takeFiniteDifferences } from "./contract/gradients.js";
import { contract } from "./contract/index.js";
import { valuesOf } from "./contract/tools.js";

beforeAll(takeFiniteDifferences);

// In a file, and so a process, of its own: lavapipe crashes where libtensorflow is loaded too.
describe.runIf(process.env.SHIFTWISE_WEBGPU)("webgpu", () => {
  contract("webgpu");

  test("a tensor past the device's limit is an error for each overlapping read, and later work goes on", async () => {
    await useBackend("webgpu");
    // 256 MiB, where lavapipe binds 128.
    const corner = () =>
      tf
        .ones([2 ** 13, 1])
        .add(tf.ones([1, 2 ** 13]))
        .slice([0, 0], [1, 1]);
    const result = tf.tidy(corner);
    const reads = await Promise.allSettled([result.neg(), result].map((tensor) => tensor.data()));
    expect(reads).toMatchObject([{ reason: { code: "GPU_FAULT" } }, { reason: { code: "GPU_FAULT" } }]);
    expect(await valuesOf(() => tf.ones([2]).neg())).toEqual([-1, -1]);
  });
});
