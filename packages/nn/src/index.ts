export { type Architecture, type Realisation, realise } from "./architecture.js";
export type { LabelledRows, Rows, TrainingData, UnlabelledRows } from "./data/rows.js";
export type { Batch, RawColumns, Strata, Stream, StreamName } from "./data/stream.js";
export type { Hypothesis, Inputs } from "./hypothesis.js";
export type { DomainLoss } from "./knowledge/domain-loss.js";
export { obey, type ObeyOptions } from "./knowledge/obey.js";
export { categorical, type CategoricalOptions, type ClassPrediction } from "./likelihoods/categorical.js";
export { likelihoodFromSpec } from "./likelihoods/from-spec.js";
export { asMixture, gaussian, type GaussianOptions, type RegressionPrediction } from "./likelihoods/gaussian.js";
export type { BoundLikelihood, Draws, Likelihood, Scores, Task } from "./likelihoods/likelihood.js";
export type { Activation } from "./networks/activations.js";
export type { ConvolutionBlock, ImageShape } from "./networks/blocks.js";
export { convnet, type ConvnetOptions } from "./networks/convnet.js";
export { networkFromSpec } from "./networks/from-spec.js";
export { dropUnits, kernelAndBias, randomKernels } from "./networks/layers.js";
export { mlp, type MlpOptions } from "./networks/mlp.js";
export type { ApplyOptions, Network, Outputs, Parameter, ParameterGroup } from "./networks/network.js";
export { adam, type AdamOptions, type Clock, type Optimiser, sgd, type SgdOptions } from "./optimisers.js";
export { pointEstimate } from "./point-estimate.js";
export {
  type Coordinates,
  coordinates,
  type Evaluated,
  type FinishContext,
  type Gaussian,
  type Inference,
  type Posterior,
  type PosteriorSetup,
  type Prior,
  type Snapshot,
  type WeightPrior,
} from "./posterior.js";
export { createModel, type Model, type ModelParts, type PredictOptions } from "./prediction/model.js";
export { type Builders, modelFromSafetensors, modelToSafetensors } from "./prediction/serialise.js";
export type { Violation } from "./prediction/violation.js";
export { type Arrays, mapValues, nest, readBack, toTensors, within } from "./records.js";
export { cosineDecay, type CosineOptions, inverseDecay, type Schedule } from "./schedules.js";
export type { OwnParameters, Term, TermContext, Tuning } from "./term.js";
export {
  type CheckpointOptions,
  type Checkpoints,
  type FitState,
  openCheckpoints,
  type TrainerState,
} from "./training/checkpoints.js";
export { fit } from "./training/fit.js";
export type { EarlyStopping, FitOptions, Losses, Progress } from "./training/options.js";
export { timeBackends, type TimeBackendsOptions } from "./training/time-backends.js";
export { createTrainer, type Trainer } from "./training/trainer.js";
export { type Draw, flatWeights, weightCount, type WeightLayout } from "./weights.js";
