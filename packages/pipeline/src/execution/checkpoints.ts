import type { BackendName } from "@shiftwise/backend";
import { digestOf } from "@shiftwise/core";
import { EXPOSURE, WEIGHT } from "@shiftwise/model/parts";
import { openCheckpoints } from "@shiftwise/nn";
import manifest from "../../package.json" with { type: "json" };
import type { Problem } from "../methods/problem.js";
import type { CheckpointStore } from "../stages/options.js";
import type { ScheduleOptions } from "./schedule.js";

const EVERY_SECONDS = 10;

/**
 * One checkpoint holds every job that has trained so far. All that happens between fits follows from the seed, so a
 * resumed fit does it again, and finds each finished job ready. It is refused if any of these facts has changed.
 */
export async function checkpointsFor(
  store: CheckpointStore,
  { tables, encoded, setup, families, method, estimator, learners, seed, start, heldBack }: Problem,
  backend: BackendName,
): Promise<NonNullable<ScheduleOptions["store"]>> {
  const { source, target, labelledTarget, foreign } = encoded.data;
  const facts = {
    "Shiftwise version": manifest.version,
    "training data": [
      tables.encoder.spec,
      tables.labels.spec,
      source.x,
      source.y,
      source.domains,
      source.groups,
      foreign,
      [source.columns[EXPOSURE], source.columns[WEIGHT]],
    ],
    target: target?.x,
    "labelled target": [
      labelledTarget?.x,
      labelledTarget?.y,
      labelledTarget?.columns,
      heldBack && [heldBack.table.cells, heldBack.y],
    ],
    family: families.map(({ own }) => own.family.name),
    rules: setup.rules,
    "starting model": start?.fitted.stored,
    ...{ method, learner: learners, effort: setup.effort, estimator, posterior: setup.posterior, seed, backend },
  };
  const about = Object.fromEntries(Object.entries(facts).map(([name, fact]) => [name, digestOf(fact)]));
  return { checkpoints: await openCheckpoints({ ...store, about }), everySeconds: store.everySeconds ?? EVERY_SECONDS };
}
