import { valuesOf, wrongSizes } from "../stored/members.js";
import type { Posterior } from "./posterior.js";

/**
 * A normal over the last layer, which ends the flat weights as a `[fanIn, outputs]` matrix whose last row is the bias.
 * `factor` is `[blocks, rank, outputs per block, fanIn]`, and the outputs of one block share a covariance.
 */
export function laplace(): Posterior {
  return {
    read(tensors, size) {
      const loc = valuesOf(tensors, "loc", [size]);
      const [blocks = 0, , perBlock = 0, fanIn = 0] = tensors.get("factor")?.shape ?? [];
      const [rank, outputs] = [perBlock * fanIn, blocks * perBlock];
      const factor = valuesOf(tensors, "factor", [blocks, rank, perBlock, fanIn]);
      const start = size - fanIn * outputs;
      if (start < 0 || factor.length === 0) wrongSizes();
      return {
        draw(random) {
          // `[outputs, fanIn]`.
          const shift = new Float64Array(blocks * rank);
          random("normal", blocks * rank).forEach((normal, row) => {
            const first = row - (row % rank);
            for (let at = 0; at < rank; at++) shift[first + at]! += normal * factor[row * rank + at]!;
          });
          const weights = loc.slice();
          shift.forEach((change, at) => (weights[start + (at % fanIn) * outputs + Math.floor(at / fanIn)]! += change));
          return weights;
        },
        mirror(weights) {
          const opposite = loc.slice();
          for (let at = start; at < size; at++) opposite[at]! -= weights[at]! - loc[at]!;
          return opposite;
        },
      };
    },
  };
}
