// The models that are trained anew for the target, to be averaged with the corrected one.
import { applyTransforms, type StoredFit } from "@shiftwise/model/parts";
import type { TableData } from "../data/rows.js";
import { balance } from "../learners/balance.js";
import type { Learner, Run } from "../learners/learner.js";
import { LEARNERS, partnersAmong } from "../learners/registry.js";
import type { Trainer } from "../learners/trainer.js";
import { pooledRows } from "../methods/baselines.js";
import { labelShift } from "../methods/label-shift.js";
import type { Problem } from "../methods/problem.js";
import { type MethodName, methodNamed } from "../methods/registry.js";
import type { Member } from "../selection/recipe.js";
import { TARGET_FOLDS } from "../selection/target-labels.js";
import { sourceAnew } from "../tables/encode.js";
import { withOffsets } from "../tables/transforms.js";
import { taskOf } from "../tasks/registry.js";

export interface Contender {
  readonly name: MethodName;
  /** If not, one fit of it can be judged on all the labelled rows. */
  readonly readsLabels: boolean;
  readonly fit: (data: TableData, run: Omit<Run, "settings">) => Promise<StoredFit>;
}

/** Trees learn a heavier row by heart. */
const POOLED_WEIGHT = 5;
/** Without the source's rows, fewer labels than this teach a network nothing that the correction does not learn at once. */
const LEAST_FOR_NETWORK = 200;

/** `lead` is the source's first learner. Without `isCorrected`, the first of these stands in for the correction. */
export function contendersFor(problem: Problem, lead: Member, trainer: Trainer, isCorrected: boolean): Contender[] {
  const { setup, encoded, learners, start } = problem;
  const { source, labelledTarget } = encoded.data;
  const { y } = labelledTarget!;
  const { isNetwork }: Learner = LEARNERS[lead.learner];
  const hasTrees = lead.learner === "trees" || partnersAmong(learners, setup).includes("trees");
  const trees: Member = { learner: "trees", settings: LEARNERS.trees.ladder(y.length, { isShifted: true })[0]! };

  const byMethod = (name: MethodName): Contender => ({
    ...{ name, readsLabels: true },
    fit: (data, run) =>
      trainer.train({
        ...{ learner: lead.learner, method: name, data, run: { ...run, settings: lead.settings } },
        start: methodNamed(name).needsStart ? { fit: start!.fitted.stored, isGiven: true } : undefined,
      }),
  });
  const onRows = (
    name: MethodName,
    { learner, settings }: Member,
    rowsOf: (data: TableData) => TableData,
  ): Contender => ({
    ...{ name, readsLabels: methodNamed(name).needs!.includes("labelledTarget") },
    async fit(given, run) {
      const data = rowsOf(given);
      return balance(await trainer.train({ learner, data, run: { ...run, settings } }), [data.source], setup.rules);
    },
  });

  const hasSource = source !== labelledTarget;
  const trainsNetworks = isNetwork && (hasSource || !isCorrected || y.length >= LEAST_FOR_NETWORK);
  const standsAlone = taskOf(setup).canStandAlone(y, setup.classes, 1 / TARGET_FOLDS);
  const unlabelled = hasSource ? unlabelledRows(problem) : {};
  return [
    trainsNetworks && start!.fitted.stored.members[0]!.kind === "network" && byMethod("fine-tune"),
    hasSource && (hasTrees ? onRows("pooled", trees, (data) => pooledRows(data, POOLED_WEIGHT)) : byMethod("pooled")),
    hasSource && isNetwork && isCorrected && byMethod("augment"),
    standsAlone &&
      (hasTrees
        ? onRows("target-only", trees, methodNamed("target-only").rows!)
        : trainsNetworks && byMethod("target-only")),
    ...Object.entries(unlabelled).map(([name, rows]) =>
      onRows(name as MethodName, lead, (data) => ({ ...data, source: rows(), labelledTarget: undefined })),
    ),
  ].filter((contender) => contender !== false && contender !== undefined);
}

/** The source's rows under each explanation of the shift that fits the tables, but that `auto` has not acted on. */
function unlabelledRows(problem: Problem): Partial<Record<MethodName, () => TableData["source"]>> {
  const { shift, adaptation, tables, encoded } = problem;
  if (!shift?.diagnosis.shifted || adaptation?.undoes) return {};
  const { source } = encoded.data;
  const { classShift } = shift.diagnosis;
  function withOffsetAdded(): TableData["source"] {
    const added = new Map([...shift!.byFeature].map(([feature, offset]) => [feature, -offset]));
    const x = sourceAnew(tables);
    applyTransforms(withOffsets(encoded.transforms, added), x, encoded.encoder.features, "target");
    return { ...source, x };
  }
  const isPlain =
    encoded.data.features.length === encoded.encoder.features.length &&
    encoded.transforms.every(({ offset }) => !offset);
  const sharesFit = classShift?.identified && (classShift.explains || classShift.doubt !== undefined);
  return {
    ...(shift.offsets.explains && isPlain && { offset: withOffsetAdded }),
    ...(sharesFit && { "label-shift": () => ({ ...source, weights: labelShift.adapt(problem).weights }) }),
  };
}
