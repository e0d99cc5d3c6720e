// How a browser loads TensorFlow.js. It names no native package, so a bundler has none to resolve.
import { InputError } from "@shiftwise/core";
import type { NativeName } from "./backend-names.js";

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
