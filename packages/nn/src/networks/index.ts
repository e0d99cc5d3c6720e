export type { Activation } from "./activations.js";
export type { ConvolutionBlock, ImageShape } from "./blocks.js";
export { convnet, type ConvnetOptions } from "./convnet.js";
export { networkFromSpec } from "./from-spec.js";
export { mlp, type MlpOptions } from "./mlp.js";
export type { ApplyOptions, Network, Outputs, Parameter, ParameterGroup } from "./network.js";
export { type DenseLayers, denseLayers, dropUnits, kernelAndBias, randomKernels } from "./layers.js";
