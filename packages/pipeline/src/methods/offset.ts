import { deriveKey } from "@shiftwise/core";
import { mean } from "@shiftwise/core/statistics";
import { encodeRows, openFit } from "@shiftwise/model/parts";
import { randomFolds } from "../data/folds.js";
import { pickRows } from "../data/rows.js";
import { middleOf } from "../learners/ladder.js";
import { type LearnerName, LEARNERS } from "../learners/registry.js";
import type { Trainer } from "../learners/trainer.js";
import { lossOf, outcomeOf } from "../scoring/outcomes.js";
import { encodeTables, sourceAnew } from "../tables/encode.js";
import { withOffsets } from "../tables/transforms.js";
import { taskOf } from "../tasks/registry.js";
import { quoted } from "../wording/words.js";
import type { Method } from "./method.js";
import type { Adaptation, Problem } from "./problem.js";

/** The log of the odds at which labels confirm an offset: 20 to 1. */
const CLEAR = 3;

/** Takes each moved column's offset off the target's rows, as if an instrument had added it. */
export const offsetRemoval = {
  needs: ["target"],
  adapt({ tables, shift }): Adaptation {
    if (!shift?.byFeature.size)
      return { undoes: "offset", reasons: ["No number column has clearly moved, so there is no offset to remove."] };
    return {
      encoded: encodeTables(tables, sourceAnew(tables), { removed: shift.byFeature }),
      undoes: "offset",
      reasons: [`The target's offset in ${quoted(shift.offsets.columns)} is removed before training.`],
    };
  },
} satisfies Method;

/** Whether a model of the source predicts the labelled target clearly better, and well, once the offsets are taken off. */
export async function confirmsOffset(problem: Problem, trainer: Trainer): Promise<boolean> {
  const { encoded, shift, setup, budget, learners, heldBack } = problem;
  const { source, features } = encoded.data;
  const key = deriveKey(budget.key, "offset");
  const [fold] = randomFolds(source.x.rows, key, 1, source.groups);
  if (!fold || !heldBack || !shift?.offsets.explains) return false;
  const [learner] = learners as [LearnerName];
  const settings = middleOf(LEARNERS[learner].ladder(source.x.rows));
  const data = { source: pickRows(source, fold.kept), features };
  const run = { settings, steps: budget.trialSteps, key, mode: "draft" } as const;
  const fitted = openFit(await trainer.train({ learner, data, run, isUnconstrained: true }));

  const usual = lossOf([outcomeOf(fitted, pickRows(source, fold.heldOut))]);
  const { table, y } = heldBack;
  const movedBack = encodeRows({ ...encoded, transforms: withOffsets(encoded.transforms, shift.byFeature) }, table);
  const asGiven = taskOf(setup).roughLikelihood(outcomeOf(fitted, { ...encodeRows(encoded, table), y }), usual);
  const without = taskOf(setup).roughLikelihood(outcomeOf(fitted, { ...movedBack, y }), usual);
  return without.fits && y.length * (mean(without.logs) - mean(asGiven.logs)) > CLEAR;
}
