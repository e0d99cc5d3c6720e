import { InputError, type Spec } from "@shiftwise/core";
import type { Activation } from "./activations.js";
import { convnet, type ConvnetOptions } from "./convnet.js";
import { denseLayers, randomKernels } from "./layers.js";
import type { Network } from "./network.js";

export interface MlpOptions {
  /** @default "relu" */
  readonly activation?: Activation;
}

/** A dense network with the given hidden widths. `mlp([])` is a linear model. */
export function mlp(hidden: readonly number[], { activation = "relu" }: MlpOptions = {}): Network {
  const { parameters, fromProduct } = denseLayers(hidden, activation);
  return {
    spec: { kind: "mlp", hidden: [...hidden], activation },
    parameters,
    init: randomKernels,
    apply: (params, x, options) => fromProduct(params, x.matMul(params.kernel0!), options),
    denseInput: { kernel: "kernel0", apply: fromProduct },
  };
}

export function networkFromSpec(spec: Spec): Network {
  if (spec.kind === "mlp" && Array.isArray(spec.hidden))
    return mlp(spec.hidden as number[], { activation: spec.activation as Activation });
  if (spec.kind === "convnet" && spec.image && Array.isArray(spec.blocks) && Array.isArray(spec.hidden))
    return convnet(spec as unknown as ConvnetOptions);
  throw new InputError("BAD_SPEC", `${JSON.stringify(spec)} describes no built-in network.`);
}
