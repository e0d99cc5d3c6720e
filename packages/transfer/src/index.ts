export {
  type ImportanceValidationOptions,
  importanceWeightedValidation,
  type WeightedScore,
} from "./selection/importance-weighted.js";
export { type DomainScore, leaveOneDomainOut, type LeaveOutOptions } from "./selection/leave-one-domain-out.js";
export { negativeTransfer, type NegativeTransferOptions, type TransferVerdict } from "./selection/negative-transfer.js";
export { reverseValidation } from "./selection/reverse.js";
export type { FoldOptions } from "./selection/rows.js";
export { type Learner, type LossName, meanScore, type Score, type ScorerOptions } from "./selection/score.js";
