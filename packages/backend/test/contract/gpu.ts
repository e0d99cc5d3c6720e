import type { WebGPUBackend } from "@tensorflow/tfjs-backend-webgpu";
import { createKey } from "@shiftwise/core";
import { expect, test } from "vitest";
import { activeDevice, normal, type Tensor, tensorKey, tf, uniform } from "../../src/index.js";

/** Whether the host has no copy of the values. */
function isOnlyOnDevice(dataId: Tensor["dataId"]): boolean {
  const backend = tf.backend() as WebGPUBackend | tf.MathBackendWebGL;
  return !("tensorMap" in backend ? backend.tensorMap : backend.texData).get(dataId).values;
}

/** From now on, notes each op that waits for values from the device. */
export function watchReadBacks(): string[] {
  const backend = tf.backend();
  const readSync = backend.readSync.bind(backend);
  const ops: string[] = [];
  backend.readSync = (dataId) => {
    if (isOnlyOnDevice(dataId)) ops.push(tf.engine().state.activeScope?.name);
    return readSync(dataId);
  };
  return ops;
}

export function gpuContract(): void {
  test("the device is known for a software GPU", () => {
    expect(activeDevice()).toEqual({ name: expect.stringMatching(/llvmpipe|swiftshader/i), kind: "software-gpu" });
  });

  test("draws are made there", () => {
    for (const draw of [normal, uniform])
      expect(isOnlyOnDevice(draw(tensorKey(createKey(1)), [4, 5]).dataId)).toBe(true);
  });

  test("a seed that was computed there is refused", () => {
    const seed = tf.tensor1d([2 ** 30 + 1, 1], "int32").add(tf.scalar(1, "int32"));
    expect(() => normal(tensorKey(seed), [2])).toThrow(/rounds its words/);
  });
}
