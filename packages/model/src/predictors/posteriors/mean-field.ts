import { valuesOf } from "../stored/members.js";
import type { Posterior } from "./posterior.js";

/** Independent normal weights. */
export function meanField(): Posterior {
  return {
    read(tensors, size) {
      const loc = valuesOf(tensors, "loc", [size]);
      const scale = valuesOf(tensors, "scale", [size]);
      return {
        draw(random) {
          const weights = random("normal", size);
          for (let at = 0; at < size; at++) weights[at] = loc[at]! + scale[at]! * weights[at]!;
          return weights;
        },
      };
    },
  };
}
