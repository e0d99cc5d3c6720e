import type { Spec } from "@shiftwise/core";
import type { Network } from "@shiftwise/nn";
import { latentAnomaly, type LatentAnomalyOptions } from "./anomaly.js";
import { latentDomain, type LatentDomainOptions } from "./latent-domain.js";

/** The network of `latentDomain` or `latentAnomaly`, or `undefined` for a spec of another kind. */
export function latentNetworkFromSpec(spec: Spec): Network | undefined {
  if (spec.kind === "latentDomain") return latentDomain(spec as LatentDomainOptions).network;
  if (spec.kind === "latentAnomaly") return latentAnomaly(spec as unknown as LatentAnomalyOptions).network;
  return undefined;
}
