export * as tf from "@tensorflow/tfjs";
export type { Tensor } from "@tensorflow/tfjs";
