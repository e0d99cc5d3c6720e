import { valuesOf } from "../stored/members.js";
import type { Posterior } from "./posterior.js";

/** Each member is one network: the mode of `map`, the modes of an `ensemble`, or the states that `sgld` kept. */
export function pointMasses(): Posterior {
  return {
    pointMasses: true,
    read(tensors, size) {
      const loc = valuesOf(tensors, "loc", [size]);
      return { draw: () => loc };
    },
  };
}
