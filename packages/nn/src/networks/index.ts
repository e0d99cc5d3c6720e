export type { Activation } from "./activations.js";
export { mlp, type MlpOptions, networkFromSpec } from "./mlp.js";
export type { ApplyOptions, Network, Outputs, Parameter, ParameterGroup } from "./network.js";
