import type { Tensor } from "../distribution/cells.js";
import { signsOf } from "./effect.js";
import type { Predictor } from "./predictor.js";

/** A predictor's output stands for `centre + scale × output`, the log of its mean. */
export type Link = { readonly centre: number; readonly scale: number; readonly low: number; readonly high: number };

/** Past `high`, each e-fold of the excess adds this share of the mean there. It is part of the file format. */
const GROWTH = 0.5;

/**
 * The mean, on tensors. It is the exponential from `low` to `high`. Past those it goes on with the same slope, but grows only
 * as a logarithm or falls as 1/x. So it always rises, stays above 0, and cannot explode.
 */
export function linkedMean({ centre, scale, low, high }: Link, output: Tensor): Tensor {
  const log = output.mul(scale).add(centre);
  const above = log.sub(high).maximum(0).div(GROWTH).add(1).log().mul(GROWTH).add(1);
  const below = log.mul(-1).add(low).maximum(0).add(1);
  return log.minimum(high).maximum(low).exp().mul(above).div(below);
}

/** The link under which every mean is this many times as large. */
export function scaledLink({ centre, scale, low, high }: Link, factor: number): Link {
  const move = Math.log(factor);
  return { centre: centre + move, scale, low: low + move, high: high + move };
}

/** A predictor of the mean, from one of its log. */
export function linked(inner: Predictor, link: Link): Predictor {
  const { centre, scale, low, high } = link;
  function mean(output: number): number {
    const log = centre + scale * output;
    if (log > high) return Math.exp(high) * (1 + GROWTH * Math.log1p((log - high) / GROWTH));
    return log < low ? Math.exp(low) / (1 + low - log) : Math.exp(log);
  }
  const { condition } = inner;
  return {
    ...inner,
    predict(x, draws) {
      const drawn = inner.predict(x, draws);
      return { ...drawn, location: drawn.location.map(mean) };
    },
    effects: (direction) => inner.effects(direction).map(signsOf),
    ...(condition && { condition: (x) => linked(condition(x), link) }),
  };
}
