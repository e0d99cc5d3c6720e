// How Node loads TensorFlow.js. `import` would first scan its CommonJS bundles for exports, which doubles the time.
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import util from "node:util";
import { InputError } from "@shiftwise/core";
import type { NativeName } from "../backend-names.js";
import type * as portable from "../platform.js";
import { checkTimings } from "../timings.js";
import { firstLine } from "../unavailable.js";
import { onFirstUse } from "./on-first-use.js";
import { checkOneCopy, findPeer, load, loadPeer } from "./peers.js";

export { loadWebGpu } from "./webgpu.js";

/** It is loaded at its first use, so that a program which trains no network never waits for it. */
export const tf = onFirstUse(() => load("@tensorflow/tfjs") as typeof portable.tf);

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
  findPeer(name, peer);
  checkOneCopy(name, peer, "@tensorflow/tfjs");
  prepareForNative();
  loadPeer(name, peer, () => void load(peer));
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

export const processorName: typeof portable.processorName = () => cpus()[0]?.model.trim() ?? "CPU";

export const savedTimings: typeof portable.savedTimings = () => {
  const path = process.env.SHIFTWISE_TIMINGS;
  if (!path) return undefined;
  const source = `${path}, which SHIFTWISE_TIMINGS names,`;
  let saved: { timings?: unknown } | null;
  try {
    saved = JSON.parse(readFileSync(path, "utf8")) as typeof saved;
  } catch (cause) {
    const mend = "Save the output of `shiftwise-bench run backends --json` there.";
    throw new InputError("BAD_TIMINGS", `${source} cannot be read as JSON (${firstLine(cause)}). ${mend}`, { cause });
  }
  return checkTimings(saved?.timings, source);
};
