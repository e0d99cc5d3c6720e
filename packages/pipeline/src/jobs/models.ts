import type { Safetensors } from "@shiftwise/core";
import { type Model, modelFromSafetensors, modelToSafetensors } from "@shiftwise/nn";
import { posteriorFromSpec } from "@shiftwise/variational";
import { anyNetworkFromSpec } from "../methods/networks.js";

/** A model that never left its thread need not be built and compiled again. */
const originals = new WeakMap<Safetensors, Model>();

/** A model as a job's input or result. */
export function packModel(model: Model): Safetensors {
  const packed = modelToSafetensors(model);
  originals.set(packed, model);
  return packed;
}

export const unpackModel = async (packed: Safetensors): Promise<Model> =>
  originals.get(packed) ?? modelFromSafetensors(packed, { posteriorFromSpec, networkFromSpec: anyNetworkFromSpec });
