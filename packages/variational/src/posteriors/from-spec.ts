import { InputError, type Spec } from "@shiftwise/core";
import { pointEstimate, type Posterior } from "@shiftwise/nn";
import { lowRank, meanField } from "./guides.js";
import { laplace } from "./laplace.js";
import { dropout, ensemble, map } from "./modes.js";
import { sgld } from "./sgld.js";

const POSTERIORS = new Map<string, (options: object) => Posterior>([
  ["mean-field", meanField],
  ["low-rank", lowRank],
  ["dropout", dropout],
  ["ensemble", ensemble],
  ["sgld", sgld],
  ["laplace", laplace],
  ["map", map],
  ["point", pointEstimate],
]);

export function posteriorFromSpec(spec: Spec): Posterior {
  const build = POSTERIORS.get(spec.kind);
  if (!build) throw new InputError("BAD_SPEC", `${JSON.stringify(spec)} describes no built-in posterior.`);
  return build(spec);
}
