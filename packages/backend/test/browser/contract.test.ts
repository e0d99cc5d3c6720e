import { beforeAll, describe, expect, test } from "vitest";
import { tf, useBackend } from "../../src/index.js";
import { gpuContract } from "../contract/gpu.js";
import { takeFiniteDifferences } from "../contract/gradients.js";
import { contract } from "../contract/index.js";
import { randomContract } from "../contract/random.js";

beforeAll(takeFiniteDifferences);

describe("webgl", () => contract("webgl"));

// Its kernels are those that pass the whole contract under Node.
describe("the browser's own webgpu", () => {
  test("starts once the page has imported it", async () => {
    await expect(useBackend("webgpu")).rejects.toThrow(/import "@tensorflow\/tfjs-backend-webgpu"/);
    await import("@tensorflow/tfjs-backend-webgpu");
    expect(await useBackend("webgpu")).toBe("webgpu");
    tf.env().set("WEBGPU_CPU_FORWARD", false);
  });
  gpuContract();
  randomContract();
});
