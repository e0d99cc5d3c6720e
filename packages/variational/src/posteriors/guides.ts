import { normal, type Tensor, type Tensors, tf } from "@shiftwise/backend";
import { checkOption, InputError } from "@shiftwise/core";
import {
  type Coordinates,
  coordinates,
  flatWeights,
  type Gaussian,
  type Posterior,
  type WeightLayout,
} from "@shiftwise/nn";
import { layerScaled } from "../gaussian/diagonal-priors.js";
import { factorNoise, sampleGaussian } from "../gaussian/gaussian.js";
import { type GaussianParameters, klFrom } from "../gaussian/kl.js";

export interface MeanFieldOptions {
  /** Multiplies the KL. 1 gives the ELBO; less lets a wide network fit few rows more closely. @default 1 */
  readonly klWeight?: number;
  /** Each weight's first standard deviation, as a share of its natural scale. @default 0.03 */
  readonly initScale?: number;
}

export interface LowRankOptions extends MeanFieldOptions {
  /** How many directions of correlation between weights to learn. @default 10 */
  readonly rank?: number;
}

/** The log-determinant is unrolled, so the step grows with the rank. */
const MAX_RANK = 100;

/** Independent normal weights, trained on the ELBO (Blundell et al., 2015). The default prior is `layerScaled()`. */
export function meanField({ klWeight = 1, initScale = 0.03 }: MeanFieldOptions = {}): Posterior {
  return { spec: { kind: "mean-field", klWeight, initScale }, ...gaussianGuide({ rank: 0, klWeight, initScale }) };
}

/** A normal with diagonal plus low-rank covariance (Ong et al., 2018). The default prior is `layerScaled()`. */
export function lowRank({ rank = 10, klWeight = 1, initScale = 0.03 }: LowRankOptions = {}): Posterior {
  checkOption("rank", rank, "count");
  return { spec: { kind: "low-rank", rank, klWeight, initScale }, ...gaussianGuide({ rank, klWeight, initScale }) };
}

interface GuideSettings {
  readonly rank: number;
  readonly klWeight: number;
  /** "prior" starts the guide as a copy of the prior's diagonal. */
  readonly initScale: number | "prior";
  /** Keeps the prior's means. */
  readonly fixMeans?: boolean;
  /** Keeps the prior's diagonal for all parameters but these. */
  readonly only?: readonly string[];
}

export function gaussianGuide({ rank, klWeight, initScale, fixMeans, only }: GuideSettings): Posterior {
  checkOption("klWeight", klWeight, "positive");
  if (initScale !== "prior") checkOption("initScale", initScale, "positive");
  if (!Number.isInteger(rank) || rank < 0 || rank > MAX_RANK)
    throw new InputError("BAD_OPTION", `rank is ${rank}. Give a whole number up to ${MAX_RANK}.`);

  return {
    bind({ layout, prior = layerScaled() }) {
      const weights = prior.over(layout);
      if (!weights.gaussian)
        throw new InputError("BAD_PRIOR", "A variational guide needs a Gaussian prior, for its closed-form KL.");
      const space = coordinates(layout, weights);
      const target = inCoordinates(weights.gaussian, space);
      const kl = klFrom(target);
      const size = target.scale.length;
      const free = only && freeWeights(layout, only);
      function unpack({ loc = tf.zeros([size]), logScale, shape }: Tensors): GaussianParameters {
        if (!free) return { loc, logScale: logScale!, shape };
        const mask = tf.tensor1d(free);
        const held = tf.tensor1d(target.scale.map((scale, at) => (1 - free[at]!) * Math.log(scale)));
        return { loc: loc.mul(mask), logScale: logScale!.mul(mask).add(held), shape: shape?.mul(mask) };
      }
      return {
        init(start, key) {
          const copy = initScale === "prior";
          return {
            ...(!fixMeans && { loc: copy ? tf.zeros([size]) : space.start(start) }),
            logScale: copy ? tf.tensor1d(target.scale).log() : tf.fill([size], Math.log(initScale)),
            // Zero is a stationary point, and equal rows would stay equal.
            ...(rank > 0 && { shape: normal(key, [rank, size]).mul(0.1 / Math.sqrt(size)) }),
          };
        },
        sample(params, key) {
          const { loc, logScale, shape } = unpack(params);
          const independent = normal(key, [size]);
          const noise = shape ? independent.add(factorNoise(shape, key)) : independent;
          return { weights: space.toWeights(loc.add(logScale.exp().mul(noise))) };
        },
        penalty: (params) => kl(unpack(params)).mul(klWeight),
        toMember(params) {
          const { loc, logScale, shape } = unpack(params);
          const scale: Tensor = logScale.exp().mul(tf.tensor1d(space.unit));
          return { loc: space.toWeights(loc), scale, ...(shape && { factor: shape.mul(scale) }) };
        },
      };
    },
    draw: ({ loc, scale, factor }, key) => ({ weights: sampleGaussian(loc!, scale!, factor, key) }),
  };
}

/** 1 for each weight of the named parameters, and 0 for the rest. */
function freeWeights(layout: WeightLayout, only: readonly string[]): Float32Array {
  const names = layout.map(({ name }) => name);
  if (only.length === 0 || only.some((name) => !names.includes(name)))
    throw new InputError("BAD_OPTION", `only is [${only.join(", ")}]. Choose from ${names.join(", ")}.`);
  return flatWeights(layout, ({ name }) => Number(only.includes(name)));
}

/** The coordinates' origin is the prior's mean. */
function inCoordinates({ scale, factor }: Gaussian, { unit }: Coordinates): Gaussian {
  const rescale = (values: Float32Array): Float32Array => values.map((value, at) => value / unit[at % unit.length]!);
  return {
    loc: new Float32Array(unit.length),
    scale: rescale(scale),
    factor: factor && { ...factor, data: rescale(factor.data) },
  };
}
