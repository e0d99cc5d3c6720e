import { InputError } from "@shiftwise/core";
import type { FitOptions } from "@shiftwise/nn";
import { lowRank, meanField } from "@shiftwise/variational";

/** How each posterior is trained on a table, given the weight of its prior and the steps that it may take. */
export const POSTERIORS = {
  "mean-field": ({ klWeight, steps }) => ({ posterior: meanField({ klWeight }), steps }),
  "low-rank": ({ klWeight, steps }) => ({ posterior: lowRank({ rank: 5, klWeight }), steps }),
} as const satisfies Record<string, (budget: { klWeight: number; steps: number }) => Partial<FitOptions>>;

export type PosteriorName = keyof typeof POSTERIORS;

export function checkPosterior(name: string): PosteriorName {
  if (Object.hasOwn(POSTERIORS, name)) return name as PosteriorName;
  throw new InputError(
    "BAD_OPTION",
    `There is no posterior "${name}". Choose from ${Object.keys(POSTERIORS).join(", ")}.`,
  );
}
