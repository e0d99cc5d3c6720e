import { type Tensor, tf } from "@shiftwise/backend";
import { checkOption, InputError } from "@shiftwise/core";
import type { Term } from "@shiftwise/nn";
import { type Side, standardFeatures } from "./features.js";
import { strength } from "./strength.js";

export interface MmdOptions {
  /** @default 10 */
  readonly weight?: number;
  /** Widths b of the kernels exp(−d² / 2b²), where d² is the mean squared gap per standardised unit. @default [0.5, 1, 2] */
  readonly bandwidths?: readonly number[];
}

/** The sum over all pairs of rows of both shares times the kernel. */
function kernelSum(left: Side, right: Side, bandwidths: readonly number[]): Tensor {
  const squares = ({ features }: Side): Tensor => features.square().sum(1);
  const products = left.features.matMul(right.features, false, true);
  const distances = squares(left).expandDims(1).add(squares(right)).sub(products.mul(2)).div(left.features.shape[1]!);
  const kernel = tf.addN(bandwidths.map((bandwidth) => distances.mul(-0.5 / bandwidth ** 2).exp()));
  return kernel.mul(right.shares).sum(1).mul(left.shares).sum();
}

/**
 * The squared maximum mean discrepancy between standardised features, under a sum of Gaussian kernels (Long et al.,
 * 2015). No row is paired with itself, so between like domains it is 0 on average, and may be negative.
 */
export function mmd({ weight = 10, bandwidths = [0.5, 1, 2] }: MmdOptions = {}): Term {
  checkOption("weight", weight, "nonNegative");
  if (bandwidths.length === 0) throw new InputError("BAD_OPTION", "bandwidths is empty. Give at least one, such as 1.");
  for (const bandwidth of bandwidths) checkOption("A bandwidth", bandwidth, "positive");
  function withinDomain(side: Side): Tensor {
    const selfPairs = side.shares.square().sum();
    const otherPairs = kernelSum(side, side, bandwidths).sub(selfPairs.mul(bandwidths.length));
    // If one row holds nearly all of a batch's weight, there is next to no pair to average over.
    return otherPairs.div(tf.sub(1, selfPairs).maximum(0.01));
  }
  return {
    name: "mmd",
    spec: { kind: "mmd", weight, bandwidths: [...bandwidths] },
    weight,
    loss(context) {
      const { source, target } = standardFeatures(context);
      const across = kernelSum(source, target, bandwidths);
      return withinDomain(source).add(withinDomain(target)).sub(across.mul(2)).mul(strength(context));
    },
  };
}
