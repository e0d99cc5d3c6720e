// Between a network that can train, which needs TensorFlow.js, and the plain data that jobs return and files hold.
import type { Spec } from "@shiftwise/core";
import { describeNetwork, familyNamed, type Link, type StoredFit } from "@shiftwise/model/parts";
import {
  createModel,
  type GaussianOptions,
  type Model,
  modelFromSafetensors,
  modelToSafetensors,
  type Network,
  networkFromSpec,
} from "@shiftwise/nn";
import { labelledNetworkFromSpec } from "@shiftwise/transfer/adapt";
import { latentNetworkFromSpec } from "@shiftwise/transfer/latent-domain";
import { posteriorFromSpec } from "@shiftwise/variational";
import { amountLikelihood } from "../tasks/amount-likelihood.js";
import type { Noise } from "../tasks/task.js";
import { constrainedFromSpec } from "./constrained.js";
import { familySpecOf } from "./family-spec.js";
import type { Settings, Setup } from "./learner.js";
import { type PosteriorName, POSTERIORS } from "./posteriors.js";
import { widenedFromSpec } from "./widened.js";

/** The network of any method. */
const anyNetworkFromSpec = (spec: Spec): Network =>
  constrainedFromSpec(spec, anyNetworkFromSpec) ??
  widenedFromSpec(spec, anyNetworkFromSpec) ??
  labelledNetworkFromSpec(spec, anyNetworkFromSpec) ??
  latentNetworkFromSpec(spec) ??
  networkFromSpec(spec);

export function storeNetwork(model: Model, setup: Pick<Setup, "task" | "family">): StoredFit {
  const { likelihood } = model.architecture;
  const link = likelihood.spec!.link as Link | undefined;
  return {
    family: familySpecOf(setup, likelihood),
    members: [{ kind: "network", weight: 1, contents: modelToSafetensors(model), ...(link && { link }) }],
  };
}

/** The network that leads a blend, which is a whole model by itself. */
export const leadOf = ({ family, members: [first] }: StoredFit): StoredFit => ({
  family,
  members: [{ ...first!, weight: 1 }],
});

/** The leading network. A likelihood's spec does not hold its family, so that is put back here. */
export async function restoreNetwork({ family, members: [first] }: StoredFit): Promise<Model> {
  const model = await modelFromSafetensors(first!.contents, { posteriorFromSpec, networkFromSpec: anyNetworkFromSpec });
  if (!familyNamed(family.name).shape) return model;
  const spec = model.architecture.likelihood.spec as GaussianOptions;
  const likelihood = amountLikelihood({ family, link: first!.link }, spec).bind();
  return createModel({ ...model, architecture: { ...model.architecture, likelihood } });
}

/** One ensemble, from fits of one member each. */
export function joinMembers(fits: readonly StoredFit[]): StoredFit {
  const [first] = fits[0]!.members;
  const tensors = fits.flatMap(({ members }, at) =>
    Object.entries(members[0]!.contents.tensors).map(
      ([path, tensor]) => [path.replace(/^member0\//, `member${at}/`), tensor] as const,
    ),
  );
  const model = JSON.stringify({ ...describeNetwork(first!.contents), members: fits.length });
  return {
    ...fits[0]!,
    members: [{ ...first!, contents: { tensors: Object.fromEntries(tensors), metadata: { model } } }],
  };
}

const hiddenIn = ({ hidden, inner, network }: Spec): number[] =>
  (hidden as number[] | undefined) ?? hiddenIn((inner ?? network) as Spec);

/** What a network was trained with, which a method or an earlier model may have set in the plan's place. */
export function settingsOf({ members: [first] }: StoredFit): Settings & { posterior: PosteriorName } {
  const { network, likelihood, posterior } = describeNetwork(first!.contents);
  const name = posterior.kind as PosteriorName;
  // A posterior may scale the weight that it is given.
  const scale = POSTERIORS[name]({ klWeight: 1, steps: 1 }).posterior.spec!.klWeight as number;
  return {
    posterior: name,
    hidden: hiddenIn(network),
    klWeight: Number(((posterior.klWeight as number) / scale).toPrecision(6)),
    noise: (likelihood as { noise?: Noise }).noise ?? "constant",
  };
}
