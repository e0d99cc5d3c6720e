import { InputError, type Spec } from "@shiftwise/core";
import { convnet, type ConvnetOptions } from "./convnet.js";
import { mlp, type MlpOptions } from "./mlp.js";
import type { Network } from "./network.js";

export function networkFromSpec(spec: Spec): Network {
  if (spec.kind === "mlp" && Array.isArray(spec.hidden)) return mlp(spec.hidden as number[], spec as MlpOptions);
  if (spec.kind === "convnet" && spec.image && Array.isArray(spec.blocks) && Array.isArray(spec.hidden))
    return convnet(spec as unknown as ConvnetOptions);
  throw new InputError("BAD_SPEC", `${JSON.stringify(spec)} describes no built-in network.`);
}
