import type { Feature, Key, Safetensors, Spec } from "@shiftwise/core";
import type { Network, Sizes } from "./networks/network.js";
import { networkFromSpec } from "./networks/registry.js";
import type { Posterior } from "./posteriors/posterior.js";
import { posteriorFromSpec } from "./posteriors/registry.js";
import { damaged, isObject, listOf, lookUp, numberIn, numbersIn, specOf } from "./stored/fields.js";

export type GaussianSpec = {
  readonly kind: "gaussian";
  /** Learned, as one value or for each row; or known, in the label's units. */
  readonly noise: "constant" | "by-row" | number;
  /** The network predicts `(label − centre) / scale`, for each label column. */
  readonly centre: readonly number[];
  readonly scale: readonly number[];
};

export type CategoricalSpec = {
  readonly kind: "categorical";
  readonly classes: number;
};

export type LikelihoodSpec = GaussianSpec | CategoricalSpec;

/** The JSON under the metadata key `model`. */
export interface NetworkDescription {
  readonly network: Spec;
  readonly likelihood: LikelihoodSpec;
  readonly posterior: Spec;
  /** For each column of `x`: where it came from, and its standard deviation on the source rows. */
  readonly inputs: { readonly features: readonly Feature[]; readonly scales: readonly number[] };
  /** The names of the parameters that the posterior covers. */
  readonly bayesian: readonly string[];
  readonly members: number;
  /** Decides which networks are drawn. */
  readonly key: Key;
}

/** A checked description, with the parts that it names. */
export interface Architecture extends Sizes {
  readonly description: NetworkDescription;
  /** The number of classes or of label columns. With noise by row, `outputs` is twice this. */
  readonly width: number;
  readonly network: Network;
  readonly posterior: Posterior;
}

const ROLES: readonly unknown[] = ["value", "category", "missing", "effect"];

/** Each checks a spec, and gives its width. */
const LIKELIHOODS: Readonly<Record<string, (spec: Spec) => number>> = {
  gaussian({ noise, centre, scale }) {
    if (noise !== "constant" && noise !== "by-row") numberIn("positive", "noise", noise);
    const { length } = numbersIn("finite", "centre", centre);
    const fits = length > 0 && numbersIn("positive", "scale", scale).length === length;
    return fits ? length : damaged("it needs one centre and one scale for each label");
  },
  categorical(spec) {
    const classes = numberIn("count", "classes", spec.classes);
    if (classes < 2) damaged("it has only one class");
    return classes;
  },
};

function parse(text = ""): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function countInputs(inputs: unknown): number {
  if (!isObject(inputs)) damaged("it has no inputs");
  const features = listOf("features", inputs.features);
  const isFeature = (feature: unknown): boolean =>
    isObject(feature) &&
    typeof feature.column === "string" &&
    ROLES.includes(feature.role) &&
    (feature.category === undefined || typeof feature.category === "string");
  const { length } = numbersIn("finite", "scales", inputs.scales);
  if (length === 0 || length !== features.length || !features.every(isFeature)) damaged("its inputs cannot be read");
  return length;
}

/** Checks the description alone. Its sizes are still to be checked against the tensors. */
export function readArchitecture({ metadata }: Safetensors): Architecture {
  const json = parse(metadata.model);
  if (!isObject(json)) damaged("its description is not a JSON object");
  numberIn("count", "members", json.members);
  if (numbersIn("integer", "key", json.key).length !== 2) damaged("its key is not two numbers");
  if (listOf("bayesian", json.bayesian).some((name) => typeof name !== "string")) damaged("a parameter has no name");
  const likelihood = specOf("likelihood", json.likelihood);
  const width = lookUp(LIKELIHOODS, "likelihood", likelihood.kind)(likelihood);
  const isByRow = likelihood.kind === "gaussian" && likelihood.noise === "by-row";
  const sizes = { inputs: countInputs(json.inputs), outputs: isByRow ? 2 * width : width };
  return {
    ...sizes,
    description: json as unknown as NetworkDescription,
    width,
    network: networkFromSpec(specOf("network", json.network), sizes),
    posterior: posteriorFromSpec(specOf("posterior", json.posterior)),
  };
}
