import {
  damagedFile,
  decodeSealed,
  encodeSealed,
  type FileFormat,
  type HostTensor,
  InputError,
  isInputError,
  type Safetensors,
} from "@shiftwise/core";
import { restoreEncoder, restoreLabels } from "@shiftwise/datasets";
import { modelToSafetensors, modelFromSafetensors } from "@shiftwise/nn";
import { posteriorFromSpec } from "@shiftwise/variational";
import { z } from "zod";
import type { TableModelParts } from "./parts.js";

const FORMAT: FileFormat = { format: "shiftwise-model", version: 1, noun: "model", writer: "shiftwise fit" };

const rulesSchema = z.array(
  z.object({
    kind: z.enum(["increasing", "decreasing", "ignore", "parity", "bounds", "when"]),
    columns: z.array(z.string()),
    conditions: z
      .array(
        z.object({
          column: z.string(),
          min: z.string().optional(),
          max: z.string().optional(),
          in: z.array(z.string()).optional(),
        }),
      )
      .optional(),
    min: z.number().optional(),
    max: z.number().optional(),
    limitsLabels: z.boolean().optional(),
    accept: z.number().optional(),
    tau: z.number().optional(),
    output: z.int().nonnegative().optional(),
    strength: z.number().positive(),
    label: z.string(),
  }),
);

export function encodeModel(parts: TableModelParts): Promise<Uint8Array> {
  const { encoder, labels, model, rules, noiseScale, familiarity } = parts;
  const network = modelToSafetensors(model);
  const { prototypes, distances, reach } = familiarity;
  const tensors: Record<string, HostTensor> = {
    ...network.tensors,
    "familiarity/prototypes": { shape: [prototypes.rows, prototypes.cols], data: prototypes.data },
    "familiarity/distances": { shape: [distances.length], data: distances },
    "familiarity/reach": { shape: [], data: Float64Array.of(reach) },
  };
  const metadata = {
    ...network.metadata,
    encoder: JSON.stringify(encoder.spec),
    labels: JSON.stringify(labels.spec),
    rules: JSON.stringify(rules),
    noiseScale: JSON.stringify(noiseScale),
  };
  return encodeSealed({ tensors, metadata }, FORMAT);
}

/** Runs no code from the file: every part is rebuilt from its JSON spec. */
export async function decodeModel(bytes: Uint8Array, name: string): Promise<TableModelParts> {
  const file = await decodeSealed(bytes, FORMAT, name);
  try {
    return await restoreParts(file);
  } catch (error) {
    if (isInputError(error) || error instanceof SyntaxError) throw damagedFile(name, error.message);
    if (error instanceof z.ZodError) throw damagedFile(name, "its rules or its noise cannot be read");
    throw error;
  }
}

async function restoreParts(file: Safetensors): Promise<TableModelParts> {
  const json = (field: string): unknown => JSON.parse(file.metadata[field] ?? "null");
  const encoder = restoreEncoder(json("encoder"));
  const labels = restoreLabels(json("labels"));
  const model = await modelFromSafetensors(file, { posteriorFromSpec });
  const { likelihood, inputs } = model.architecture;
  const [prototypes, distances, reach] = ["prototypes", "distances", "reach"].map(
    (part) => file.tensors[`familiarity/${part}`],
  );
  const cols = encoder.features.length;
  const agree =
    inputs.features.length === cols &&
    likelihood.task === labels.task &&
    likelihood.width === (labels.classes.length || 1) &&
    prototypes?.shape[1] === cols &&
    [prototypes, distances, reach].every((tensor) => tensor?.data.length && tensor.data.every(Number.isFinite));
  if (!agree) throw new InputError("DAMAGED_FILE", "its parts do not fit together");
  return {
    encoder,
    labels,
    model,
    rules: rulesSchema.parse(json("rules")),
    noiseScale: z.number().positive().parse(json("noiseScale")),
    familiarity: {
      prototypes: { rows: prototypes.shape[0]!, cols, data: Float32Array.from(prototypes.data) },
      distances: Float64Array.from(distances!.data),
      reach: reach!.data[0]!,
    },
  };
}
