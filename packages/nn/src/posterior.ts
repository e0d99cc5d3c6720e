import { type Tensor, type TensorKey, type Tensors, tf } from "@shiftwise/backend";
import type { Feature, Key, Matrix, Spec } from "@shiftwise/core";
import type { Architecture } from "./architecture.js";
import type { PreparedRows } from "./data/rows.js";
import type { Clock } from "./optimisers.js";
import type { Arrays } from "./records.js";
import { type Draw, flatWeights, type WeightLayout } from "./weights.js";

/** A normal distribution with covariance `diag(scale²) + factorᵀ factor`. */
export interface Gaussian {
  readonly loc: Float32Array;
  readonly scale: Float32Array;
  /** `[rank, size]`. */
  readonly factor?: Matrix<Float32Array>;
}

/** A distribution over one network's flat weight vector. */
export interface WeightPrior {
  /** `[size]` to a scalar. */
  logProb(weights: Tensor): Tensor;
  sample(key: TensorKey): Tensor;
  /** Present if the prior is normal, which closed-form KL needs. */
  readonly gaussian?: Gaussian;
}

export interface Prior {
  readonly spec?: Spec;
  over(layout: WeightLayout): WeightPrior;
  /** Throws if the prior was made for other columns than these. */
  checkFeatures?(features: readonly Feature[]): void;
}

export interface PosteriorSetup {
  readonly layout: WeightLayout;
  readonly prior?: Prior;
  /** The N of the loss: the number of training rows. */
  readonly rows: number;
  /** How many steps each member takes. */
  readonly steps: number;
}

/** A posterior while it is being trained. Every function but `finish` is pure and reads no tensor's values. */
export interface Inference {
  /** From the network's starting weights, `[size]`. */
  init(weights: Tensor, key: TensorKey): Tensors;
  sample(params: Tensors, key: TensorKey): Draw;
  /** A scalar for the whole data set, such as the KL to the prior. The loop divides it by N. */
  penalty(params: Tensors, draw: Draw): Tensor;
  /** Takes the optimiser's place for these parameters. `gradients` are those of the loss per row. */
  update?(params: Tensors, gradients: Tensors, clock: Clock, key: TensorKey): Tensors;
  /** Whether to keep the parameters after this step (from 1) as a member, in place of the last ones. */
  collect?(step: number, steps: number): boolean;
  /** The parameters as `draw` takes them. */
  toMember(params: Tensors): Tensors;
  /** Runs once on each member after training, with the data at hand. */
  finish?(member: Arrays, context: FinishContext): Promise<Arrays>;
}

/** The parameters at one moment of training. */
export interface Snapshot {
  /** As the posterior's `draw` takes them. */
  readonly posterior: Arrays;
  /** The point and frozen parameters of the network and the likelihood. */
  readonly fixed: Arrays;
  /** The terms' own parameters, as `INDEX/NAME`. */
  readonly terms: Arrays;
}

export interface FinishContext {
  readonly architecture: Architecture;
  /** The parameters that have no posterior. */
  readonly fixed: Arrays;
  readonly source: PreparedRows;
  /** The features and outputs of the network with these weights on all labelled rows, in batches. */
  readonly evaluate: (weights: Float32Array) => AsyncIterable<Evaluated>;
  /** The gradient of the sum of the terms at these weights, on the batch of the given step. Absent without terms. */
  readonly termGradient?: (weights: Float32Array, step: number) => Promise<Float32Array>;
  readonly key: Key;
}

/** Some rows, and a network's results for them. */
export interface Evaluated {
  readonly x: Matrix;
  readonly features: Matrix;
  readonly output: Matrix;
  /** For regression, the noise's standard deviation on the standardised scale. */
  readonly noise?: Matrix;
  readonly weights?: Matrix;
}

export interface Posterior {
  readonly spec?: Spec;
  /** How many times to train from a new start. @default 1 */
  readonly members?: number;
  /** True if `draw` ignores its key, so that each member is drawn only once. */
  readonly pointMasses?: boolean;
  bind(setup: PosteriorSetup): Inference;
  /** It is also given members that `finish` has not seen, to tune terms and to score validation rows. */
  draw(member: Tensors, key: TensorKey): Draw;
  /**
   * A draw reflected about the posterior's mean. Prediction then uses antithetic pairs, which lowers its Monte Carlo
   * error.
   */
  mirror?(member: Tensors, draw: Draw): Draw;
}

/**
 * Posteriors train in standardised coordinates `u`, where `weights = origin + unit × u`. One learning rate then suits
 * layers of any width, and a weight with a narrow prior starts near its mean and moves in small steps.
 */
export interface Coordinates {
  readonly origin: Float32Array;
  readonly unit: Float32Array;
  /** The `u` to start from, given the network's starting weights. */
  start(weights: Tensor): Tensor;
  toWeights(u: Tensor): Tensor;
}

export function coordinates(layout: WeightLayout, prior?: WeightPrior): Coordinates {
  const centre = flatWeights(layout, (parameter) => parameter.centre ?? 0);
  const scale = flatWeights(layout, (parameter) => parameter.scale);
  const origin = prior?.gaussian?.loc ?? centre;
  const unit = scale.map((natural, at) => Math.min(natural, prior?.gaussian?.scale[at] ?? natural));
  return {
    origin,
    unit,
    start: (weights) => weights.sub(tf.tensor1d(centre)).div(tf.tensor1d(scale)),
    toWeights: (u) => u.mul(tf.tensor1d(unit)).add(tf.tensor1d(origin)),
  };
}
