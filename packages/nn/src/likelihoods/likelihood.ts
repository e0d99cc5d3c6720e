import type { Tensor, Tensors } from "@shiftwise/backend";
import type { Matrix, Spec } from "@shiftwise/core";
import type { Arrays } from "../records.js";

export type Task = "classification" | "regression";

/** What each posterior draw predicts: one `[rows, width]` matrix per draw. */
export interface Draws {
  /** Class probabilities, or means in the label's units. */
  readonly means: readonly Matrix<Float64Array>[];
  /** For regression, the noise's standard deviation in the label's units. Otherwise empty. */
  readonly sds: readonly Matrix<Float64Array>[];
}

/** Two held-out losses, as means over rows; lower is better. `error` is squared, on standardised labels or one-hots. */
export interface Scores {
  readonly logLoss: number;
  readonly error: number;
}

export interface Likelihood<Prediction = unknown> {
  /** Settles what depends on the labels: the number of classes, or the label's centre and scale. */
  bind(labels?: Matrix): BoundLikelihood<Prediction>;
}

export interface BoundLikelihood<Prediction = unknown> extends Likelihood<Prediction> {
  readonly spec?: Spec;
  readonly task: Task;
  /** The number of classes, or of label columns. */
  readonly width: number;
  /** How many outputs the network must have. */
  readonly outputs: number;
  /** Point parameters of its own, at their starting values. */
  readonly parameters: Arrays;
  /** True if one row's gradient can be far larger than all others. Training then clips gradients. */
  readonly hasSpikes?: boolean;
  /** Checks labels, and puts them in the form that `negLogLikelihood` and `score` take. */
  encode(labels: Matrix, name: string): Matrix<Float32Array>;
  /** `[n, outputs]` to `[n]`. */
  negLogLikelihood(output: Tensor, labels: Tensor, params: Tensors): Tensor;
  /** `[n, outputs]` to `[n, width]`: logits, or means on the standardised scale. */
  logits(output: Tensor): Tensor;
  /** Logits to probabilities, or to means in the label's units. */
  link(logits: Tensor): Tensor;
  /** `[n, width]`: the noise's standard deviation on the standardised scale. */
  noise?(output: Tensor, params: Tensors): Tensor;
  /** The same in the units of the network's output, if `logits` does not keep those. */
  outputNoise?(output: Tensor, params: Tensors): Tensor;
  /** The fitted parameters under which `noise` is `factor` times what was learned. */
  scaleNoise?(params: Arrays, factor: number): Arrays;
  /** One draw's logits and noise, on the host and in float64, so that a label's offset costs no precision. */
  decode(logits: Matrix, noise?: Matrix): { mean: Matrix<Float64Array>; sd?: Matrix<Float64Array> };
  summarise(draws: Draws): Prediction;
  score(draws: Draws, labels: Matrix): Scores;
}
