import type { Spec } from "@shiftwise/core";
import { lookUp } from "../stored/fields.js";
import { dropout } from "./dropout.js";
import { laplace } from "./laplace.js";
import { lowRank } from "./low-rank.js";
import { meanField } from "./mean-field.js";
import { pointMasses } from "./point-masses.js";
import type { Posterior } from "./posterior.js";

const POSTERIORS: Readonly<Record<string, (spec: Spec) => Posterior>> = {
  "mean-field": meanField,
  "low-rank": lowRank,
  dropout,
  ensemble: pointMasses,
  sgld: pointMasses,
  laplace,
  map: pointMasses,
  point: pointMasses,
};

export const posteriorFromSpec = (spec: Spec): Posterior => lookUp(POSTERIORS, "posterior", spec.kind)(spec);
