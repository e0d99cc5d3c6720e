import { tf } from "../tfjs.js";
import { einsumKernel } from "./einsum.js";
import { segmentSumKernel, withoutDrift } from "./sums.js";

/** Adds the dense kernels that the wasm backend lacks, and mends its long sums. Call it once, after loading it. */
export function repairWasmKernels(): void {
  for (const kernelName of ["Sum", "Mean"]) {
    const stock = tf.getKernel(kernelName, "wasm");
    tf.unregisterKernel(kernelName, "wasm");
    tf.registerKernel({ ...stock, kernelFunc: withoutDrift(stock) });
  }
  tf.registerKernel({ kernelName: "UnsortedSegmentSum", backendName: "wasm", kernelFunc: segmentSumKernel });
  tf.registerKernel({ kernelName: "Einsum", backendName: "wasm", kernelFunc: einsumKernel });
}
