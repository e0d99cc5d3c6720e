import { mean, moments } from "@shiftwise/core/statistics";
import { familyNamed, openFit, type StoredFit } from "@shiftwise/model/parts";
import { createModel, type GaussianOptions, type Model } from "@shiftwise/nn";
import type { LabelledRows } from "../data/rows.js";
import { leadOf, restoreNetwork } from "../learners/stored-network.js";
import { outcomeOf } from "../scoring/outcomes.js";
import { amountLikelihood } from "../tasks/amounts.js";

/** A mean error of up to this many standard errors moves nothing. */
const CHANCE = 2;

/**
 * The network to go on from. A label with a centre is first moved by the mean error on the rows, as far as that exceeds
 * chance (Breiman's garrote). The level changes most often, and the prior holds the bias too firmly for a few rows.
 */
export async function startingNetwork(start: StoredFit, rows: LabelledRows): Promise<Model> {
  const model = await restoreNetwork(start);
  const { centre, ...spec } = model.architecture.likelihood.spec as GaussianOptions;
  if (!centre) return model;
  const { y, scores, epistemic, aleatoric } = outcomeOf(openFit(leadOf(start)), rows);
  const { mean: error, sd } = moments(y.map((label, row) => label - scores.data[row]!));
  const own = mean(epistemic.map((each, row) => each ** 2 + aleatoric[row]! ** 2));
  // The model's own variance counts as one more row.
  const variance = (own + y.length * sd ** 2) / y.length ** 2;
  const share = Math.max(0, 1 - (CHANCE ** 2 * variance) / error ** 2) || 0;
  const moved = { ...spec, centre: [centre[0]! + share * error] };
  const likelihood = amountLikelihood(familyNamed(start.family.name), moved).bind();
  return createModel({ ...model, architecture: { ...model.architecture, likelihood } });
}
