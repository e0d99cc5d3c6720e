import { InputError, type Spec } from "@shiftwise/core";
import { pointEstimate, type Posterior } from "@shiftwise/nn";
import { lowRank, type LowRankOptions, meanField } from "./guides.js";
import { dropout } from "./modes.js";

const POSTERIORS = new Map<string, (options: LowRankOptions) => Posterior>([
  ["mean-field", meanField],
  ["low-rank", lowRank],
  ["dropout", dropout],
  ["point", pointEstimate],
]);

export function posteriorFromSpec(spec: Spec): Posterior {
  const build = POSTERIORS.get(spec.kind);
  if (!build) throw new InputError("BAD_SPEC", `${JSON.stringify(spec)} describes no built-in posterior.`);
  return build(spec as LowRankOptions);
}
