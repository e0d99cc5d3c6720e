import { subkey, type Tensor, type Tensors, uniform } from "@shiftwise/backend";
import { checkOption, deriveKey, type Key, randomStream, sizeOf } from "@shiftwise/core";
import { type Activation, ACTIVATIONS, checkActivation } from "./activations.js";
import type { ApplyOptions, Network, Outputs, Parameter } from "./network.js";

/** A kernel at the scale of He et al. (2015), and its bias. An output layer has no activation. */
export function kernelAndBias(
  names: { readonly kernel: string; readonly bias: string },
  [inputs, outputs]: readonly [number, number],
  activation?: Activation,
): Parameter[] {
  const scale = Math.sqrt((activation && activation !== "tanh" ? 2 : 1) / inputs);
  return [
    { name: names.kernel, shape: [inputs, outputs], scale },
    // A bias must be able to match the sum of a layer's inputs, not just one of them.
    { name: names.bias, shape: [outputs], scale: Math.max(scale, 0.5) },
  ];
}

/** Kernels are normal at their own scale; vectors start at their centre. */
export function randomKernels(parameters: readonly Parameter[], key: Key): Record<string, Float32Array> {
  const values = parameters.map(({ name, shape, scale, centre = 0 }): [string, Float32Array] => {
    const random = randomStream(deriveKey(key, name));
    const draw = (): number => centre + (shape.length > 1 ? scale * random.normal() : 0);
    return [name, Float32Array.from({ length: sizeOf(shape) }, draw)];
  });
  return Object.fromEntries(values);
}

/** The posterior's dropout on `[n, width]`, the input of dense layer `layer`. */
export function dropUnits(units: Tensor, layer: number, { key, training, dropout }: ApplyOptions): Tensor {
  if (!dropout) return units;
  const draws = uniform(subkey(key, "dropout", layer), [training ? units.shape[0] : 1, units.shape[1]!]);
  return units.mul(
    draws
      .greater(dropout)
      .toFloat()
      .div(1 - dropout),
  );
}

export interface DenseLayers extends Pick<Network, "parameters"> {
  /** All that follows the first layer's product, `x · kernel0`. */
  readonly fromProduct: (params: Tensors, product: Tensor, options: ApplyOptions) => Outputs;
  /** The output layer alone. */
  readonly head?: Network["head"];
}

/** Hidden layers and an output layer, whose parameters are `kernel0`, `bias0`, `kernel1`, … */
export function denseLayers(hidden: readonly number[], activation: Activation): DenseLayers {
  for (const width of hidden) checkOption("A hidden layer's width", width, "count");
  checkActivation(activation);
  return {
    parameters({ inputs, outputs }) {
      const widths = [inputs, ...hidden];
      return [...hidden, outputs].flatMap((width, layer) =>
        kernelAndBias(
          { kernel: `kernel${layer}`, bias: `bias${layer}` },
          [widths[layer]!, width],
          layer < hidden.length ? activation : undefined,
        ),
      );
    },
    fromProduct(params, product, options) {
      let output = product.add(params.bias0!);
      let features = output;
      for (let layer = 1; layer <= hidden.length; layer++) {
        features = dropUnits(ACTIVATIONS[activation](output), layer, options);
        output = features.matMul(params[`kernel${layer}`]!).add(params[`bias${layer}`]!);
      }
      return { output, features };
    },
    head: (params, features) => features.matMul(params[`kernel${hidden.length}`]!).add(params[`bias${hidden.length}`]!),
  };
}
