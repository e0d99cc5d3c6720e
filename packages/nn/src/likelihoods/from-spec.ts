import { InputError, type Spec } from "@shiftwise/core";
import { categorical, type CategoricalOptions } from "./categorical.js";
import { gaussian, type GaussianOptions } from "./gaussian.js";
import type { BoundLikelihood } from "./likelihood.js";

export function likelihoodFromSpec(spec: Spec): BoundLikelihood {
  if (spec.kind === "categorical") return categorical(spec as CategoricalOptions).bind();
  if (spec.kind === "gaussian" && Array.isArray(spec.centre) && Array.isArray(spec.scale))
    return gaussian(spec as GaussianOptions).bind();
  throw new InputError("BAD_SPEC", `${JSON.stringify(spec)} describes no built-in likelihood.`);
}
