// How a browser loads TensorFlow.js. It names no optional peer, so a bundler has none to resolve.
import { InputError } from "@shiftwise/core";
import { findBackendFactory } from "@tensorflow/tfjs";
import type { NativeName } from "./backend-names.js";
import type { BackendTiming } from "./timings.js";
import { unavailable } from "./unavailable.js";

export * as tf from "@tensorflow/tfjs";

export async function loadWasm(): Promise<void> {
  await import("@tensorflow/tfjs-backend-wasm");
}

export function loadNative(name: NativeName): void {
  throw new InputError(
    "BACKEND_UNAVAILABLE",
    `The "${name}" backend runs only under Node. Choose "wasm" here, or run under Node with @tensorflow/tfjs-${name}.`,
  );
}

/** The page imports the backend itself, so that only pages which want it have to install and bundle it. */
export async function loadWebGpu(): Promise<void> {
  if (!(await (globalThis.navigator as Partial<Navigator> | undefined)?.gpu?.requestAdapter()))
    throw unavailable("webgpu", "found no GPU", "Use a browser with WebGPU, on a page from HTTPS or localhost");
  if (!findBackendFactory("webgpu"))
    throw unavailable("webgpu", "is not loaded", 'Add `import "@tensorflow/tfjs-backend-webgpu"` to the page');
}

export const processorName = (): string => "CPU";

export const savedTimings = (): readonly BackendTiming[] | undefined => undefined;
