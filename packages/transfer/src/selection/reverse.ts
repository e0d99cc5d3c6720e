import { type AnyMatrix, deriveKey, InputError, type Matrix, toAnyMatrix, toMatrix } from "@shiftwise/core";
import type { ClassPrediction, Model, RegressionPrediction, TrainingData } from "@shiftwise/nn";
import {
  cutFolds,
  type FoldOptions,
  labelledRows,
  pick,
  setAside,
  showingAllClasses,
  targetRows,
  unlabelled,
} from "./rows.js";
import { type Learner, meanScore, readOptions, rowLosses, type Score, type ScorerOptions } from "./score.js";

const NAME = "reverseValidation";

/**
 * Labels the target with the learner's model, trains the learner from there back to the source, and measures that
 * model's error on held-out source rows (Zhong et al., 2010; Ganin et al., 2016). It needs no overlap. It ranks
 * learners but does not estimate the target's loss, and misses a mistake that the way back undoes. Two fits per run.
 */
export async function reverseValidation(
  learner: Learner,
  data: TrainingData,
  options: Pick<ScorerOptions, "seed"> & FoldOptions = {},
): Promise<Score> {
  const { loss, key } = readOptions(options);
  // Predicted labels are noiseless, so the reverse model's log loss would be meaningless.
  if (loss !== "error") throw new InputError("BAD_OPTION", `${NAME} measures only the error. Leave loss out.`);
  const source = labelledRows(NAME, data, "source");
  const target = targetRows(NAME, data, source);
  const folds = cutFolds(source, options, deriveKey(key, "folds"));
  const fewLabels = data.labelledTarget ? toAnyMatrix(data.labelledTarget.x, "labelledTarget.x").rows : 0;

  const losses: number[][] = [];
  for (const [at, { kept, heldOut }] of folds.entries()) {
    const training = pick(source, kept);
    const forward = await learner({ ...data, source: training }, deriveKey(key, "fit", at));
    // If the forward fit had some target labels, the reverse fit gets as many source labels.
    const few = setAside(training, Math.min(fewLabels, kept.length), deriveKey(key, "labels", at)).heldOut;
    const swapped: TrainingData = {
      source: { ...target, y: await predictedLabels(forward, target.x) },
      target: unlabelled(training),
      ...(few.length > 0 && { labelledTarget: pick(training, few) }),
      features: data.features,
    };
    const backward = await learner(swapped, deriveKey(key, "reverse", at));
    losses.push(await rowLosses(backward, pick(source, heldOut), loss));
  }
  const weights = folds.flatMap(({ heldOut }) => Array.from(heldOut, (row) => source.weights?.[row] ?? 1));
  return meanScore(losses.flat(), weights);
}

async function predictedLabels(model: Model, x: AnyMatrix): Promise<Matrix> {
  const { task, width } = model.architecture.likelihood;
  const prediction = await model.predict(x);
  if (task === "regression") return { rows: x.rows, cols: width, data: (prediction as RegressionPrediction).mean };
  return showingAllClasses(toMatrix((prediction as ClassPrediction).classes), model);
}
