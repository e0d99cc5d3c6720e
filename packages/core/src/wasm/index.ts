// A small assembler for WebAssembly with SIMD.
export { doubles, eachStep, PANEL, tileSums } from "./doubles.js";
export type { Code } from "./encoding.js";
export { exp, EXP_CELLS, writeExpConstants } from "./exp.js";
export { FunctionBuilder, type Local, type Stride } from "./function-builder.js";
export {
  type Binary,
  f32x4,
  f64x2,
  i32,
  i32x4,
  i64,
  joinLowHalves,
  narrowedSigns,
  swapHalves,
  v128,
} from "./instructions.js";
export {
  type Address,
  advance,
  clearMemory,
  copyMemory,
  ELEMENT_BYTES,
  LANES,
  load,
  loadByte,
  loadInteger,
  loadSplat,
  store,
} from "./memory.js";
export { type Call, encodeModule, type MemorySize } from "./module.js";
export { eachLine, type PairOptions } from "./pairs.js";
export { scalars } from "./scalars.js";
export { type Workspace, workspaces } from "./workspace.js";
