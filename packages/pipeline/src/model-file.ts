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
import { restoreDetector, restoreDistance } from "@shiftwise/uncertainty";
import { posteriorFromSpec } from "@shiftwise/variational";
import { z } from "zod";
import { calibrationSchema } from "./calibration/calibration.js";
import { seenSchema } from "./inputs/seen.js";
import { tamingSchema } from "./inputs/taming.js";
import { anyNetworkFromSpec } from "./methods/networks.js";
import type { TableModelParts } from "./parts.js";
import { withRegionFeatures } from "./rules/columns.js";

const FORMAT: FileFormat = { format: "shiftwise-model", version: 2, noun: "model", writer: "shiftwise fit" };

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
    isInput: z.boolean().optional(),
    limitsLabels: z.boolean().optional(),
    accept: z.number().optional(),
    tau: z.number().optional(),
    output: z.int().nonnegative().optional(),
    strength: z.number().positive(),
    label: z.string(),
  }),
);

export function encodeModel(parts: TableModelParts): Promise<Uint8Array> {
  const { encoder, taming, seen, labels, model, rules, calibration, familiarity, detector } = parts;
  const network = modelToSafetensors(model);
  const signals = Object.entries(detector.state).map(([name, data]): [string, HostTensor] => [
    name,
    { shape: [data.length], data },
  ]);
  const folders = {
    distance: familiarity.distance.state,
    outward: familiarity.outward.state,
    detector: Object.fromEntries(signals),
  };
  const tensors = { ...network.tensors };
  for (const [folder, contents] of Object.entries(folders))
    for (const [name, tensor] of Object.entries(contents)) tensors[`${folder}/${name}`] = tensor;
  const metadata = {
    ...network.metadata,
    encoder: JSON.stringify(encoder.spec),
    labels: JSON.stringify(labels.spec),
    rules: JSON.stringify(rules),
    taming: JSON.stringify(taming),
    seen: JSON.stringify(seen),
    calibration: JSON.stringify(calibration),
    reach: JSON.stringify(familiarity.reach),
  };
  return encodeSealed({ tensors, metadata }, FORMAT);
}

/** Runs no code from the file: every part is rebuilt from its JSON spec. */
export async function decodeModel(bytes: Uint8Array, name: string): Promise<TableModelParts> {
  const file = await decodeSealed(bytes, FORMAT, name);
  try {
    return await restoreParts(migrated(file));
  } catch (error) {
    if (isInputError(error) || error instanceof SyntaxError) throw damagedFile(name, error.message);
    if (error instanceof z.ZodError) throw damagedFile(name, "its settings cannot be read");
    throw error;
  }
}

/** Version 1 kept no ranges, blank counts or base rates. With none, a model predicts as it did then. */
function migrated({ tensors, metadata }: Safetensors): Safetensors {
  if (metadata.formatVersion !== "1") return { tensors, metadata };
  const calibration = JSON.stringify({ ...(JSON.parse(metadata.calibration ?? "null") as object), blanks: [] });
  return { tensors, metadata: { ...metadata, calibration, seen: JSON.stringify({ ranges: [], blanks: [] }) } };
}

async function restoreParts(file: Safetensors): Promise<TableModelParts> {
  const json = (field: string): unknown => JSON.parse(file.metadata[field] ?? "null");
  const encoder = restoreEncoder(json("encoder"));
  const labels = restoreLabels(json("labels"));
  const model = await modelFromSafetensors(file, { posteriorFromSpec, networkFromSpec: anyNetworkFromSpec });
  const { likelihood, inputs } = model.architecture;
  const rules = rulesSchema.parse(json("rules"));
  const taming = tamingSchema.parse(json("taming"));
  const seen = seenSchema.parse(json("seen"));
  const calibration = calibrationSchema.parse(json("calibration"));
  const agree =
    [...taming, ...seen.ranges].every(({ feature }) => encoder.features[feature]?.role === "value") &&
    [...seen.blanks, ...calibration.blanks].every(({ flag }) => encoder.features[flag]?.role === "missing") &&
    (calibration.baseRates ?? labels.classes).length === labels.classes.length &&
    inputs.features.length === withRegionFeatures(encoder.features, rules).length &&
    ["distance", "outward"].every((name) => file.tensors[`${name}/used`]?.data.length === inputs.features.length) &&
    likelihood.task === labels.task &&
    likelihood.width === (labels.classes.length || 1);
  if (!agree) throw new InputError("DAMAGED_FILE", "its parts do not fit together");
  const folder = (name: string): [string, HostTensor][] =>
    Object.entries(file.tensors).flatMap(([path, tensor]) =>
      path.startsWith(`${name}/`) ? [[path.slice(name.length + 1), tensor]] : [],
    );
  return {
    encoder,
    labels,
    model,
    rules,
    taming,
    seen,
    calibration,
    familiarity: {
      distance: restoreDistance(Object.fromEntries(folder("distance"))),
      outward: restoreDistance(Object.fromEntries(folder("outward"))),
      reach: z.number().nonnegative().parse(json("reach")),
    },
    detector: restoreDetector(Object.fromEntries(folder("detector").map(([name, { data }]) => [name, data]))),
  };
}
