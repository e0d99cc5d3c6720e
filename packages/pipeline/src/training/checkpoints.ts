import { digestOf } from "@shiftwise/core";
import { type CheckpointOptions, type Checkpoints, openCheckpoints } from "@shiftwise/nn";
import manifest from "../../package.json" with { type: "json" };
import type { TableData } from "../inputs/rows.js";
import type { TableModelParts } from "../parts.js";
import type { PreparedTable } from "../prepare.js";

/** Where `fitTable` keeps its checkpoints. */
export type CheckpointStore = Omit<CheckpointOptions, "about">;

/**
 * One checkpoint holds every job that has trained so far. All that happens between fits follows from the seed, so a resumed fit
 * simply does it again, and finds each finished job ready.
 */
export function checkpointsFor(
  store: CheckpointStore,
  { encoder, labels, rules }: PreparedTable,
  { source, target, labelledTarget, foreign }: TableData,
  { parent, ...settings }: { parent?: TableModelParts } & Readonly<Record<string, unknown>>,
): Promise<Checkpoints> {
  const facts = {
    "Shiftwise version": manifest.version,
    "training data": [
      encoder.spec,
      labels.spec,
      source.x,
      source.y,
      source.domains,
      source.groups,
      ...(foreign ? [foreign] : []),
    ],
    target: target?.x,
    "labelled target": [labelledTarget?.x, labelledTarget?.y],
    rules,
    "starting model": parent?.model.members,
    ...settings,
  };
  const about = Object.fromEntries(Object.entries(facts).map(([name, fact]) => [name, digestOf(fact)]));
  return openCheckpoints({ ...store, about });
}
