import { normal, subkey, type Tensor, type Tensors, tf, valueAndGradients } from "@shiftwise/backend";
import type { Term } from "@shiftwise/nn";
import { gaussianWeights } from "../../gaussian/gaussian.js";
import type { FunctionPrior } from "../fitted-prior.js";
import { type Discrepancy, inPooledUnits } from "./discrepancies.js";
import { applySideBySide } from "./side-by-side.js";

export interface ResembleSettings {
  readonly discrepancy: Discrepancy;
  /** How many draws the loop's network holds side by side. */
  readonly draws: number;
  readonly slopes: boolean;
}

/** The term that draws a wide network's functions towards those of an old prior, on source and target rows. */
export function resemble(old: FunctionPrior, { discrepancy, draws, slopes }: ResembleSettings): Term {
  const { architecture } = old;
  const { likelihood } = architecture;
  const oldWeights = gaussianWeights(old.gaussian);
  const byDraw = (values: Tensor): Tensor => values.reshape([draws, -1, values.shape[1]!]);
  // What is added to all classes' logits changes no probability.
  const meaningful = (logits: Tensor): Tensor =>
    likelihood.task === "classification" ? logits.sub(logits.mean(1, true)) : logits;

  return {
    name: "resemblance to the old prior",
    loss({ h, batch, key }) {
      const rows = tf.concat(Object.values(batch).map(({ x }) => x));
      const repeated = (block: Tensor): Tensor => tf.concat(new Array<Tensor>(draws).fill(block));
      const x = repeated(rows);
      // One gradient, of a random mix of the outputs at each row, stands in for a gradient of each output.
      const mix = repeated(normal(subkey(key, "mix"), [rows.shape[0], likelihood.width]));
      const params = {
        draws: Array.from({ length: draws }, (_, at) => oldWeights.sample(subkey(key, "old", at))),
        fixed: fixedTensors(old),
      };
      const oldLogits = (at: Tensor): Tensor =>
        likelihood.logits(applySideBySide(architecture, params, at, subkey(key, "network")).output);

      function gapIn(view: (logits: (at: Tensor) => Tensor) => Tensor): Tensor {
        return discrepancy(...inPooledUnits(byDraw(view(h.logits)), byDraw(view(oldLogits))));
      }
      const inOutputs = gapIn((logits) => meaningful(logits(x)));
      if (!slopes) return inOutputs;
      const inSlopes = gapIn(
        (logits) => valueAndGradients(({ at }) => meaningful(logits(at!)).mul(mix).sum(), { at: x }).gradients.at!,
      );
      return inOutputs.add(inSlopes);
    },
  };
}

function fixedTensors({ fixed }: FunctionPrior): Tensors {
  const entries = Object.entries(fixed).map(
    ([name, { shape, data }]) => [name, tf.tensor(data as Float32Array, [...shape])] as const,
  );
  return Object.fromEntries(entries);
}
