import { useBackend } from "@shiftwise/backend";
import { InputError, type HostTensor, type Key, type Safetensors, type Spec } from "@shiftwise/core";
import type { Inputs } from "../hypothesis.js";
import { likelihoodFromSpec } from "../likelihoods/from-spec.js";
import { networkFromSpec as ownNetworkFromSpec } from "../networks/from-spec.js";
import type { Network } from "../networks/network.js";
import type { Posterior, Snapshot } from "../posterior.js";
import { type Arrays, nest, within } from "../records.js";
import { weightCount } from "../weights.js";
import { createModel, type Model, type ModelParts } from "./model.js";

const FOLDERS = ["posterior", "fixed", "terms"] as const;

/** The JSON under the metadata key `model`. */
interface Description {
  readonly network: Spec;
  readonly likelihood: Spec;
  readonly posterior: Spec;
  readonly inputs: Inputs;
  /** The names of the parameters that the posterior covers. */
  readonly bayesian: readonly string[];
  readonly members: number;
  readonly key: Key;
}

/** A model of built-in parts, as the contents of a safetensors file. Tensors are named `memberN/FOLDER/NAME`. */
export function modelToSafetensors({ architecture, posterior, members, key }: ModelParts): Safetensors {
  function specOf(name: string, { spec }: { spec?: Spec }): Spec {
    if (spec) return spec;
    throw new InputError("NO_SPEC", `The model's ${name} has no spec to save. Use a built-in ${name}.`);
  }
  const description: Description = {
    network: specOf("network", architecture.network),
    likelihood: specOf("likelihood", architecture.likelihood),
    posterior: specOf("posterior", posterior),
    inputs: architecture.inputs,
    bayesian: architecture.layout.map(({ name }) => name),
    members: members.length,
    key,
  };
  const tensors = members.flatMap((member, at) =>
    FOLDERS.flatMap((folder) => Object.entries(nest(`member${at}/${folder}`, member[folder]))),
  );
  return { tensors: Object.fromEntries(tensors), metadata: { model: JSON.stringify(description) } };
}

/** What rebuilds the parts from packages that this one cannot import. */
export interface Builders {
  /** From `@shiftwise/variational`. */
  readonly posteriorFromSpec: (spec: Spec) => Posterior;
  /** From `@shiftwise/transfer`, for its networks. @default this package's */
  readonly networkFromSpec?: (spec: Spec) => Network;
}

export async function modelFromSafetensors(
  { tensors, metadata }: Safetensors,
  { posteriorFromSpec, networkFromSpec = ownNetworkFromSpec }: Builders,
): Promise<Model> {
  await useBackend();
  try {
    const described = JSON.parse(metadata.model!) as Description;
    const { inputs, key } = described;
    const network = networkFromSpec(described.network);
    const likelihood = likelihoodFromSpec(described.likelihood);
    const layout = network
      .parameters({ inputs: inputs.features.length, outputs: likelihood.outputs })
      .filter(({ name }) => described.bayesian.includes(name));
    const stored = Object.values(tensors);
    if (described.members > stored.length || !stored.some(({ data }) => data.length === weightCount(layout)))
      throw new Error("the tensors are not of the stated sizes");
    const members = readMembers(tensors, described.members);
    const posterior = posteriorFromSpec(described.posterior);
    const model = createModel({ architecture: { network, likelihood, inputs, layout }, posterior, members, key });
    // One prediction shows whether all the parts fit, whatever their kind.
    const { means, sds } = await model.sample([new Array<number>(inputs.features.length).fill(0)]);
    if (![...means, ...sds].every(({ data }) => data.every(Number.isFinite))) throw new Error("it predicts no number");
    return model;
  } catch (cause) {
    throw new InputError("DAMAGED_FILE", `The saved model cannot be rebuilt: ${(cause as Error).message}`, { cause });
  }
}

/** In one pass, so that a file with very many members costs no more than its size. */
function readMembers(tensors: Arrays, count: number): Snapshot[] {
  const owned = new Map<string, [string, HostTensor][]>();
  for (const [path, tensor] of Object.entries(tensors)) {
    const [owner] = path.split("/", 1) as [string];
    (owned.get(owner) ?? owned.set(owner, []).get(owner)!).push([path, tensor]);
  }
  if (!Number.isInteger(count) || count < 1) throw new Error("it has no members");
  return Array.from({ length: count }, (_, at): Snapshot => {
    const own = Object.fromEntries(owned.get(`member${at}`) ?? []);
    if (Object.values(own).some(({ data }) => data.includes(NaN))) throw new Error("some weights are not numbers");
    const [posterior, fixed, terms] = FOLDERS.map((folder) => within(`member${at}/${folder}`, own));
    return { posterior: posterior!, fixed: fixed!, terms: terms! };
  });
}
