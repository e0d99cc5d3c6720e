import { mean, moments } from "@shiftwise/core/statistics";
import { familyNamed, openFit, type StoredFit } from "@shiftwise/model/parts";
import { createModel, type GaussianOptions, type Model } from "@shiftwise/nn";
import type { LabelledRows } from "../data/rows.js";
import { leadOf, restoreNetwork } from "../learners/stored-network.js";
import { outcomeOf } from "../scoring/outcomes.js";
import { amountLikelihood } from "../tasks/amounts.js";

/** Errors of up to this many standard errors move nothing. */
const CHANCE = 2;

export interface Start {
  readonly model: Model;
  /** From 0 to 1: the share of its squared error on the rows that its own doubt does not explain. 1 if that is unknown. */
  readonly misfit: number;
}

/**
 * The network to go on from. A label with a centre is first moved by the mean error on the rows, as far as that exceeds
 * chance (Breiman's garrote). The level changes most often, and the prior holds the bias too firmly for a few rows.
 */
export async function startingNetwork(start: StoredFit, rows: LabelledRows): Promise<Start> {
  const model = await restoreNetwork(start);
  const { centre, ...spec } = model.architecture.likelihood.spec as GaussianOptions;
  if (!centre) return { model, misfit: 1 };
  const { y, scores, epistemic, aleatoric } = outcomeOf(openFit(leadOf(start)), rows);
  const { mean: error, sd } = moments(y.map((label, row) => label - scores.data[row]!));
  const own = mean(epistemic.map((each, row) => each ** 2 + aleatoric[row]! ** 2));
  // The model's own variance counts as one more row.
  const variance = (own + y.length * sd ** 2) / y.length ** 2;
  const share = Math.max(0, 1 - (CHANCE ** 2 * variance) / error ** 2) || 0;
  const moved = { ...spec, centre: [centre[0]! + share * error] };
  const likelihood = amountLikelihood(familyNamed(start.family.name), moved).bind();
  const [left, byChance] = [sd ** 2 + ((1 - share) * error) ** 2, own * (1 + CHANCE * Math.sqrt(2 / y.length))];
  return {
    model: createModel({ ...model, architecture: { ...model.architecture, likelihood } }),
    misfit: Math.max(0, 1 - byChance / left) || 0,
  };
}
