export { aada, type AadaScores, aadaScores, hasAadaCritic } from "./aada.js";
export { type AdapterOptions, adapters, addAdapter, type JointAdapterOptions, switchDomain } from "./adapters.js";
export { balanceLabelled, type BalanceOptions } from "./balance.js";
export { distill, type DistillOptions } from "./distill.js";
export { fineTune, type FineTuneOptions, type FromModel } from "./fine-tune.js";
export { labelledNetworkFromSpec } from "./from-spec.js";
export {
  cosineHead,
  type CosineHeadOptions,
  minimaxEntropy,
  type MinimaxEntropyOptions,
  mme,
  type MmeOptions,
} from "./mme.js";
