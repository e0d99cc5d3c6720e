import type { Tensor, TensorKey, Tensors } from "@shiftwise/backend";
import type { Spec } from "@shiftwise/core";
import type { Realisation } from "./architecture.js";
import type { Batch, Strata, Stream, StreamName } from "./data/stream.js";
import type { Hypothesis } from "./hypothesis.js";
import type { Outputs } from "./networks/network.js";
import type { Optimiser } from "./optimisers.js";
import type { Arrays } from "./records.js";

export interface TermContext {
  readonly batch: Batch;
  /** This step's draw of the network. */
  readonly h: Hypothesis;
  /** The network's outputs on a stream, computed once for the likelihood and all terms. */
  readonly outputs: (stream: StreamName) => Outputs;
  /** The same network on any rows, and its last part on any features. */
  readonly network: Pick<Realisation, "apply" | "head">;
  /** This term's own key for this step. */
  readonly key: TensorKey;
  /** A scalar that rises from 0 to 1 over training, for ramps. */
  readonly progress: Tensor;
  /** The term's own parameters. */
  readonly params: Tensors;
}

/**
 * Parameters that belong to a term, such as a critic's. They are trained on their own loss alone, which never updates
 * the network.
 */
export interface OwnParameters {
  init(context: TermContext): Tensors;
  /** A scalar. */
  loss(context: TermContext): Tensor;
  readonly optimiser: Optimiser;
  /** Updates before each update of the network. @default 1 */
  readonly steps?: number;
}

/** A term's hyperparameters, such as τ, which the loop adjusts between steps from measurements on held-out rows. */
export interface Tuning {
  /** The term reads them as scalars among its `params`, and the fitted model keeps their last values. */
  readonly start: Readonly<Record<string, number>>;
  /** Pure. `h` averages some draws of the posterior, and `heldOut` has unlabelled rows of each stream. */
  measure(h: Hypothesis, heldOut: readonly Stream[], key: TensorKey): Tensors;
  /** `progress` runs from 0 to 1, and `step` counts the steps taken. */
  adjust(current: Tuning["start"], measured: Arrays, progress: number, step: number): Tuning["start"];
  /** If the term is still violated too often at the end: the words that follow its name in a warning. */
  shortfall?(last: Tuning["start"]): string | undefined;
}

/** A summand of the training loss. Pure: it reads no tensor's values. */
export interface Term {
  readonly name: string;
  readonly spec?: Spec;
  /** @default 1 */
  readonly weight?: number;
  /** A scalar, on the scale of one row's negative log-likelihood. */
  loss(context: TermContext): Tensor;
  readonly own?: OwnParameters;
  /** Gives the term a `batch` of its own: this many unlabelled rows, shared equally between the streams. */
  readonly rows?: number;
  /** Gives the term a batch of its own, drawn with replacement, for an estimate that needs independent rows. */
  readonly independentRows?: boolean;
  /** Those rows come in equal numbers from each group. */
  readonly strata?: Strata;
  /** A tuned term has a batch of its own too, which leaves out the held-out rows. */
  readonly tuning?: Tuning;
  /** The names of terms that are known not to contradict it. No warning then says that they do. */
  readonly agreesWith?: readonly string[];
}
