import { existsSync } from "node:fs";
import { delimiter, resolve } from "node:path";

/**
 * Chromium's path, or undefined after a notice that `what` is skipped. SHIFTWISE_CHROMIUM names the browser, and with it
 * set a missing one is an error.
 */
export function findChromium(what) {
  const required = process.env.SHIFTWISE_CHROMIUM;
  const found = process.env.PATH.split(delimiter)
    .map((folder) => resolve(folder, required || "chromium"))
    .find(existsSync);
  if (found) return found;
  if (required) throw new Error(`${required} is not on PATH. Run .ci/install-browser.`);
  process.stderr.write(`Skipped ${what}: chromium is not on PATH.\n`);
}

/** Chromium's flags for WebGL and WebGPU on SwiftShader, the software GPU that it ships with. */
export const SOFTWARE_GPU_FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
];
