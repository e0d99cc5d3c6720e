import { type Tensor, tf } from "@shiftwise/backend";
import { checkOption } from "@shiftwise/core";
import type { Term, TermContext } from "@shiftwise/nn";
import { type CriticOptions, criticSettings, domainLoss, ownCritic } from "./critic.js";
import { standardFeatures } from "./features.js";
import { strength } from "./strength.js";

export interface DannOptions extends CriticOptions {
  /** @default 10 */
  readonly weight?: number;
}

/**
 * Domain-adversarial training (Ganin et al., 2016). A discriminator lowers its cross-entropy between the domains, and
 * the network gets that gradient reversed and ramped. The term's value estimates the Jensen-Shannon divergence between
 * the domains' features. Like all alignment, it does harm if the class shares differ.
 */
export function dann({ weight = 10, ...options }: DannOptions = {}): Term {
  checkOption("weight", weight, "nonNegative");
  const critic = criticSettings(options);
  const crossEntropy = (context: TermContext): Tensor => domainLoss(context.params, standardFeatures(context));
  return {
    name: "dann",
    spec: { kind: "dann", weight, ...critic },
    weight,
    loss: (context) => tf.sub(Math.LN2, crossEntropy(context)).mul(strength(context)),
    own: ownCritic(critic, crossEntropy),
  };
}
