// Rounds of fit, predict and save with no call to dispose. Prints the memory in use after each fifth of them.
import { setTimeout } from "node:timers/promises";
import { tf } from "@shiftwise/backend";
import { encodeSafetensors } from "@shiftwise/core";
import { fit, mlp, modelToSafetensors } from "@shiftwise/nn";

const rounds = Number(process.argv[2]);
const source = { x: [0, 1, 2, 3], y: [1, 3, 5, 8] };
const readings = [];
for (let round = 1; round <= rounds; round++) {
  const model = await fit({ source }, { network: mlp([]), steps: 1, seed: round });
  await model.predict(source.x);
  encodeSafetensors(modelToSafetensors(model));
  if (round % (rounds / 5) > 0) continue;
  globalThis.gc();
  await setTimeout(10);
  globalThis.gc();
  // WebAssembly memories count as external.
  const { heapUsed, external } = process.memoryUsage();
  readings.push({ heapUsed, external, tensors: tf.memory().numTensors, buffers: tf.backend().numDataIds() });
}
console.log(JSON.stringify(readings));
