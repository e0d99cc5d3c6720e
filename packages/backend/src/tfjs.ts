// `#platform` is platform.ts, or node/platform.ts under the `node` condition. Each has its own build.
export { tf } from "#platform";
export type { Tensor } from "@tensorflow/tfjs";
