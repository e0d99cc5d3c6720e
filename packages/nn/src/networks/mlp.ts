import { subkey, type Tensor, type Tensors, uniform } from "@shiftwise/backend";
import { checkOption, deriveKey, InputError, type Key, randomStream, sizeOf, type Spec } from "@shiftwise/core";
import { type Activation, ACTIVATIONS } from "./activations.js";
import type { ApplyOptions, Network, Outputs, Parameter } from "./network.js";

export interface MlpOptions {
  /** @default "relu" */
  readonly activation?: Activation;
}

/** A dense network with the given hidden widths. `mlp([])` is a linear model. */
export function mlp(hidden: readonly number[], { activation = "relu" }: MlpOptions = {}): Network {
  for (const width of hidden) checkOption("A hidden layer's width", width, "count");
  if (!Object.hasOwn(ACTIVATIONS, activation))
    throw new InputError(
      "BAD_OPTION",
      `There is no activation "${activation}". Choose from ${Object.keys(ACTIVATIONS).join(", ")}.`,
    );

  function fromProduct(params: Tensors, product: Tensor, options: ApplyOptions): Outputs {
    let output = product.add(params.bias0!);
    let features = output;
    for (let layer = 1; layer <= hidden.length; layer++) {
      features = dropUnits(ACTIVATIONS[activation](output), layer, options);
      output = features.matMul(params[`kernel${layer}`]!).add(params[`bias${layer}`]!);
    }
    return { output, features };
  }

  return {
    spec: { kind: "mlp", hidden: [...hidden], activation },
    parameters({ inputs, outputs }) {
      const widths = [inputs, ...hidden];
      return [...hidden, outputs].flatMap((width, layer): Parameter[] => {
        const gain = layer < hidden.length && activation !== "tanh" ? 2 : 1;
        const scale = Math.sqrt(gain / widths[layer]!);
        return [
          { name: `kernel${layer}`, shape: [widths[layer]!, width], scale },
          // A bias must be able to match the sum of a layer's inputs, not just one of them.
          { name: `bias${layer}`, shape: [width], scale: Math.max(scale, 0.5) },
        ];
      });
    },
    init: randomKernels,
    apply: (params, x, options) => fromProduct(params, x.matMul(params.kernel0!), options),
    denseInput: { kernel: "kernel0", apply: fromProduct },
  };
}

export function networkFromSpec(spec: Spec): Network {
  if (spec.kind === "mlp" && Array.isArray(spec.hidden))
    return mlp(spec.hidden as number[], { activation: spec.activation as Activation });
  throw new InputError("BAD_SPEC", `${JSON.stringify(spec)} describes no built-in network.`);
}

/** Kernels are normal at their own scale; vectors start at their centre. */
function randomKernels(parameters: readonly Parameter[], key: Key): Record<string, Float32Array> {
  const values = parameters.map(({ name, shape, scale, centre = 0 }): [string, Float32Array] => {
    const random = randomStream(deriveKey(key, name));
    const draw = (): number => centre + (shape.length > 1 ? scale * random.normal() : 0);
    return [name, Float32Array.from({ length: sizeOf(shape) }, draw)];
  });
  return Object.fromEntries(values);
}

function dropUnits(units: Tensor, layer: number, { key, training, dropout }: ApplyOptions): Tensor {
  if (!dropout) return units;
  const draws = uniform(subkey(key, "dropout", layer), [training ? units.shape[0] : 1, units.shape[1]!]);
  return units.mul(
    draws
      .greater(dropout)
      .toFloat()
      .div(1 - dropout),
  );
}
