import type { Tensor } from "../families/cells.js";
import { isNone } from "./effect.js";
import type { Predictor } from "./predictor.js";

/** A predictor's output stands for `centre + scale × output`, the log of its mean. */
export type Link = { readonly centre: number; readonly scale: number; readonly low: number; readonly high: number };

/**
 * The mean, on tensors. It is the exponential from `low` to `high`. Past those it goes on as a line, or falls as 1/x, with
 * the same slope. So it is rising and convex, stays above 0, and cannot explode.
 */
export function linkedMean({ centre, scale, low, high }: Link, output: Tensor): Tensor {
  const log = output.mul(scale).add(centre);
  const [above, below] = [log.sub(high).maximum(0).add(1), log.mul(-1).add(low).maximum(0).add(1)];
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
    if (log > high) return Math.exp(high) * (1 + log - high);
    return log < low ? Math.exp(low) / (1 + low - log) : Math.exp(log);
  }
  const { condition } = inner;
  return {
    ...inner,
    predict(x, draws) {
      const drawn = inner.predict(x, draws);
      return { ...drawn, location: drawn.location.map(mean) };
    },
    effects: (direction) =>
      inner.effects(direction).map((effect) => ({
        low: effect.low < 0 ? -Infinity : 0,
        high: effect.high > 0 ? Infinity : 0,
        isConvex: effect.isConvex,
        isConcave: isNone(effect),
      })),
    ...(condition && { condition: (x) => linked(condition(x), link) }),
  };
}
