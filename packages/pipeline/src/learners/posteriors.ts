import { InputError } from "@shiftwise/core";
import type { FitOptions } from "@shiftwise/nn";
import { dropout, ensemble, laplace, lowRank, map, meanField, sgld } from "@shiftwise/variational";

interface PosteriorSettings {
  /** How strongly to regularise, as the weight of a guide's KL. */
  readonly klWeight: number;
  readonly steps: number;
  /** Whether the fit only serves to choose settings, so that a cheaper form will do. */
  readonly trial?: boolean;
}

/** A guide's KL also charges for every weight that it makes certain, so a log prior must weigh more to match it. */
const matching = (klWeight: number): { klWeight: number } => ({ klWeight: 3 * klWeight });

/** How each posterior is trained on a table. */
export const POSTERIORS = {
  "mean-field": ({ klWeight, steps }) => ({ posterior: meanField({ klWeight }), steps }),
  "low-rank": ({ klWeight, steps }) => ({ posterior: lowRank({ rank: 5, klWeight }), steps }),
  // Dropping units blurs the fit, so data that bears a weak prior gets a low rate too. Made rows raise the weight past
  // the most cautious setting, and must not raise the rate with it.
  dropout: ({ klWeight, steps }) => ({
    posterior: dropout({ rate: Math.min(klWeight, 0.5) / 6, ...matching(klWeight) }),
    steps,
  }),
  ensemble: ({ klWeight, steps, trial }) => ({
    posterior: ensemble({ members: trial ? 1 : 5, ...matching(klWeight) }),
    steps,
  }),
  sgld: ({ klWeight, steps }) => ({ posterior: sgld(matching(klWeight)), steps }),
  laplace: ({ klWeight, steps }) => ({ posterior: laplace(matching(klWeight)), steps }),
  map: ({ klWeight, steps }) => ({ posterior: map(matching(klWeight)), steps }),
} as const satisfies Record<string, (settings: PosteriorSettings) => Partial<FitOptions>>;

export type PosteriorName = keyof typeof POSTERIORS;

export function checkPosterior(name: string): PosteriorName {
  if (Object.hasOwn(POSTERIORS, name)) return name as PosteriorName;
  throw new InputError(
    "BAD_OPTION",
    `There is no posterior "${name}". Choose from ${Object.keys(POSTERIORS).join(", ")}.`,
  );
}
