import { type Key, rowOf } from "@shiftwise/core";
import { encodeRows } from "../inputs/encode.js";
import type { EncodedTables } from "../inputs/survey.js";
import { type Moves, withOffsets } from "../inputs/taming.js";
import type { Labelled } from "../prepare.js";
import { atShare, mean } from "../statistics.js";
import { predictOutcome } from "../training/final.js";
import { randomFolds } from "../training/folds.js";
import { lossOf, type Outcome, probabilitiesOf } from "../training/outcomes.js";
import { settingsFor } from "../training/select.js";
import type { Trials } from "../training/trials.js";
import { pickRows } from "../inputs/rows.js";

/** The log of the odds at which labels confirm an offset: 20 to 1. */
const CLEAR = 3;
/** Errors are taken for Student's t, so that a row which neither reading explains decides little. */
const FREEDOM = 4;
/** Without the offset, the median error may be this many times the held-out RMSE. */
const FITS = 2;
/** No class is ruled out, since the model is rough. */
const LEAST_CHANCE = 0.02;

/** Whether a model of the source predicts the labelled target clearly better, and well, once the offsets are taken off. */
export async function confirmsOffset(
  { fits, data, steps }: Trials,
  encoded: EncodedTables,
  { labelled, moves }: { readonly labelled: Labelled; readonly moves: Moves },
  key: Key,
): Promise<boolean> {
  const { source, features } = data;
  const [fold] = randomFolds(source.x.rows, key, 1, source.groups);
  if (!fold) return false;
  const model = await fits.train({
    recipe: "free",
    data: { source: pickRows(source, fold.kept), features },
    run: { settings: settingsFor(source.x.rows)[1]!, steps, key, care: "sketch" },
  });
  const noise = lossOf([await predictOutcome(model, pickRows(source, fold.heldOut))]);
  const movedBack = encodeRows({ ...encoded, taming: withOffsets(encoded.taming, moves) }, labelled.table);
  const [asGiven, without] = [
    await predictOutcome(model, data.labelledTarget!),
    await predictOutcome(model, { ...movedBack, y: labelled.y }),
  ];

  const errorsOf = ({ y, scores }: Outcome): Float64Array =>
    y.map((label, row) => Math.abs(label - scores.data[row]!) / noise);
  const isAmount = without.scores.cols === 1;
  function logLikelihood(outcome: Outcome): number {
    const chances = probabilitiesOf(outcome);
    const logs = isAmount
      ? errorsOf(outcome).map((error) => (-(FREEDOM + 1) / 2) * Math.log1p(error ** 2 / FREEDOM))
      : outcome.y.map((label, row) => Math.log(LEAST_CHANCE + rowOf(chances, row)[label]!));
    return mean(logs) * logs.length;
  }
  const fitsWell = !isAmount || atShare(errorsOf(without).sort(), 0.5) <= FITS;
  return fitsWell && logLikelihood(without) - logLikelihood(asGiven) > CLEAR;
}
