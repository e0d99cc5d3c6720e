import type { Spec } from "@shiftwise/core";
import { numberIn } from "../stored/fields.js";
import { valuesOf } from "../stored/members.js";
import { meanField } from "./mean-field.js";
import type { Posterior } from "./posterior.js";

/** Normal weights with covariance `diag(scale²) + factorᵀ factor`, where `factor` is `[rank, size]`. */
export function lowRank(spec: Spec): Posterior {
  const rank = numberIn("count", "rank", spec.rank);
  return {
    read(tensors, size) {
      const diagonal = meanField().read(tensors, size);
      const factor = valuesOf(tensors, "factor", [rank, size]);
      return {
        draw(random) {
          const weights = diagonal.draw(random);
          random("normal", rank, "factor").forEach((normal, row) => {
            for (let at = 0; at < size; at++) weights[at]! += normal * factor[row * size + at]!;
          });
          return weights;
        },
      };
    },
  };
}
