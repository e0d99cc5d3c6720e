import type { HostTensor, Json, Safetensors, Spec } from "@shiftwise/core";
import { intoFolder, predictorFolder } from "./folders.js";

interface Version1 {
  readonly network: Spec;
  readonly likelihood: { kind: string; classes: number; centre: number[]; scale: number[] };
}

const BLEND_TENSOR = /^member\d+\/fixed\/blend\//;

/** The file in today's format. One that is not what its version says throws a `TypeError` or a `SyntaxError`. */
export const migrated = (file: Safetensors): Safetensors =>
  file.metadata.formatVersion === "1" ? fromVersion1(file) : file;

/**
 * Version 1 held one network, with any linear member inside it. It kept no ranges, counts of blanks or base rates, and
 * with none a model predicts as it did then.
 */
function fromVersion1({ tensors, metadata }: Safetensors): Safetensors {
  const { model, taming, calibration, ...same } = metadata;
  const described = JSON.parse(model!) as Version1;
  const { kind, classes, centre, scale } = described.likelihood;
  const family =
    kind === "gaussian" ? { name: "normal", centre: centre[0], scale: scale[0] } : { name: "categorical", classes };
  const width = family.classes ?? 1;

  const isBlended = described.network.kind === "blended";
  const network = { ...described, network: isBlended ? described.network.inner : described.network };
  const line = (name: string): HostTensor => firstColumns(tensors[`member0/fixed/blend/${name}`]!, width);
  const members = isBlended
    ? [
        { kind: "network", weight: line("gain").data[0] },
        { kind: "linear", weight: 1 },
      ]
    : [{ kind: "network", weight: 1 }];

  const transforms = (JSON.parse(taming!) as Record<string, Json>[]).map(({ bend, ...rest }) => ({
    ...rest,
    asinh: bend,
  }));
  const entries = Object.entries(tensors).filter(([path]) => !BLEND_TENSOR.test(path));
  const isOfNetwork = ([path]: [string, HostTensor]): boolean => path.startsWith("member");
  return {
    tensors: {
      ...Object.fromEntries(entries.filter((entry) => !isOfNetwork(entry))),
      ...intoFolder(predictorFolder(0), Object.fromEntries(entries.filter(isOfNetwork))),
      ...(isBlended && intoFolder(predictorFolder(1), { kernel: line("kernel"), bias: line("bias") })),
    },
    metadata: {
      ...same,
      ...intoFolder(predictorFolder(0), { model: JSON.stringify(network) }),
      family: JSON.stringify(family),
      blend: JSON.stringify(members),
      transforms: JSON.stringify(transforms),
      countsEveryClip: "true",
      stats: JSON.stringify({ ranges: [], blanks: [] }),
      calibration: JSON.stringify({ ...(JSON.parse(calibration!) as object), blanks: [] }),
    },
  };
}

/** The outputs after these gave the noise, which was not blended. */
function firstColumns({ shape, data }: HostTensor, width: number): HostTensor {
  const outputs = shape.at(-1)!;
  return { shape: [...shape.slice(0, -1), width], data: data.filter((_, at) => at % outputs < width) };
}
