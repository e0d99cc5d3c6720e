import { checkOption, InputError, type Warning } from "@shiftwise/core";
import { loadNative, loadWasm, loadWebGpu, savedTimings } from "#platform";
import { BACKEND_NAMES, type BackendName, engineName } from "./backend-names.js";
import { activeDevice } from "./device.js";
import { checkWebGl, prepareWebGl } from "./gpu/webgl.js";
import { prepareWebGpu } from "./gpu/webgpu.js";
import { repairGradients } from "./gradients/index.js";
import { repairWasmKernels } from "./kernels/index.js";
import { registerPatchKernels } from "./kernels/patches.js";
import { registerRandomKernel } from "./random-kernel.js";
import { tf } from "./tfjs.js";
import { type BackendTiming, checkTimings, fasterThanWasm } from "./timings.js";

/** What "auto" chooses by. */
export interface AutoOptions {
  /** The network's weights times the batch's rows. @default 0 */
  readonly work?: number;
  /** @default under Node, those in the file that SHIFTWISE_TIMINGS names */
  readonly timings?: readonly BackendTiming[];
  readonly onWarning?: (warning: Warning) => void;
}

let current: BackendName | undefined;
let lastCall: Promise<unknown> = Promise.resolve();
const prepared = new Set<BackendName>();

/**
 * Selects a backend and repairs the gradients. Without a name it keeps the one in use, or starts `wasm`.
 * Calling it again costs nothing. When it fails, the earlier backend stays in use.
 * "auto" takes the one that the timings show to be fastest, or else `wasm`, and never a software GPU.
 */
export function useBackend(name?: BackendName | "auto", options: AutoOptions = {}): Promise<BackendName> {
  // Calls take turns: TensorFlow.js abandons a backend that is still starting when it is asked for another.
  const selected = lastCall.then(() => (name === "auto" ? selectFastest(options) : select(name ?? current ?? "wasm")));
  lastCall = selected.catch(() => undefined);
  return selected;
}

/** The one that `useBackend` last selected, if any. */
export const backendInUse = (): BackendName | undefined => current;

async function selectFastest({ work = 0, timings, onWarning }: AutoOptions): Promise<BackendName> {
  checkOption("work", work, "nonNegative");
  const warn = (problem: string): void =>
    onWarning?.({
      code: "BACKEND_UNMEASURED",
      message:
        `${problem} Install @shiftwise/bench, save the output of \`shiftwise-bench run backends --json\`, ` +
        "and name that file in SHIFTWISE_TIMINGS. In code, pass the result of timeBackends as `timings`.",
    });
  const measured = timings ? checkTimings(timings, "timings") : savedTimings();
  if (!measured) warn('The backend "auto" has no timings to choose by, and takes "wasm".');
  for (const { backend, device } of measured ? fasterThanWasm(measured, work) : []) {
    try {
      await select(backend);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warn(`"${backend}" was timed, but does not start here.`);
      continue;
    }
    const present = activeDevice();
    if (present.name === device.name && present.kind === device.kind) return backend;
    warn(`"${backend}" was timed on another device than this ${present.kind} (${present.name}), and is passed over.`);
  }
  return select("wasm");
}

async function select(name: BackendName): Promise<BackendName> {
  if (!BACKEND_NAMES.includes(name))
    throw new InputError(
      "UNKNOWN_BACKEND",
      `There is no backend "${name}". Choose ${BACKEND_NAMES.join(", ")} or auto.`,
    );
  const earlier = tf.getBackend();
  if (name === current && earlier === engineName(name)) return name;

  // Silences the cpu backend's banner.
  tf.enableProdMode();
  try {
    await start(name);
  } catch (error) {
    if (earlier) await tf.setBackend(earlier);
    throw error;
  }
  if (prepared.size === 0) repairGradients();
  if (!prepared.has(name)) prepare(name);
  prepared.add(name);
  return (current = name);
}

async function start(name: BackendName): Promise<void> {
  if (name === "wasm") await loadWasm();
  else if (name === "webgpu") await loadWebGpu();
  else if (name === "webgl") checkWebGl();
  else if (name !== "cpu") loadNative(name);
  if (await tf.setBackend(engineName(name))) return;
  const mend =
    name === "wasm"
      ? "In a browser, serve the .wasm files of @tensorflow/tfjs-backend-wasm and call its setWasmPaths first"
      : name.startsWith("web")
        ? "Update the graphics driver"
        : "Install its package again";
  throw new InputError("BACKEND_UNAVAILABLE", `The "${name}" backend did not start. ${mend}, or choose "cpu".`);
}

function prepare(name: BackendName): void {
  if (name === "webgpu") return prepareWebGpu();
  if (name === "webgl") return prepareWebGl();
  registerRandomKernel(engineName(name));
  registerPatchKernels(engineName(name));
  if (name === "wasm") repairWasmKernels();
}
