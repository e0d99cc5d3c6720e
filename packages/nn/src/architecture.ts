import { logSoftmax, subkey, type Tensor, type TensorKey, type Tensors, tf } from "@shiftwise/backend";
import { InputError } from "@shiftwise/core";
import type { Hypothesis, Inputs } from "./hypothesis.js";
import type { BoundLikelihood } from "./likelihoods/likelihood.js";
import type { ApplyOptions, Network, Outputs } from "./networks/network.js";
import { type Draw, splitWeights, type WeightLayout } from "./weights.js";

/** A network and a likelihood, sized for one data set. */
export interface Architecture<Prediction = unknown> {
  readonly network: Network;
  readonly likelihood: BoundLikelihood<Prediction>;
  readonly inputs: Inputs;
  readonly layout: WeightLayout;
}

/** An architecture with one value for every parameter. */
export interface Realisation {
  readonly h: Hypothesis;
  readonly apply: (x: Tensor, context?: Tensors) => Outputs;
  /** From `features` to `output`. It throws for a network that has no such part. */
  readonly head: (features: Tensor) => Tensor;
}

/** `fixed` holds the parameters that have no posterior. */
export function realise(
  { network, likelihood, inputs, layout }: Architecture,
  draw: Draw,
  fixed: Tensors,
  { key, training }: { key: TensorKey; training: boolean },
): Realisation {
  const params = { ...fixed, ...splitWeights(layout, draw.weights) };
  const options: ApplyOptions = { key: subkey(key, "network"), training, dropout: draw.dropout };
  const apply = (x: Tensor, context?: Tensors): Outputs => network.apply(params, x, { ...options, context });
  const { denseInput } = network;
  const h = hypothesis(
    { likelihood, inputs },
    (x) => likelihood.logits(apply(x).output),
    denseInput && {
      kernel: params[denseInput.kernel]!,
      logits: (product) => likelihood.logits(denseInput.apply(params, product, options).output),
    },
  );
  function head(features: Tensor): Tensor {
    if (network.head) return network.head(params, features);
    throw new InputError(
      "BAD_NETWORK",
      "A term needs a network whose output depends on its features alone. Use a convnet, or an mlp without skip.",
    );
  }
  return { h, apply, head };
}

/** The function that a model predicts with: the mean of several networks' means or probabilities. */
export function averaged(
  architecture: Architecture,
  networks: readonly { draw: Draw; fixed: Tensors; key: TensorKey }[],
): Hypothesis {
  const each = networks.map(({ draw, fixed, key }) => realise(architecture, draw, fixed, { key, training: false }).h);
  return hypothesis(architecture, (x) => {
    const logits = tf.stack(each.map((h) => tf.tidy(() => h.logits(x))));
    return architecture.likelihood.task === "regression" ? logits.mean(0) : tf.logSumExp(logSoftmax(logits), 0);
  });
}

function hypothesis(
  { likelihood, inputs }: Pick<Architecture, "likelihood" | "inputs">,
  logits: Hypothesis["logits"],
  denseInput?: Hypothesis["denseInput"],
): Hypothesis {
  const predict = (x: Tensor): Tensor => likelihood.link(logits(x));
  const standardise = (value: number, output: number): number => {
    const row = new Float64Array(likelihood.width).fill(value);
    return likelihood.encode({ rows: 1, cols: row.length, data: row }, "A bound").data[output]!;
  };
  return Object.assign(predict, {
    logits,
    standardise,
    scale: (output: number) => (likelihood.spec?.scale as number[] | undefined)?.[output] ?? 1,
    task: likelihood.task,
    width: likelihood.width,
    inputs,
    denseInput,
  });
}
