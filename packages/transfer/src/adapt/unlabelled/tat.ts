import { logSoftmax, stopGradient, type Tensor, tf, valueAndGradients } from "@shiftwise/backend";
import { checkOption, InputError } from "@shiftwise/core";
import type { Term, TermContext } from "@shiftwise/nn";
import { type CriticOptions, criticScore, criticSettings, domainLoss, ownCritic } from "./critic.js";
import { meanOver, rawFeatures, type Side, type Sides, standardFeatures, unitScales } from "./features.js";
import { strength } from "./strength.js";

export interface TatOptions extends CriticOptions {
  /** @default 1 */
  readonly weight?: number;
  /** Steps of gradient ascent that make each transferable example. @default 2 */
  readonly ascentSteps?: number;
  /**
   * How far those steps may take it in all, in deviations per feature. If it is given, the source's copies spend half
   * of it towards a wrong class. @default as far as the domains are apart
   */
  readonly reach?: number;
}

/** The share of its distance from the original that an example gives back at each step. */
const PULL = 0.1;

/** From standardised features to logits, or to standardised means. If they are `held`, only the head gets a gradient. */
function predictor(context: TermContext, { held = false } = {}): (features: Tensor) => Tensor {
  const { centre, scale } = unitScales(rawFeatures(context));
  return (features) => {
    const raw = features.mul(scale).add(centre);
    return context.network.head(held ? stopGradient(raw) : raw).slice([0, 0], [-1, context.h.width]);
  };
}

/**
 * The distance between the domains' mean features, less what chance gives two batches. The copies are there to fill
 * that gap. A fixed length can carry them into another class, and does so even where nothing has shifted.
 */
function gapBetween({ source, target }: Sides): Tensor {
  const centre = (side: Side): Tensor => meanOver(side, side.features);
  const byChance = (side: Side): Tensor =>
    meanOver(side, side.features.sub(centre(side)).square())
      .sum()
      .mul(side.shares.square().sum());
  const square = centre(source).sub(centre(target)).square().sum().sub(byChance(source)).sub(byChance(target));
  return square.relu().add(1e-12).sqrt();
}

/** `[n]`: the cross-entropy, or half the squared error, against the source's labels. */
function labelLoss({ batch, h }: TermContext, logits: Tensor): Tensor {
  const { y } = batch.source;
  if (!y) throw new InputError("MISSING_LABELS", "tat needs the source's labels. Give source.y.");
  if (h.task === "regression") return logits.sub(y).square().sum(1).div(2);
  const shares = y.shape[1] === 1 ? y.equal(tf.range(0, h.width)).toFloat() : y;
  return logSoftmax(logits).mul(shares).sum(1).neg();
}

/** Moves each row up the sum of its losses' unit gradients. The move itself passes no gradient. */
function ascend(side: Side, losses: readonly ((features: Tensor) => Tensor)[], steps: number, length: Tensor): Side {
  const stride = length.div(steps * losses.length);
  let move: Tensor = tf.zeros(side.features.shape);
  for (let step = 0; step < steps; step++) {
    const at = side.features.add(move);
    const directions = losses.map((loss) => {
      const slope = valueAndGradients(({ at }) => loss(at!).sum(), { at }).gradients.at!;
      return slope.div(slope.square().sum(1, true).add(1e-12).sqrt());
    });
    move = move.mul(1 - PULL).add(tf.addN(directions).mul(stride));
  }
  return { ...side, features: side.features.add(stopGradient(move)) };
}

/**
 * Transferable adversarial training (Liu et al., 2019). Copies of each domain's features are pushed towards the other
 * domain, and the network must predict on them as on the originals. Nothing asks the two domains' features to
 * match. It needs a network with a `head`.
 */
export function tat({ weight = 1, ascentSteps = 2, reach, ...options }: TatOptions = {}): Term {
  checkOption("weight", weight, "nonNegative");
  checkOption("ascentSteps", ascentSteps, "count");
  if (reach !== undefined) checkOption("reach", reach, "positive");
  const critic = criticSettings(options);

  function transferable(context: TermContext, { source, target }: Sides): Sides {
    const predict = predictor(context);
    // The discriminator's loss is monotone in its score, so the score gives the same direction and never saturates.
    const likeSource = (features: Tensor): Tensor => criticScore(context.params, features);
    const likeTarget = (features: Tensor): Tensor => likeSource(features).neg();
    const wrong = (features: Tensor): Tensor => labelLoss(context, predict(features));
    const length =
      reach === undefined
        ? stopGradient(gapBetween({ source, target }))
        : tf.scalar(reach * Math.sqrt(source.features.shape[1]!));
    // The gap does not say how far a wrong class is. A regression's error can always be raised, and guarding against
    // that would only flatten the fit.
    const seeksWrong = reach !== undefined && context.h.task !== "regression";
    return {
      source: ascend(source, seeksWrong ? [likeTarget, wrong] : [likeTarget], ascentSteps, length),
      target: ascend(target, [likeSource], ascentSteps, length),
    };
  }
  function discriminatorLoss(context: TermContext): Tensor {
    const sides = standardFeatures(context);
    return domainLoss(context.params, sides).add(domainLoss(context.params, transferable(context, sides)));
  }
  return {
    name: "tat",
    spec: { kind: "tat", weight, ascentSteps, ...(reach !== undefined && { reach }), ...critic },
    weight,
    loss(context) {
      const sides = standardFeatures(context);
      const { source, target } = transferable(context, sides);
      const predict = predictor(context);
      const answer = ({ features }: Side): Tensor =>
        context.h.task === "regression" ? predict(features) : logSoftmax(predict(features)).exp();
      const drift = answer(target).sub(answer(sides.target)).square().sum(1);
      // As in the paper, labelled copies train the head alone. Otherwise the features would overfit to the source rows.
      const wrong = labelLoss(context, predictor(context, { held: true })(source.features));
      return meanOver(source, wrong).add(meanOver(target, drift)).mul(strength(context));
    },
    own: ownCritic(critic, discriminatorLoss),
  };
}
