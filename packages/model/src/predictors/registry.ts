import type { Safetensors } from "@shiftwise/core";
import { blend, type BlendMember } from "./blend.js";
import { readConstant } from "./constant.js";
import { corrected } from "./correction.js";
import { readLinear } from "./linear.js";
import { type Link, linked } from "./link.js";
import type { Predictor } from "./predictor.js";
import { readPredictor } from "./read.js";
import { lookUp } from "./stored/fields.js";
import { readTrees } from "./trees.js";
import { notReading } from "./unread.js";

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
  /** A feature that it does not read: the time. */
  readonly unread?: number;
}

export interface StoredBlend {
  /** The first gives the noise. */
  readonly members: readonly StoredPredictor[];
}

export const MOST_MEMBERS = 16;

/** The kind of a member that takes in all those before it. Its weight is that of the result. */
export const CORRECTION = "correction";

/** An update tries many blends of the same members, whose networks are then drawn only once. */
const READ = new WeakMap<Safetensors, Predictor>();

export function readBlend({ members }: StoredBlend): Predictor {
  const read: BlendMember[] = [];
  const joined = (all: BlendMember[]): Predictor =>
    all.length === 1 && all[0]!.weight === 1 ? all[0]!.predictor : blend(all);
  for (const { kind, weight, contents, link, unread } of members) {
    const own =
      kind === CORRECTION
        ? corrected(joined(read.splice(0)), contents)
        : READ.set(contents, READ.get(contents) ?? lookUp(PREDICTORS, "predictor", kind)(contents)).get(contents)!;
    const predictor = unread === undefined ? own : notReading(own, unread);
    read.push({ predictor: link ? linked(predictor, link) : predictor, weight });
  }
  return joined(read);
}
