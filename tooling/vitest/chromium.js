import { findProgram } from "./programs.js";

export const findChromium = (what) =>
  findProgram(what, { name: "chromium", variable: "SHIFTWISE_CHROMIUM", installer: ".ci/install-browser" });
