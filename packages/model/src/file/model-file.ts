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
import { restoreEncoder, restoreLabels } from "@shiftwise/table";
import { restoreDetector, restoreDistance } from "@shiftwise/uncertainty";
import type { FamilySpec } from "../families/family.js";
import { familyNamed } from "../families/registry.js";
import { inSeenDomain } from "../prediction/by-domain.js";
import { openFit } from "../prediction/fitted.js";
import type { ModelParts } from "../prediction/parts.js";
import { withRegionFeatures } from "../rules/rows.js";
import { fromFolder, intoFolder, predictorFolder } from "./folders.js";
import { migrated } from "./migrate.js";
import { SCHEMAS } from "./schemas.js";

const FORMAT: FileFormat = { format: "shiftwise-model", version: 2, noun: "model", writer: "shiftwise fit" };

const mapValues = <From, To>(record: Readonly<Record<string, From>>, map: (value: From) => To): Record<string, To> =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, map(value)]));

export function encodeModel(parts: ModelParts): Promise<Uint8Array> {
  const { encoder, transforms, stats, labels, fitted, rules, calibration, familiarity, detector, roles, domains } =
    parts;
  const { family, members } = fitted.stored;
  const tensors = {
    ...intoFolder("distance", familiarity.distance.state),
    ...intoFolder("outward", familiarity.outward.state),
    ...intoFolder(
      "detector",
      mapValues(detector.state, (data): HostTensor => ({ shape: [data.length], data })),
    ),
  };
  const blend = members.map(({ kind, weight, link, unread }) => ({ kind, weight, link, unread }));
  const settings = {
    family,
    blend,
    rules,
    transforms,
    // In the order of their schemas, so that a file that is opened and saved again has the same bytes.
    stats: SCHEMAS.stats.parse(stats),
    calibration: SCHEMAS.calibration.parse(calibration),
    reach: familiarity.reach,
    ...(roles && { roles }),
    ...(domains && { domains: { ...domains, contents: undefined } }),
  };
  const metadata = mapValues({ encoder: encoder.spec, labels: labels.spec, ...settings }, (value: unknown) =>
    JSON.stringify(value),
  );
  if (familiarity.countsEveryClip) metadata.countsEveryClip = "true";
  function add(folder: string, contents: Safetensors): void {
    Object.assign(tensors, intoFolder(folder, contents.tensors));
    Object.assign(metadata, intoFolder(folder, contents.metadata));
  }
  members.forEach(({ contents }, place) => add(predictorFolder(place), contents));
  if (domains) add("domains", domains.contents);
  if (parts.memory) add("memory", parts.memory);
  return encodeSealed({ tensors, metadata }, FORMAT);
}

/** Runs no code from the file: every part is rebuilt from its JSON spec. */
export async function decodeModel(bytes: Uint8Array, name: string): Promise<ModelParts> {
  const file = await decodeSealed(bytes, FORMAT, name);
  try {
    const parts = restoreParts(migrated(file));
    if (fitTogether(parts)) return parts;
    throw new InputError("DAMAGED_FILE", "its parts do not fit together");
  } catch (error) {
    const isWorded = isInputError(error) || error instanceof SyntaxError;
    throw damagedFile(name, isWorded ? error.message : "its settings cannot be read");
  }
}

function restoreParts({ tensors, metadata }: Safetensors): ModelParts {
  const json = (field: string): unknown => JSON.parse(metadata[field] ?? "null");
  const members = SCHEMAS.blend.parse(json("blend"));
  const domains = SCHEMAS.domains.parse(json("domains"));
  const contentsOf = (folder: string): Safetensors => ({
    tensors: fromFolder(folder, tensors),
    metadata: fromFolder(folder, metadata),
  });
  return {
    encoder: restoreEncoder(json("encoder")),
    labels: restoreLabels(json("labels")),
    fitted: openFit({
      family: SCHEMAS.family.parse(json("family")) as FamilySpec,
      members: members.map((member, place) => ({ ...member, contents: contentsOf(predictorFolder(place)) })),
    }),
    rules: SCHEMAS.rules.parse(json("rules")),
    transforms: SCHEMAS.transforms.parse(json("transforms")),
    stats: SCHEMAS.stats.parse(json("stats")),
    roles: SCHEMAS.roles.parse(json("roles")) ?? undefined,
    domains: domains ? { ...domains, contents: contentsOf("domains") } : undefined,
    memory: contentsOf("memory"),
    calibration: SCHEMAS.calibration.parse(json("calibration")),
    familiarity: {
      distance: restoreDistance(fromFolder("distance", tensors)),
      outward: restoreDistance(fromFolder("outward", tensors)),
      reach: SCHEMAS.reach.parse(json("reach")),
      ...(json("countsEveryClip") === true && { countsEveryClip: true }),
    },
    detector: restoreDetector(mapValues(fromFolder("detector", tensors), ({ data }) => data)),
  };
}

function fitTogether(parts: ModelParts): boolean {
  const { encoder, labels, fitted, rules, transforms, stats, calibration, familiarity } = parts;
  const cols = withRegionFeatures(encoder.features, rules).length;
  const agree =
    [transforms, stats.ranges, stats.time ?? []]
      .flat()
      .every(({ feature }) => encoder.features[feature]?.role === "value") &&
    [...stats.blanks, ...calibration.blanks].every(({ flag }) => encoder.features[flag]?.role === "missing") &&
    [calibration.baseRates, calibration.classThresholds].every((own) => !own || own.length === labels.classes.length) &&
    [familiarity.distance, familiarity.outward].every(({ state }) => state.used!.data.length === cols) &&
    rules.every(({ output = 0 }) => output < fitted.width) &&
    familyNamed(fitted.stored.family.name).task === labels.task &&
    fitted.width === (labels.classes.length || 1);
  if (!agree) return false;
  // One prediction shows whether the predictors fit the rest, whatever their kind.
  const tried = parts.domains ? inSeenDomain(parts, 0) : parts;
  const { width, means, sds } = tried.fitted.sample({ rows: 1, cols, data: new Float32Array(cols) });
  return width === fitted.width && means.every(Number.isFinite) && (sds?.every(Number.isFinite) ?? true);
}
