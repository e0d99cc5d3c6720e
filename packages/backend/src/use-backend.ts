import { InputError } from "@shiftwise/core";
import { loadNative, loadWasm } from "#platform";
import { BACKEND_NAMES, type BackendName } from "./backend-names.js";
import { repairGradients } from "./gradients/index.js";
import { repairWasmKernels } from "./kernels/index.js";
import { registerPatchKernels } from "./kernels/patches.js";
import { registerRandomKernel } from "./random-kernel.js";
import { tf } from "./tfjs.js";

/** What TensorFlow.js calls each backend. */
const ENGINE_NAMES = { cpu: "cpu", wasm: "wasm", node: "tensorflow", "node-gpu": "tensorflow" } as const;

let current: BackendName | undefined;
let lastCall: Promise<unknown> = Promise.resolve();
const prepared = new Set<BackendName>();

/**
 * Selects a backend and repairs the gradients. Without a name it keeps the one in use, or starts `wasm`.
 * Calling it again costs nothing. When it fails, the earlier backend stays in use.
 */
export function useBackend(name?: BackendName): Promise<BackendName> {
  // Calls take turns: TensorFlow.js abandons a backend that is still starting when it is asked for another.
  const selected = lastCall.then(() => select(name ?? current ?? "wasm"));
  lastCall = selected.catch(() => undefined);
  return selected;
}

async function select(name: BackendName): Promise<BackendName> {
  if (!BACKEND_NAMES.includes(name))
    throw new InputError("UNKNOWN_BACKEND", `There is no backend "${name}". Choose ${BACKEND_NAMES.join(", ")}.`);
  const earlier = tf.getBackend();
  if (name === current && earlier === ENGINE_NAMES[name]) return name;

  // Silences the cpu backend's banner.
  tf.enableProdMode();
  try {
    await start(name);
  } catch (error) {
    if (earlier) await tf.setBackend(earlier);
    throw error;
  }
  if (prepared.size === 0) repairGradients();
  if (!prepared.has(name)) {
    registerRandomKernel(ENGINE_NAMES[name]);
    registerPatchKernels(ENGINE_NAMES[name]);
    if (name === "wasm") repairWasmKernels();
    prepared.add(name);
  }
  return (current = name);
}

async function start(name: BackendName): Promise<void> {
  if (name === "wasm") await loadWasm();
  else if (name !== "cpu") loadNative(name);
  if (await tf.setBackend(ENGINE_NAMES[name])) return;
  const mend =
    name === "wasm"
      ? "In a browser, serve the .wasm files of @tensorflow/tfjs-backend-wasm and call its setWasmPaths first"
      : "Install its package again";
  throw new InputError("BACKEND_UNAVAILABLE", `The "${name}" backend did not start. ${mend}, or choose "cpu".`);
}
