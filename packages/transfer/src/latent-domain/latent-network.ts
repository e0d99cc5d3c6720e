import { normal, subkey, type Tensor, type Tensors, tf } from "@shiftwise/backend";
import { checkOption, type Spec } from "@shiftwise/core";
import { type ApplyOptions, type Network, type Outputs, randomKernels, type Stream } from "@shiftwise/nn";
import { frozenParameters, observer } from "./observe.js";
import type { Settings } from "./options.js";
import { type Belief, setEncoder } from "./set-encoder.js";

/** A network of `x` and z, whose first step is `x · kernel0`. */
export interface Predictor extends Pick<Network, "parameters" | "head"> {
  /** `z` is `[n, dimensions]`, or one row that serves all. */
  fromProduct(params: Tensors, product: Tensor, z: Tensor, options: ApplyOptions): Outputs;
}

/** KL warm-up: the share of training over which the KL's weight rises from 0, which prevents posterior collapse. */
const WARM_UP = 0.3;

/** Joins a predictor to the set encoder that gives it z. `maskOf` marks the rows from which z is inferred. */
export function latentNetwork(
  spec: Spec & Settings,
  predictor: Predictor,
  maskOf = (stream: Stream): Tensor => stream.sets!.mask,
): Network {
  const encoder = setEncoder(spec);
  const draw = ({ mean, scale }: Belief, { key }: ApplyOptions): Tensor =>
    mean.add(scale.mul(normal(subkey(key, "z"), mean.shape)));
  function withFixedDomain(params: Tensors, product: Tensor, options: ApplyOptions): Outputs {
    const z = draw({ mean: params["domain/mean"]!, scale: params["domain/scale"]! }, options);
    return predictor.fromProduct(params, product, z, options);
  }

  return {
    spec,
    parameters: (sizes) => [
      ...frozenParameters(spec.dimensions),
      ...encoder.parameters(sizes.inputs),
      ...predictor.parameters(sizes),
    ],
    init: randomKernels,
    head: predictor.head,
    byDomain: { domains: spec.domainsPerBatch, rows: spec.rowsPerDomain, observe: observer(encoder, maskOf) },
    denseInput: { kernel: "kernel0", apply: withFixedDomain },
    apply(params, x, options) {
      const { mask, domains } = options.context ?? {};
      const product = x.matMul(params.kernel0!);
      if (mask) {
        const belief = encoder.encode(params, x, mask);
        const z = draw(belief, options).expandDims(1).tile([1, mask.shape[1]!, 1]).reshape([-1, spec.dimensions]);
        return { ...predictor.fromProduct(params, product, z, options), domainKl: klToPrior(belief) };
      }
      if (!domains) return withFixedDomain(params, product, options);
      // Rows in any order, as a posterior's `finish` passes them: each gets the mean z of its domain's rows among them.
      const together = domains.expandDims(1).equal(domains.expandDims(0)).toFloat();
      const pooled = together.matMul(encoder.embed(params, x)).div(together.sum(1, true));
      return predictor.fromProduct(params, product, encoder.infer(params, pooled).mean, options);
    },
  };
}

/** `[domains]`: KL(q ‖ N(0, I)). */
function klToPrior({ mean, scale }: Belief): Tensor {
  return mean.square().add(scale.square()).sub(1).mul(0.5).sub(scale.log()).sum(1);
}

export const checkKlWeight = (klWeight = 1): number => checkOption("klWeight", klWeight, "nonNegative");

/** A stream's part of Σ domains KL / N, after the warm-up. */
export function klCost({ domainKl }: Outputs, { sets }: Stream, progress: Tensor): Tensor {
  return domainKl!
    .mul(sets!.shares)
    .sum()
    .mul(tf.minimum(progress.div(WARM_UP), 1));
}
