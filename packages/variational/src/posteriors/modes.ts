import { checkOption } from "@shiftwise/core";
import { type Inference, pointEstimate, type Posterior, type PosteriorSetup } from "@shiftwise/nn";
import { layerScaled } from "../priors/priors.js";

export interface MapOptions {
  /** Multiplies the log prior, as it does a guide's KL. Less lets a wide network fit few rows closely. @default 1 */
  readonly klWeight?: number;
}

export interface DropoutOptions extends MapOptions {
  /** The share of hidden units to drop. @default 0.05 */
  readonly rate?: number;
}

/** Training that climbs to a mode of `likelihood × prior ^ klWeight`. */
export function seekMode({ prior = layerScaled(), ...setup }: PosteriorSetup, klWeight: number): Inference {
  const inference = pointEstimate().bind({ ...setup, prior });
  return { ...inference, penalty: (params, draw) => inference.penalty(params, draw).mul(klWeight) };
}

/** Monte Carlo dropout (Gal and Ghahramani, 2016): units are dropped in prediction as in training. */
export function dropout({ rate = 0.05, klWeight = 1 }: DropoutOptions = {}): Posterior {
  checkOption("rate", rate, "rate");
  checkOption("klWeight", klWeight, "positive");
  return {
    spec: { kind: "dropout", rate, klWeight },
    bind(setup) {
      const inference = seekMode(setup, klWeight);
      return { ...inference, sample: (params, key) => ({ ...inference.sample(params, key), dropout: rate }) };
    },
    draw: ({ loc }) => ({ weights: loc!, dropout: rate }),
  };
}
