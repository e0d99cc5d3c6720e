import { logSoftmax, stopGradient, type Tensor, type Tensors } from "@shiftwise/backend";
import { checkOption, InputError } from "@shiftwise/core";
import type { Network, Outputs, Term } from "@shiftwise/nn";
import { checkWrappable } from "./wrappable.js";

export interface CosineHeadOptions {
  /** Divides the unit-length features. @default 0.05 */
  readonly temperature?: number;
}

export interface MinimaxEntropyOptions {
  /** @default 0.1 */
  readonly weight?: number;
}

export type MmeOptions = CosineHeadOptions & MinimaxEntropyOptions;

/** The method has no bias. Pinning it near 0 keeps the kernel and bias in which `laplace` needs a network to end. */
const BIAS_SCALE = 1e-3;
const TINY = 1e-6;

/** The same network with its features scaled to length `1 / temperature`, so that each class's weights are a prototype. */
export function cosineHead(network: Network, { temperature = 0.05 }: CosineHeadOptions = {}): Network {
  checkOption("temperature", temperature, "positive");
  checkWrappable("The cosine head of mme", network);
  const { denseInput } = network;
  function classify(params: Tensors, { features: raw }: Outputs): Outputs {
    const features = raw.mul(raw.square().sum(1, true).add(TINY).rsqrt().div(temperature));
    return { features, output: network.head!(params, features) };
  }
  return {
    spec: network.spec && { kind: "cosine-head", network: network.spec, temperature },
    parameters(sizes) {
      const parameters = network.parameters(sizes);
      if (!network.head || parameters.filter(({ shape }) => shape.length > 1).length < 2)
        throw new InputError(
          "BAD_NETWORK",
          "A cosine head needs hidden features that alone give the output. " +
            "Use a convnet, or an mlp with a hidden layer and without skip.",
        );
      const last = parameters.at(-1)!;
      return last.shape.length === 1 ? parameters.with(-1, { ...last, scale: BIAS_SCALE }) : parameters;
    },
    init: (parameters, key) => network.init(parameters, key),
    apply: (params, x, options) => classify(params, network.apply(params, x, options)),
    head: (params, features) => network.head!(params, features),
    denseInput: denseInput && {
      kernel: denseInput.kernel,
      apply: (params, product, options) => classify(params, denseInput.apply(params, product, options)),
    },
  };
}

/** The same value, with the opposite slope. */
const reversed = (x: Tensor): Tensor => stopGradient(x).mul(2).sub(x);

/**
 * The mean entropy of the predictions on `target`. The output layer raises it, which draws the prototypes toward the
 * target's rows. The layers before it lower it, which gathers those rows around the prototypes.
 */
export function minimaxEntropy({ weight = 0.1 }: MinimaxEntropyOptions = {}): Term {
  checkOption("weight", weight, "nonNegative");
  return {
    name: "mme",
    spec: { kind: "mme", weight },
    weight,
    loss({ h, batch, outputs, network }) {
      if (h.task !== "classification")
        throw new InputError("BAD_METHOD", "mme is defined on classes. For regression, use fine-tune or adapters.");
      const logShares = logSoftmax(network.head(reversed(outputs("target").features)));
      const entropy = logShares.exp().mul(logShares).sum(1).neg();
      return reversed(entropy.mul(batch.target!.weights ?? 1).mean());
    },
  };
}

/** Minimax entropy (Saito et al., 2019): `fit(balanceLabelled(data), { ...mme(mlp([50])), likelihood })`. */
export function mme(network: Network, options: MmeOptions = {}): { network: Network; terms: Term[] } {
  return { network: cosineHead(network, options), terms: [minimaxEntropy(options)] };
}
