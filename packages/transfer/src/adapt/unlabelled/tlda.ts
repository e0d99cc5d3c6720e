import { type Tensor, type Tensors, tf } from "@shiftwise/backend";
import { checkOption } from "@shiftwise/core";
import { adam, type Hypothesis, type Term, type TermContext } from "@shiftwise/nn";
import { meanOver, type Side, type Sides, standardFeatures } from "./features.js";
import { strength } from "./strength.js";

export interface TldaOptions {
  /** @default 1 */
  readonly weight?: number;
  /** The weight of the divergence against that of the reconstruction: the paper's α. @default 100 */
  readonly divergence?: number;
  /** The decoder's learning rate, which is constant. @default 0.003 */
  readonly learningRate?: number;
}

/** Each column's deviation in the source, or the mean one if larger: a nearly constant column may vary in the target. */
function columnUnits({ inputs }: Hypothesis): Tensor {
  const scales = tf.tensor1d([...inputs.scales]);
  return scales.maximum(scales.mean());
}

/** The mean squared error of the linear decoder, over both domains. */
function reconstructionError({ params, batch, h }: TermContext, sides: Sides): Tensor {
  const scales = columnUnits(h);
  const [source, target] = (["source", "target"] as const).map((name) => {
    const decoded = sides[name].features.matMul(params.kernel!).add(params.bias!);
    return meanOver(sides[name], decoded.sub(batch[name]!.x.div(scales)).square().mean(1));
  });
  return source!.add(target!).div(2);
}

/**
 * A domain's mean embedding and its complement, scaled to sum to 1. The sigmoid makes any network's features positive.
 * Without the complement, the scaling would hide a shift that all units share, and a network learns to put it there.
 */
function profile(side: Side): Tensor {
  const on = meanOver(side, side.features.sigmoid());
  const mean = tf.concat([on, tf.sub(1, on)]).add(1e-6);
  return mean.div(mean.sum());
}

/**
 * Transfer learning with deep autoencoders (Zhuang et al., 2015). The network is the encoder and the label layer, and
 * the term owns the decoder. It is the reconstruction error plus the symmetric KL divergence of the mean embeddings.
 */
export function tlda({ weight = 1, divergence = 100, learningRate = 0.003 }: TldaOptions = {}): Term {
  checkOption("weight", weight, "nonNegative");
  checkOption("divergence", divergence, "nonNegative");
  function init({ batch, outputs, h }: TermContext): Tensors {
    const { x } = batch.source;
    return {
      kernel: tf.zeros([outputs("source").features.shape[1]!, x.shape[1]!]),
      bias: x.mean(0).div(columnUnits(h)),
    };
  }
  return {
    name: "tlda",
    spec: { kind: "tlda", weight, divergence, learningRate },
    weight,
    loss(context) {
      const sides = standardFeatures(context);
      const [source, target] = [profile(sides.source), profile(sides.target)];
      const symmetricKl = source.sub(target).mul(source.log().sub(target.log())).sum();
      return reconstructionError(context, sides).add(symmetricKl.mul(divergence).mul(strength(context)));
    },
    own: {
      init,
      loss: (context) => reconstructionError(context, standardFeatures(context)),
      optimiser: adam({ learningRate }),
    },
  };
}
