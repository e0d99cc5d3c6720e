import { InputError } from "@shiftwise/core";
import type { Network } from "@shiftwise/nn";

/** A wrapper would not pass on the network's `byDomain`, so its domain vector z would never be trained. */
export function checkWrappable(method: string, network: Network): void {
  if (!network.byDomain) return;
  throw new InputError(
    "BAD_NETWORK",
    `${method} cannot be put on a latent-domain network, which adapts by its domain vector. Use an mlp or a convnet.`,
  );
}
