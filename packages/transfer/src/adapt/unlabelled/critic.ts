import { normal, subkey, type Tensor, type Tensors, tf } from "@shiftwise/backend";
import { checkOption } from "@shiftwise/core";
import { adam, type OwnParameters, type TermContext } from "@shiftwise/nn";
import { meanOver, type Sides } from "./features.js";

export interface CriticOptions {
  /** The width of the hidden layer of the network that tells the domains apart. @default 32 */
  readonly hidden?: number;
  /** That network's learning rate, which is constant. @default 0.003 */
  readonly learningRate?: number;
}

export function criticSettings({ hidden = 32, learningRate = 0.003 }: CriticOptions): Required<CriticOptions> {
  return {
    hidden: checkOption("hidden", hidden, "count"),
    learningRate: checkOption("learningRate", learningRate, "positive"),
  };
}

/** A one-hidden-layer network on the features, which a term trains on `loss`. */
export function ownCritic(
  { hidden, learningRate }: Required<CriticOptions>,
  loss: OwnParameters["loss"],
  steps = 1,
): OwnParameters {
  function init({ outputs, key }: TermContext): Tensors {
    const width = outputs("source").features.shape[1]!;
    return {
      kernel0: normal(subkey(key, "kernel0"), [width, hidden]).div(Math.sqrt(width)),
      bias0: tf.zeros([hidden]),
      kernel1: normal(subkey(key, "kernel1"), [hidden]).div(Math.sqrt(hidden)),
      bias1: tf.zeros([1]),
    };
  }
  // Low momentum, since the features change at every step.
  return { init, loss, steps, optimiser: adam({ learningRate, beta1: 0.5, beta2: 0.99 }) };
}

/** `[n, width]` to `[n]`: higher for rows that look like the source's. */
export function criticScore(params: Tensors, features: Tensor): Tensor {
  return features.matMul(params.kernel0!).add(params.bias0!).relu().mul(params.kernel1!).sum(1).add(params.bias1!);
}

/** The cross-entropy of the critic's scores as logits of "source", with both domains counting alike. */
export function domainLoss(params: Tensors, { source, target }: Sides): Tensor {
  const onSource = meanOver(source, criticScore(params, source.features).neg().softplus());
  const onTarget = meanOver(target, criticScore(params, target.features).softplus());
  return onSource.add(onTarget).div(2);
}
