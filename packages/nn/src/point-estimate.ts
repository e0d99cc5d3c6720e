import { tf } from "@shiftwise/backend";
import { coordinates, type Posterior } from "./posterior.js";

/** One network, with no epistemic uncertainty: the MAP estimate under a prior, and maximum likelihood without one. */
export function pointEstimate(): Posterior {
  return {
    spec: { kind: "point" },
    pointMasses: true,
    bind({ layout, prior }) {
      const density = prior?.over(layout);
      const space = coordinates(layout, density);
      return {
        init: (weights) => ({ loc: space.start(weights) }),
        sample: ({ loc }) => ({ weights: space.toWeights(loc!) }),
        penalty: (_, { weights }) => density?.logProb(weights).neg() ?? tf.scalar(0),
        toMember: ({ loc }) => ({ loc: space.toWeights(loc!) }),
      };
    },
    draw: ({ loc }) => ({ weights: loc! }),
  };
}
