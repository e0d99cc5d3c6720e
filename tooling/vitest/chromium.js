import { findProgram } from "./programs.js";

export const findChromium = (what) =>
  findProgram(what, { name: "chromium", variable: "SHIFTWISE_CHROMIUM", installer: ".ci/install-browser" });

/** Chromium's flags for WebGL and WebGPU on SwiftShader, the software GPU that it ships with. */
export const SOFTWARE_GPU_FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
];
