import type { Safetensors } from "@shiftwise/core";
import { blend } from "./blend.js";
import { type Architecture, type NetworkDescription, readArchitecture } from "./description.js";
import { checkMembers } from "./draws.js";
import { readLabelValues } from "./label-values.js";
import { linear } from "./linear.js";
import { networkPredictor } from "./network.js";
import type { Predictor } from "./predictor.js";
import { damaged } from "./stored/fields.js";
import { readMembers, type StoredMember, valuesOf } from "./stored/members.js";

export type { CategoricalSpec, GaussianSpec, LikelihoodSpec, NetworkDescription } from "./description.js";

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
  const network = networkPredictor(architecture, members);
  const predictor = description.network.kind === "blended" ? readBlend(architecture, stored, network) : network;
  const labelValues = readLabelValues(architecture, stored, members, predictor);
  return labelValues ? { ...predictor, labelValues } : predictor;
}

/**
 * A "blended" network is `gain × network + x · kernel + bias`. The file has these for each member and output, but a fit
 * writes one gain and one line for all members, and leaves alone the outputs that give the noise.
 */
function readBlend(architecture: Architecture, stored: readonly StoredMember[], network: Predictor): Predictor {
  const { inputs, outputs, width } = architecture;
  const isLocation = (at: number): boolean => at % outputs < width;
  function read(name: string, shape: readonly number[], onNoise: number): Float32Array {
    const copies = stored.map(({ fixed }) => valuesOf(fixed, `blend/${name}`, shape));
    const first = copies[0]!;
    if (copies.some((copy) => copy.some((value, at) => value !== (isLocation(at) ? first[at] : onNoise))))
      damaged("its members are not blended alike");
    return first.filter((_, at) => isLocation(at));
  }
  const gains = read("gain", [outputs], 1);
  if (gains.some((gain) => gain !== gains[0])) damaged("its outputs are not blended alike");
  const kernel = { rows: inputs, cols: width, data: read("kernel", [inputs, outputs], 0) };
  // As in training, a blended network keeps its stored domain.
  return blend([
    { predictor: { ...network, condition: undefined }, weight: gains[0]! },
    { predictor: linear(kernel, read("bias", [outputs], 0)), weight: 1 },
  ]);
}
