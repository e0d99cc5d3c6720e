import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { engineName } from "../../src/backend-names.js";
import { type BackendName, tf, useBackend } from "../../src/index.js";
import { gpuContract, watchReadBacks } from "./gpu.js";
import { gradientContract } from "./gradients.js";
import { numericsContract } from "./numerics.js";
import { randomContract } from "./random.js";
import { valueAndGradientsContract } from "./value-and-gradients.js";

/** What every backend must do. `takeFiniteDifferences` must have run. */
export function contract(name: BackendName): void {
  beforeAll(() => useBackend(name));
  test("is the backend in use", () => expect(tf.getBackend()).toBe(engineName(name)));

  if (name === "webgpu" || name === "webgl") {
    const handOff = `${name.toUpperCase()}_CPU_FORWARD`;
    let readBacks: string[];
    beforeAll(() => {
      // Without this, ops on small tensors run on the host and no shader is tested.
      tf.env().set(handOff, false);
      readBacks = watchReadBacks();
    });
    afterEach(() => expect(readBacks.splice(0)).toEqual([]));
    afterAll(() => tf.env().set(handOff, true));
    describe("on the device", gpuContract);
  }
  describe("gradients", gradientContract);
  describe("valueAndGradients", valueAndGradientsContract);
  describe("numerics", numericsContract);
  describe("random tensors", randomContract);
}
