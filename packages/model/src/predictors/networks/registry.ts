import type { Json } from "@shiftwise/core";
import { damaged, lookUp, specOf } from "../stored/fields.js";
import { adapters } from "./adapters.js";
import { constrained } from "./constrained.js";
import { cosineHead } from "./cosine-head.js";
import { latentDomain } from "./latent-domain.js";
import { mlp } from "./mlp.js";
import type { Network, NetworkKind, Sizes } from "./network.js";
import { widened } from "./widened.js";

const NETWORKS: Readonly<Record<string, NetworkKind>> = {
  mlp,
  constrained,
  widened,
  adapters,
  "cosine-head": cosineHead,
  latentDomain,
};

/** `around` lists the kinds that wrap this one. No fit nests a kind in itself, so refusing that bounds the depth. */
export function networkFromSpec(given: Json | undefined, sizes: Sizes, around: readonly string[] = []): Network {
  const spec = specOf("network", given);
  const build = lookUp(NETWORKS, "network", spec.kind);
  if (around.includes(spec.kind)) damaged(`its "${spec.kind}" network lies inside another`);
  return build(spec, sizes, (inner, innerSizes) => networkFromSpec(inner, innerSizes, [...around, spec.kind]));
}
