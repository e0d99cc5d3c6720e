import { InputError } from "@shiftwise/core";
import type { Network } from "@shiftwise/nn";

/** A wrapper would hide that a network needs batches of whole domains, and its z would stay noise. */
export function checkWrappable(method: string, network: Network): void {
  if (!network.byDomain) return;
  throw new InputError(
    "BAD_NETWORK",
    `${method} cannot be put on a latent-domain network, which adapts by its domain vector. Use an mlp or a convnet.`,
  );
}
