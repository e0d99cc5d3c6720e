// How Node loads TensorFlow.js. `import` would first scan its CommonJS bundles for exports, which doubles the time.
import { createRequire } from "node:module";
import util from "node:util";
import { InputError } from "@shiftwise/core";
import type { NativeName } from "../backend-names.js";
import type * as portable from "../platform.js";

const load = createRequire(import.meta.url);

export const tf = load("@tensorflow/tfjs") as typeof portable.tf;

export const loadWasm: typeof portable.loadWasm = () => {
  load("@tensorflow/tfjs-backend-wasm");
  return Promise.resolve();
};

let loadedNative: NativeName | undefined;

export const loadNative: typeof portable.loadNative = (name) => {
  if (name === loadedNative) return;
  // Both register as "tensorflow", so the second would silently run on the first one's library.
  if (loadedNative)
    throw new InputError(
      "BACKEND_UNAVAILABLE",
      `This process has loaded "${loadedNative}" and cannot also load "${name}". Use one of them in each process.`,
    );

  const peer = `@tensorflow/tfjs-${name}`;
  const unavailable = (problem: string, mend: string, cause?: unknown): InputError =>
    new InputError(
      "BACKEND_UNAVAILABLE",
      `The "${name}" backend needs ${peer}, which ${problem}. Run \`${mend}\`, or choose "wasm", which needs nothing.`,
      { cause },
    );

  let entry: string;
  try {
    entry = load.resolve(peer);
  } catch (cause) {
    throw unavailable("is not installed", `npm install ${peer}`, cause);
  }
  try {
    prepareForNative();
    // A second copy would take the backend for itself, and warn about each of its kernels.
    if (createRequire(entry).resolve("@tensorflow/tfjs") !== load.resolve("@tensorflow/tfjs"))
      throw unavailable("uses a second copy of @tensorflow/tfjs", "npm dedupe");
    load(entry);
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    const reason = String(cause instanceof Error ? cause.message : cause).split("\n")[0]!;
    throw unavailable(`is not built or does not load (${reason.trim()})`, `npm rebuild ${peer}`, cause);
  }
  loadedNative = name;
};

function prepareForNative(): void {
  // Errors still arrive as exceptions. Without this, libtensorflow lists its CPU features and missing plug-ins.
  process.env.TF_CPP_MIN_LOG_LEVEL ??= "3";
  // The addon's JavaScript calls these two, which Node 22 warns about and Node 24 lacks.
  Object.assign(util, {
    isNullOrUndefined: (value: unknown) => value === null || value === undefined,
    isArray: Array.isArray,
  });
}
