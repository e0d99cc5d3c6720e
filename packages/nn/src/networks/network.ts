import type { Tensor, TensorKey, Tensors } from "@shiftwise/backend";
import type { Key, Spec } from "@shiftwise/core";
import type { Batch } from "../data/stream.js";

/** `bayesian` parameters get a posterior, `point` ones a single learned value, and `frozen` ones keep their start. */
export type ParameterGroup = "bayesian" | "point" | "frozen";

export interface Parameter {
  readonly name: string;
  readonly shape: readonly number[];
  /** The size of a typical value, such as He's √(2 / inputs). Priors and step sizes follow it. */
  readonly scale: number;
  /** The value around which it starts and its prior is centred. @default 0 */
  readonly centre?: number;
  /** For a matrix: what the network multiplies each column's product by. @default 1 for each */
  readonly gains?: readonly number[];
  /** @default "bayesian" */
  readonly group?: ParameterGroup;
}

export interface ApplyOptions {
  readonly key: TensorKey;
  /** In training each row gets its own dropout mask. Otherwise one mask serves all rows. */
  readonly training: boolean;
  /** The share of hidden units that the posterior asks to drop. */
  readonly dropout?: number;
  /** What the network is conditioned on, such as the rows' `domains`, and the `mask` of a batch of domains. */
  readonly context?: Tensors;
  /** For a network around a convnet: replaces the output, `[n, height, width, channels]`, of each block from 0. */
  readonly afterBlock?: (maps: Tensor, block: number) => Tensor;
}

export interface Outputs {
  /** `[n, outputs]`, read by the likelihood. */
  readonly output: Tensor;
  /** `[n, width]`, the last hidden layer. */
  readonly features: Tensor;
  readonly [name: string]: Tensor;
}

/** The batches and per-step updates needed by a network that takes sets of rows from each domain. */
export interface DomainNeeds {
  /** The most domains in a batch. */
  readonly domains: number;
  /** The most rows of each. */
  readonly rows: number;
  /**
   * New values for frozen parameters, from a step's batch and the parameters that have no posterior. They serve that
   * step and are kept. No gradient passes through them. `last` is 1 on the last step, and otherwise 0.
   */
  observe(fixed: Tensors, batch: Batch, step: { key: TensorKey; count: Tensor; last: Tensor }): Tensors;
}

export interface Network {
  readonly spec?: Spec;
  parameters(sizes: { readonly inputs: number; readonly outputs: number }): readonly Parameter[];
  /** A starting value for each parameter, row-major. */
  init(parameters: readonly Parameter[], key: Key): Readonly<Record<string, Float32Array>>;
  /** `x` is `[n, inputs]`. Pure: it reads no tensor's values. */
  apply(params: Tensors, x: Tensor, options: ApplyOptions): Outputs;
  /** For a network whose `output` depends on its `features` alone: that function, for features of any origin. */
  head?(params: Tensors, features: Tensor): Tensor;
  /** Present if each batch must hold some domains' rows side by side, in place of `batchSize` shuffled rows. */
  readonly byDomain?: DomainNeeds;
  /** For a network that first computes `x · kernel`, which makes input gradients cheap: what it does after that. */
  readonly denseInput?: {
    readonly kernel: string;
    apply(params: Tensors, product: Tensor, options: ApplyOptions): Outputs;
  };
}
