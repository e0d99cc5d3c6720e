import type { Tensor } from "@shiftwise/backend";
import { checkOption } from "@shiftwise/core";
import type { Term } from "@shiftwise/nn";
import { meanOver, type Side, standardFeatures } from "./features.js";
import { strength } from "./strength.js";

export interface CoralOptions {
  /** @default 10 */
  readonly weight?: number;
  /** Matches the means too. Without that, as in the paper, the term is blind to an offset. @default true */
  readonly means?: boolean;
}

function moments(side: Side): { mean: Tensor; covariance: Tensor } {
  const mean = meanOver(side, side.features);
  const centred = side.features.sub(mean);
  return { mean, covariance: centred.mul(side.shares.expandDims(1)).matMul(centred, true, false) };
}

/** Deep CORAL (Sun and Saenko, 2016): the mean squared gap between the covariances of standardised features. */
export function coral({ weight = 10, means = true }: CoralOptions = {}): Term {
  checkOption("weight", weight, "nonNegative");
  return {
    name: "coral",
    spec: { kind: "coral", weight, means },
    weight,
    loss(context) {
      const sides = standardFeatures(context);
      const [source, target] = [moments(sides.source), moments(sides.target)];
      const gap = (name: "mean" | "covariance"): Tensor => source[name].sub(target[name]).square().mean();
      return (means ? gap("covariance").add(gap("mean")) : gap("covariance")).mul(strength(context));
    },
  };
}
