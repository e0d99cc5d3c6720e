import type { Spec } from "@shiftwise/core";
import { numberIn } from "../stored/fields.js";
import { pointMasses } from "./point-masses.js";
import type { Posterior } from "./posterior.js";

/** Monte Carlo dropout: all draws have the same weights, and each has masks of its own. */
export function dropout({ rate }: Spec): Posterior {
  return { ...pointMasses(), pointMasses: false, dropout: numberIn("rate", "rate", rate) };
}
