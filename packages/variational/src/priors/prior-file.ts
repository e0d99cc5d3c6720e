import { damagedFile, decodeSealed, encodeSealed, type FileFormat, InputError, type Warning } from "@shiftwise/core";
import { modelFromSafetensors, modelToSafetensors } from "@shiftwise/nn";
import { meanField } from "../posteriors/guides.js";
import { type FittedPrior, functionsOf, priorModel } from "./fitted-prior.js";
import { learnedPrior } from "./priors.js";

const PRIOR_FILE: FileFormat = { format: "shiftwise-prior", version: 1, noun: "prior", writer: "savePrior" };

type Health = Pick<FittedPrior, "spread" | "warnings">;

/** The bytes of one safetensors file, with the prior's architecture and its warnings. */
export async function savePrior(prior: FittedPrior): Promise<Uint8Array> {
  const { tensors, metadata } = modelToSafetensors(priorModel(prior));
  const health: Health = { spread: prior.spread, warnings: prior.warnings };
  return encodeSealed({ tensors, metadata: { ...metadata, health: JSON.stringify(health) } }, PRIOR_FILE);
}

/** Runs no code from the file: the network and the likelihood are rebuilt from their specs. `name` is for errors. */
export async function loadPrior(bytes: Uint8Array, name = "The file"): Promise<FittedPrior> {
  if (!(bytes instanceof Uint8Array))
    throw new InputError("BAD_OPTION", "loadPrior needs the file's bytes. Read the file, and give a Uint8Array.");
  const file = await decodeSealed(bytes, PRIOR_FILE, name);
  try {
    if (!Object.values(file.tensors).every(({ data }) => data instanceof Float32Array))
      throw new Error("its tensors are not all float32");
    const functions = functionsOf(await modelFromSafetensors(file, { posteriorFromSpec: () => meanField() }));
    const { layout, inputs } = functions.architecture;
    const prior = learnedPrior(layout, functions.gaussian, inputs.features);
    return { ...prior, ...functions, ...parseHealth(file.metadata.health) };
  } catch (cause) {
    throw damagedFile(name, (cause as Error).message, { cause });
  }
}

function parseHealth(text = "{}"): Health {
  const { spread, warnings } = JSON.parse(text) as Partial<Health>;
  const isWarning = (each?: Warning): boolean => typeof each?.code === "string" && typeof each.message === "string";
  const hasSpread = spread === undefined || (typeof spread === "number" && spread >= 0);
  if (hasSpread && Array.isArray(warnings) && warnings.every(isWarning)) return { spread, warnings };
  throw new Error("its spread or its warnings cannot be read");
}
