import {
  decodeSafetensors,
  encodeSafetensors,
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

const FORMAT = "shiftwise-model";
const FORMAT_VERSION = 1;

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

/** SHA-256 of the file as it would be without its checksum. A flipped bit in a weight would otherwise go unseen. */
async function checksumOf({ tensors, metadata: { checksum, ...metadata } }: Safetensors): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", encodeSafetensors({ tensors, metadata }) as BufferSource);
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function encodeModel(parts: TableModelParts): Promise<Uint8Array> {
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
    format: FORMAT,
    formatVersion: String(FORMAT_VERSION),
    encoder: JSON.stringify(encoder.spec),
    labels: JSON.stringify(labels.spec),
    rules: JSON.stringify(rules),
    noiseScale: JSON.stringify(noiseScale),
  };
  return encodeSafetensors({ tensors, metadata: { ...metadata, checksum: await checksumOf({ tensors, metadata }) } });
}

/** Runs no code from the file: every part is rebuilt from its JSON spec. */
export async function decodeModel(bytes: Uint8Array, name: string): Promise<TableModelParts> {
  const file = decodeSafetensors(bytes, name);
  const { format, formatVersion, checksum } = file.metadata;
  const damaged = (why: string): InputError =>
    new InputError(
      "DAMAGED_FILE",
      `${name} is damaged: ${why.replace(/\.$/, "")}. Copy it again, or fit the model again.`,
    );
  if (format !== FORMAT)
    throw new InputError("NOT_A_MODEL", `${name} is not a Shiftwise model. Give a file that "shiftwise fit" wrote.`);
  if (Number(formatVersion) > FORMAT_VERSION)
    throw new InputError(
      "NEWER_FORMAT",
      `${name} has format version ${formatVersion}, and this release reads up to ${FORMAT_VERSION}. Upgrade Shiftwise.`,
    );
  if (checksum !== (await checksumOf(file))) throw damaged("its contents do not match its checksum");
  try {
    return await restoreParts(file);
  } catch (error) {
    if (isInputError(error) || error instanceof SyntaxError) throw damaged(error.message);
    if (error instanceof z.ZodError) throw damaged("its rules or its noise cannot be read");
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
