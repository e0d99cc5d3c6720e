export {
  type ImportanceValidationOptions,
  importanceWeightedValidation,
  type WeightedScore,
} from "./importance-weighted.js";
export { type DomainScore, leaveOneDomainOut, type LeaveOutOptions } from "./leave-one-domain-out.js";
export { negativeTransfer, type NegativeTransferOptions, type TransferVerdict } from "./negative-transfer.js";
export { reverseValidation } from "./reverse.js";
export type { FoldOptions, Learner, LossName, Score, ScorerOptions } from "./score.js";
