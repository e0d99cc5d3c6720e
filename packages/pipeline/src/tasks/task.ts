import type { Json, Matrix, Spec } from "@shiftwise/core";
import type { LabelEncoder, Task } from "@shiftwise/datasets";
import type { Rule } from "@shiftwise/domain-losses";
import type { BoundRule, FamilySpec, Link } from "@shiftwise/model/parts";
import type { Likelihood } from "@shiftwise/nn";

/** Predictions for rows that the model did not see, beside their labels. */
export interface Outcome {
  readonly task: Task;
  readonly y: Float64Array;
  /** How much each row speaks for the target. */
  readonly weights: Float64Array;
  /** `[rows, 1]` of means, or `[rows, classes]` of log probabilities, up to a constant for each row. */
  readonly scores: Matrix<Float64Array>;
  readonly epistemic: Float64Array;
  /** For amounts, the noise of the `family`. Without one it is a normal's standard deviation. */
  readonly aleatoric: Float64Array;
  readonly family?: FamilySpec;
  /** The user's own weights, which `weights` has as a factor. */
  readonly rowWeights?: Float64Array;
  /** As a multiple of the mean. `scores` has it as a factor. */
  readonly exposure?: Float64Array;
  /** Rows with the same number err together. */
  readonly groups?: Float64Array;
}

/** Whether a regression's noise is one value, or a function of the row. */
export type Noise = "constant" | "by-row";

/** The label's distribution, and how predictors are trained for it. */
export interface FamilyChoice {
  /** With the settings of the whole table. A fit without a link settles its own centre and scale. */
  readonly family: FamilySpec;
  /** If predictors give the log of the mean. */
  readonly link?: Link;
  /** Whether they train by a normal's density instead. @default true if the family wants a link and has none */
  readonly isLeastSquares?: boolean;
}

export interface LikelihoodOptions extends FamilyChoice {
  readonly classes: number;
  readonly noise: Noise;
  /** Whether the fit also has rules to keep. */
  readonly hasRules: boolean;
  /** The likelihood of the model that the fit goes on from. */
  readonly inherited?: Likelihood;
}

/** All that fitting does in one way for amounts and in another for classes. */
export interface LabelTask {
  /** The labels, if they are amounts. */
  amounts(labels: Float64Array): Float64Array | undefined;
  /** The labels, if they are classes. */
  classes(labels: Float64Array): Float64Array | undefined;
  /** Numbers that stand for the labels in a regression: the amounts, or indicators of the `most` commonest classes. */
  asNumbers(labels: Float64Array, most?: number): Float64Array[];
  /** The share of a constant's error that is left once the labels are read from these values of one column. */
  unexplained(values: Float64Array, labels: Float64Array): number;
  /** Whether a model of these few labels alone, less a held-out share of them, could predict any label. */
  canStandAlone(labels: Float64Array, classes: number, heldOutShare: number): boolean;

  /** What a rule means for this label. It refuses one that cannot apply. */
  bindRule(rule: Rule, encoder: LabelEncoder, labels: Float64Array): Pick<BoundRule, "output" | "limitsLabels">;
  /** Whether moving along a column that a rule shapes may count as leaving the data. If doubt moves the prediction, it may not. */
  readonly doubtsShaped: boolean;
  /** `[rows]`: what one of the outputs should be, for each label. */
  targets(labels: Float64Array, output: number): Float64Array;
  /** The slope of the prediction in a rule's unit, log-odds or standard deviations, at its steepest. */
  readonly steepest: number;
  /** The forbidden slope from which a fit without rules opposes one: `least`, and `byChance / √rows`. */
  readonly opposingSlope: { readonly least: number; readonly byChance: number };

  /** The ways to model the noise, the usual one first. */
  readonly noises: readonly Noise[];
  /** Whether a learner that underfits gains from weights toward the target. */
  readonly tilts: boolean;
  likelihood(options: LikelihoodOptions): Likelihood;
  /** The family's settings, from those of a fitted network's likelihood. */
  familySettings(likelihood: Spec): Record<string, Json>;

  readonly lossName: string;
  /** An outcome's scores, from means or chances. */
  toScores(means: Matrix<Float64Array>): Matrix<Float64Array>;
  /** The means or the chances again. */
  toMeans(scores: Matrix<Float64Array>): Matrix<Float64Array>;
  /** Each row's squared error, or its log loss. */
  rowLosses(outcome: Outcome): Float64Array;
  /** The RMSE or the log loss, from the mean of those. */
  toLoss(meanLoss: number): number;
  /** From that loss to a mean negative log-likelihood, less a constant. */
  toNats(loss: number): number;
  /** The scores of a model that knows nothing: the mean label, or the log of each class's share. */
  constant(labels: Float64Array, classes: number, weights?: Float64Array): number[];
  /** Scores as a predictor of this family gives them. */
  toParameters(scores: readonly number[], family: FamilySpec): number[];
  /**
   * Each row's log-likelihood under a rough model whose held-out loss is `usual`. It is heavy-tailed, so that one odd
   * row decides little. `fits` is false if the rows are far worse than usual.
   */
  roughLikelihood(outcome: Outcome, usual: number): { readonly logs: Float64Array; readonly fits: boolean };
}
