import type { Tensor } from "@shiftwise/backend";
import type { Feature } from "@shiftwise/core";
import type { Task } from "./likelihoods/likelihood.js";

/** What is known of the columns of `x`. */
export interface Inputs {
  /** One for each column. */
  readonly features: readonly Feature[];
  /** Each column's standard deviation on the source rows; 1 for a constant column. */
  readonly scales: readonly number[];
}

/** One network as a function of its inputs: the `h` of Sam et al. (2024). */
export interface Hypothesis {
  /** `[n, inputs]` to `[n, width]`: class probabilities, or means in the label's units. */
  (x: Tensor): Tensor;
  /** The same before the link: logits, or means in standard deviations of the label. */
  readonly logits: (x: Tensor) => Tensor;
  readonly task: Task;
  readonly width: number;
  readonly inputs: Inputs;
  /** For a regression: a value of one label column, on the scale of `logits`. */
  readonly standardise: (value: number, output: number) => number;
  /** The size of one unit of `logits`: a label column's standard deviation, or 1 for classes. */
  readonly scale: (output: number) => number;
  /** Present if `logits(x)` is `denseInput.logits(x · kernel)`. */
  readonly denseInput?: { readonly kernel: Tensor; readonly logits: (product: Tensor) => Tensor };
}
