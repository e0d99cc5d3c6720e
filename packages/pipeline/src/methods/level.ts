import { createModel, gaussian, type GaussianOptions, type Model } from "@shiftwise/nn";
import type { LabelledRows } from "../inputs/rows.js";
import { mean, moments } from "../statistics.js";
import { predictOutcome } from "../training/final.js";

/** A mean error of up to this many standard errors moves nothing. */
const CHANCE = 2;

/**
 * A model of amounts, moved by its mean error on the rows as far as that exceeds chance (Breiman's garrote). The level is
 * what changes most often, and a fitted model's prior holds its bias too firmly for a few rows to move it.
 */
export async function atLevelOf(model: Model, rows: LabelledRows): Promise<Model> {
  const { likelihood } = model.architecture;
  if (likelihood.task !== "regression") return model;
  const { y, scores, epistemic, aleatoric } = await predictOutcome(model, rows);
  const { mean: error, sd } = moments(y.map((label, row) => label - scores.data[row]!));
  const foreseen = mean(epistemic.map((own, row) => own ** 2 + aleatoric[row]! ** 2));
  // The model's own variance counts as one more row.
  const variance = (foreseen + y.length * sd ** 2) / y.length ** 2;
  const share = 1 - (CHANCE ** 2 * variance) / error ** 2;
  if (!(share > 0)) return model;
  const { noise, beta, centre, scale } = likelihood.spec as GaussianOptions;
  const moved = gaussian({ noise, beta, scale, centre: [centre![0]! + share * error] }).bind();
  return createModel({ ...model, architecture: { ...model.architecture, likelihood: moved } });
}
