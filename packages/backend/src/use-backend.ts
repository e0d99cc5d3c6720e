import { repairGradients } from "./gradient-repairs.js";
import { registerRandomKernel } from "./random-kernel.js";
import { tf } from "./tfjs.js";

export const BACKEND_NAMES = ["cpu", "wasm", "node", "node-gpu"] as const;
export type BackendName = (typeof BACKEND_NAMES)[number];

let current: BackendName | undefined;

/** Selects a backend and repairs the gradients. Without a name it keeps the one in use, or starts `wasm`. */
export async function useBackend(name: BackendName = current ?? "wasm"): Promise<BackendName> {
  tf.enableProdMode();
  if (name === "wasm") await import("@tensorflow/tfjs-backend-wasm");
  await tf.setBackend(name);
  repairGradients();
  registerRandomKernel(name);
  return (current = name);
}
