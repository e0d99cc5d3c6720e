import { mean, moments } from "@shiftwise/core/statistics";
import { distributionFor, openFit, scaledLink, type StoredFit } from "@shiftwise/model/parts";
import { createModel, type GaussianOptions, type Model } from "@shiftwise/nn";
import type { LabelledRows } from "../data/rows.js";
import { leadOf, restoreNetwork } from "../learners/stored-network.js";
import { outcomeOf } from "../scoring/outcomes.js";
import { amountLikelihood } from "../tasks/amount-likelihood.js";

/** Errors of up to this many standard errors move nothing. */
const CHANCE = 2;
/** Labels that are all 0 take a mean with a link down to this share, and no further. */
const LEAST_FACTOR = 0.01;

export interface Start {
  readonly model: Model;
  /** From 0 to 1: the share of its squared error on the rows that its own doubt does not explain. 1 if that is unknown. */
  readonly misfit: number;
}

/**
 * The network to go on from. An amount is first moved by the mean error on the rows, or under a link scaled by it, as far as
 * that exceeds chance (Breiman's garrote). The level changes most often, and the prior holds the bias too firmly for a few rows.
 */
export async function startingNetwork(start: StoredFit, rows: LabelledRows): Promise<Start> {
  const model = await restoreNetwork(start);
  const { centre, ...spec } = model.architecture.likelihood.spec as GaussianOptions;
  if (!centre) return { model, misfit: 1 };
  const [{ family }, { link }] = [start, start.members[0]!];
  const { y, scores, epistemic, aleatoric, exposure } = outcomeOf(openFit(leadOf(start)), rows);
  const distribution = distributionFor(family);
  const noise = link
    ? distribution.sd(scores.data, aleatoric)
    : aleatoric.map((own) => (distribution.shape.support ? own * spec.scale![0]! : own));
  const units = scores.data.map((each, row) => (link ? distribution.own.unit(each) : (exposure?.[row] ?? 1)));
  const { mean: error, sd } = moments(y.map((label, row) => (label - scores.data[row]!) / units[row]!));
  const own = mean(epistemic.map((each, row) => (each ** 2 + noise[row]! ** 2) / units[row]! ** 2));
  // The model's own variance counts as one more row.
  const variance = (own + y.length * sd ** 2) / y.length ** 2;
  const share = Math.max(0, 1 - (CHANCE ** 2 * variance) / error ** 2) || 0;
  const factor = link
    ? Math.max(LEAST_FACTOR, 1 + (share * error) / mean(scores.data.map((each, row) => each / units[row]!)))
    : 1;
  const moved = { ...spec, centre: [centre[0]! + share * error] };
  const likelihood = amountLikelihood({ family, link: link && scaledLink(link, factor) }, moved).bind();
  const left = (sd ** 2 + ((1 - share) * error) ** 2) / factor ** 2;
  const byChance = own * (1 + CHANCE * Math.sqrt(2 / y.length));
  return {
    model: createModel({ ...model, architecture: { ...model.architecture, likelihood } }),
    misfit: Math.max(0, 1 - byChance / left) || 0,
  };
}
