import type { Tensor } from "@shiftwise/backend";
import { checkOption } from "@shiftwise/core";
import type { Activation } from "./activations.js";
import { type DenseLayers, denseLayers, randomKernels } from "./layers.js";
import type { Network } from "./network.js";

export interface MlpOptions {
  /** @default "relu" */
  readonly activation?: Activation;
  /**
   * Adds a linear path from the inputs to the outputs, times this gain. A prior that is too strong for the hidden layers
   * then leaves a linear model, and not a constant. @default 0, no path
   */
  readonly skip?: number;
}

/** A dense network with the given hidden widths. `mlp([])` is a linear model. */
export function mlp(hidden: readonly number[], { activation = "relu", skip = 0 }: MlpOptions = {}): Network {
  checkOption("skip", skip, "nonNegative");
  const layers = denseLayers(hidden, activation);
  const { parameters, fromProduct, head } = skip > 0 && hidden.length > 0 ? withSkip(layers, hidden[0]!, skip) : layers;
  return {
    spec: { kind: "mlp", hidden: [...hidden], activation, ...(skip > 0 && { skip }) },
    parameters,
    init: randomKernels,
    apply: (params, x, options) => fromProduct(params, x.matMul(params.kernel0!), options),
    // A linear model's features are its output.
    head: hidden.length > 0 ? head : (_, features) => features,
    denseInput: { kernel: "kernel0", apply: fromProduct },
  };
}

/**
 * The linear path's weights are extra columns of `kernel0`, so that a prior on one row of it controls all of an input's
 * effect.
 */
function withSkip({ parameters, fromProduct }: DenseLayers, width: number, gain: number): DenseLayers {
  const columns = (product: Tensor, from: number, count: number): Tensor => product.slice([0, from], [-1, count]);
  return {
    parameters(sizes) {
      const gains = Array.from({ length: width + sizes.outputs }, (_, column) => (column < width ? 1 : gain));
      return parameters(sizes).map((parameter) =>
        parameter.name === "kernel0" ? { ...parameter, shape: [sizes.inputs, gains.length], gains } : parameter,
      );
    },
    fromProduct(params, product, options) {
      const { output, features } = fromProduct(params, columns(product, 0, width), options);
      return { output: output.add(columns(product, width, -1).mul(gain)), features };
    },
  };
}
