import { InputError, type Spec } from "@shiftwise/core";
import { chain, type ChainSpec } from "./chain/chain.js";
import { convnet, type ConvnetOptions } from "./convnet.js";
import { mlp, type MlpOptions } from "./mlp.js";
import type { Network } from "./network.js";

export function networkFromSpec(spec: Spec): Network {
  if (spec.kind === "mlp" && Array.isArray(spec.hidden)) return mlp(spec.hidden as number[], spec as MlpOptions);
  if (spec.kind === "convnet" && spec.image && Array.isArray(spec.blocks) && Array.isArray(spec.hidden))
    return convnet(spec as unknown as ConvnetOptions);
  if (spec.kind === "chain" && Array.isArray(spec.input) && Array.isArray(spec.steps))
    return chain(spec as unknown as ChainSpec);
  throw new InputError("BAD_SPEC", `${JSON.stringify(spec)} describes no built-in network.`);
}
