import { type Tensor, type Tensors, uniform, valueAndGradients } from "@shiftwise/backend";
import { checkOption } from "@shiftwise/core";
import type { Term, TermContext } from "@shiftwise/nn";
import { type CriticOptions, criticScore, criticSettings, ownCritic } from "./critic.js";
import { meanOver, type Sides, standardFeatures } from "./features.js";
import { strength } from "./strength.js";

export interface WdgrlOptions extends CriticOptions {
  /** @default 10 */
  readonly weight?: number;
  /** Updates of the critic before each update of the network. @default 2 */
  readonly criticSteps?: number;
  /** The weight of the critic's gradient penalty. @default 10 */
  readonly penalty?: number;
}

/** The dual form of the Wasserstein distance, if the critic is the best one with slope 1. */
function scoreGap(params: Tensors, { source, target }: Sides): Tensor {
  return meanOver(source, criticScore(params, source.features)).sub(
    meanOver(target, criticScore(params, target.features)),
  );
}

/**
 * The mean of max(0, ‖∇ critic‖ − 1)² at a random point between each source row and a target row. Slopes under 1 are
 * free (Petzka et al., 2018): a critic that faces the wrong way must pass through 0 to turn round.
 */
function gradientPenalty({ params, key }: TermContext, { source, target }: Sides): Tensor {
  const rows = Math.min(source.features.shape[0], target.features.shape[0]);
  const [from, to] = [source.features.slice(0, rows), target.features.slice(0, rows)];
  const between = from.add(to.sub(from).mul(uniform(key, [rows, 1])));
  const { gradients } = valueAndGradients(({ at }) => criticScore(params, at!).sum(), { at: between });
  return gradients.at!.square().sum(1).add(1e-12).sqrt().sub(1).relu().square().mean();
}

/**
 * Wasserstein distance guided representation learning (Shen et al., 2018). The term is the critic's estimate of the
 * distance between the domains' standardised features, over √width: a gap of one deviation in every unit costs 1.
 */
export function wdgrl({ weight = 10, criticSteps = 2, penalty = 10, ...options }: WdgrlOptions = {}): Term {
  checkOption("weight", weight, "nonNegative");
  checkOption("criticSteps", criticSteps, "count");
  checkOption("penalty", penalty, "positive");
  const critic = criticSettings(options);
  function criticLoss(context: TermContext): Tensor {
    const sides = standardFeatures(context);
    return gradientPenalty(context, sides).mul(penalty).sub(scoreGap(context.params, sides));
  }
  return {
    name: "wdgrl",
    spec: { kind: "wdgrl", weight, criticSteps, penalty, ...critic },
    weight,
    loss(context) {
      const sides = standardFeatures(context);
      const distance = scoreGap(context.params, sides).div(Math.sqrt(sides.source.features.shape[1]!));
      return distance.mul(strength(context));
    },
    own: ownCritic(critic, criticLoss, criticSteps),
  };
}
