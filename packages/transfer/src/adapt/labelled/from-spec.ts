import type { Spec } from "@shiftwise/core";
import { type Network, networkFromSpec } from "@shiftwise/nn";
import { adapterNetwork, type AdapterSettings } from "./adapter-network.js";
import { cosineHead, type CosineHeadOptions } from "./mme.js";

/** Rebuilds a network with adapters or a cosine head, and gives undefined for other kinds. `inner` builds what they wrap. */
export function labelledNetworkFromSpec(
  spec: Spec,
  inner: (spec: Spec) => Network = networkFromSpec,
): Network | undefined {
  const wrapped = (): Network => labelledNetworkFromSpec(spec.network as Spec, inner) ?? inner(spec.network as Spec);
  if (spec.kind === "adapters") return adapterNetwork(wrapped(), spec as unknown as AdapterSettings);
  if (spec.kind === "cosine-head") return cosineHead(wrapped(), spec as CosineHeadOptions);
  return undefined;
}
