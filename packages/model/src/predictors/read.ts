import type { Safetensors } from "@shiftwise/core";
import { type NetworkDescription, readArchitecture } from "./description.js";
import { checkMembers } from "./draws.js";
import { readLabelValues } from "./label-values.js";
import { networkPredictor } from "./network.js";
import type { Predictor } from "./predictor.js";
import { readMembers } from "./stored/members.js";

/** The checked JSON that describes a file's network. It reads no tensors. */
export function describeNetwork(file: Safetensors): NetworkDescription {
  return readArchitecture(file).description;
}

/**
 * The predictor in a file that `modelToSafetensors` wrote. It checks every tensor that it will use, and throws
 * `DAMAGED_FILE` before it allocates anything of a stated size. The predictor keeps the file's arrays without copying.
 */
export function readPredictor(file: Safetensors): Predictor {
  const architecture = readArchitecture(file);
  const { description } = architecture;
  const stored = readMembers(file, description.members);
  const members = checkMembers(architecture, stored);
  const predictor = networkPredictor(architecture, members);
  const labelValues = readLabelValues(architecture, stored, members, predictor);
  return labelValues ? { ...predictor, labelValues } : predictor;
}
