import { checkOption } from "@shiftwise/core";
import { type Inference, pointEstimate, type Posterior, type PosteriorSetup } from "@shiftwise/nn";
import { layerScaled } from "../gaussian/diagonal-priors.js";

export interface MapOptions {
  /** Multiplies the log prior, as it does a guide's KL. Less lets a wide network fit few rows closely. @default 1 */
  readonly klWeight?: number;
}

export interface EnsembleOptions extends MapOptions {
  /** How many networks to train. @default 5 */
  readonly members?: number;
}

export interface DropoutOptions extends MapOptions {
  /** The share of hidden units to drop. @default 0.05 */
  readonly rate?: number;
}

/** MAP training: it maximises `likelihood × prior ^ klWeight`. */
export function seekMode({ prior = layerScaled(), ...setup }: PosteriorSetup, klWeight: number): Inference {
  const inference = pointEstimate().bind({ ...setup, prior });
  return { ...inference, penalty: (params, draw) => inference.penalty(params, draw).mul(klWeight) };
}

/** The MAP estimate: one network, with no epistemic uncertainty. The default prior is `layerScaled()`. */
export function map({ klWeight = 1 }: MapOptions = {}): Posterior {
  checkOption("klWeight", klWeight, "positive");
  return { ...pointEstimate(), spec: { kind: "map", klWeight }, bind: (setup) => seekMode(setup, klWeight) };
}

/** Several modes, each found from a start and an order of rows of its own (Lakshminarayanan et al., 2017). */
export function ensemble({ members = 5, klWeight = 1 }: EnsembleOptions = {}): Posterior {
  checkOption("members", members, "count");
  return { ...map({ klWeight }), spec: { kind: "ensemble", members, klWeight }, members };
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
