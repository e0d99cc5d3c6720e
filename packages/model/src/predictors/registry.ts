import type { Safetensors } from "@shiftwise/core";
import { blend } from "./blend.js";
import { readConstant } from "./constant.js";
import { readLinear } from "./linear.js";
import { type Link, linked } from "./link.js";
import type { Predictor } from "./predictor.js";
import { readPredictor } from "./read.js";
import { lookUp } from "./stored/fields.js";
import { readTrees } from "./trees.js";

/** Each checks its tensors, and throws `DAMAGED_FILE` if they do not fit. */
const PREDICTORS: Readonly<Record<string, (contents: Safetensors) => Predictor>> = {
  network: readPredictor,
  linear: readLinear,
  trees: readTrees,
  constant: readConstant,
};

export interface StoredPredictor {
  readonly kind: string;
  /** Its share in the blend. */
  readonly weight: number;
  readonly contents: Safetensors;
  /** If it gives the log of the mean. */
  readonly link?: Link;
}

export interface StoredBlend {
  /** The first gives the noise. */
  readonly members: readonly StoredPredictor[];
}

export function readBlend({ members }: StoredBlend): Predictor {
  const read = members.map(({ kind, weight, contents, link }) => {
    const predictor = lookUp(PREDICTORS, "predictor", kind)(contents);
    return { predictor: link ? linked(predictor, link) : predictor, weight };
  });
  return read.length === 1 && read[0]!.weight === 1 ? read[0]!.predictor : blend(read);
}
