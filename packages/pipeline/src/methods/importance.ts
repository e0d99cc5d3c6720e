import { importance } from "@shiftwise/transfer/adapt";
import type { Method } from "./method.js";
import { WEIGHTS } from "./weights.js";

/** Weights each source row by the target's density over the source's (Shimodaira, 2000). */
export const importanceWeighting: Method = {
  needs: ["target"],
  takesEstimator: true,
  keepsRule: true,
  adapt({ encoded, estimator, seed }) {
    const { source, target } = encoded.data;
    const { data, warnings } = importance(
      { source: { x: source.x, y: source.y }, target: { x: target!.x } },
      { estimator, seed, cap: 2 * WEIGHTS.cap },
    );
    return {
      weights: Float64Array.from(data.source.weights!),
      // The diagnosis reports on overlap.
      warnings: warnings.filter(({ code }) => code !== "POOR_OVERLAP"),
    };
  },
};
