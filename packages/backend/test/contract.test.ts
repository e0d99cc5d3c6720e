import { beforeAll, describe, expect, test } from "vitest";
import { type BackendName, tf, useBackend } from "../src/index.js";
import { gradientContract } from "./contract/gradients.js";
import { numericsContract } from "./contract/numerics.js";
import { randomContract } from "./contract/random.js";
import { valueAndGradientsContract } from "./contract/value-and-gradients.js";

// Once SHIFTWISE_NATIVE is set, a native backend that does not load is a failure.
const BACKENDS: { name: BackendName; engine: string; wanted: boolean }[] = [
  { name: "cpu", engine: "cpu", wanted: true },
  { name: "wasm", engine: "wasm", wanted: true },
  { name: "node-gpu", engine: "tensorflow", wanted: Boolean(process.env.SHIFTWISE_NATIVE) },
];

for (const { name, engine, wanted } of BACKENDS)
  describe.runIf(wanted)(name, () => {
    beforeAll(() => useBackend(name));
    test("is the backend in use", () => expect(tf.getBackend()).toBe(engine));
    describe("gradients", gradientContract);
    describe("valueAndGradients", valueAndGradientsContract);
    describe("numerics", numericsContract);
    describe("random tensors", randomContract);
  });
