// Unlabelled rows often leave more than one explanation of a shift. The model follows one, and what it expects allows for
// the others.
import { type Matrix, rowOf, type Warning } from "@shiftwise/core";
import { correctForShares } from "@shiftwise/shift/label-shift";
import { percent } from "../diagnosis/advice.js";
import type { EncodedRows } from "../inputs/encode.js";
import { figure } from "../methods/plan.js";
import type { Predictor } from "../parts.js";
import { predictRows } from "../prediction/predict.js";
import { mean, rootMeanSquare } from "../statistics.js";
import { type Expected, NOMINAL } from "./calibration.js";

/** An explanation that the model does not follow. */
export interface Rival {
  /** It follows "If". */
  readonly words: string;
  /** The method that follows it, if the explanation fits the tables as well as the model's own. */
  readonly method?: string;
  /** How it reads the target's rows, if in another way. */
  readonly rows?: EncodedRows;
  /** The class shares that the model was trained for, and those that this explanation gives the target. */
  readonly shares?: { readonly sourceShares: readonly number[]; readonly targetShares: readonly number[] };
  /** Class shares that hold for every row, if it has the columns say nothing there. */
  readonly rates?: readonly number[];
}

/** A rival is warned of if the RMSE would grow by this factor, or accuracy fall by this. */
const MATTERS = { rmse: 1.25, accuracy: 0.05 };

/** Widens `expected` to the score that the predictions for `target` would get under each rival. */
export async function allowForRivals(
  predictor: Predictor,
  target: EncodedRows,
  expected: Expected,
  rivals: readonly Rival[],
): Promise<{ expected: Expected; warnings: Warning[] }> {
  if (rivals.length === 0) return { expected, warnings: [] };
  const outputsFor = async (rows: EncodedRows): Promise<Matrix> => {
    const { predicted } = await predictRows(predictor, { ...rows, far: [] }, NOMINAL.coverage);
    return "probabilities" in predicted
      ? predicted.probabilities
      : { rows: rows.x.rows, cols: 1, data: predicted.prediction };
  };
  const own = await outputsFor(target);
  const { metric, value } = expected;
  let { low, high } = expected;
  const warnings: Warning[] = [];
  for (const { words, method, rows, shares, rates } of rivals) {
    const flat = rates && { ...own, data: Float64Array.from(own.data, (_, at) => rates[at % own.cols]!) };
    const read = flat ?? (rows ? await outputsFor(rows) : own);
    const truth = shares ? correctForShares(read, shares) : read;
    let score: number;
    if (metric === "rmse") {
      const gap = rootMeanSquare(Float64Array.from(own.data, (each, row) => each - truth.data[row]!));
      score = Math.hypot(value, gap);
      // The gap is itself only estimated.
      high = Math.max(high, Math.hypot(expected.high, 1.2 * gap));
    } else {
      score = Math.max(0, Math.min(1, value + accuracyUnder(truth, own) - accuracyUnder(own, own)));
      const reach = Math.max(value - expected.low, expected.high - value);
      [low, high] = [Math.max(0, Math.min(low, score - reach)), Math.min(1, Math.max(high, score + reach))];
    }
    const matters = metric === "rmse" ? score > MATTERS.rmse * value : score < value - MATTERS.accuracy;
    const [name, show] = metric === "rmse" ? ["an RMSE", figure] : ["an accuracy", percent];
    const message =
      `Unlabelled rows cannot settle why the target differs. The model keeps the source's rule. If ${words}, expect ${name} ` +
      `near ${show(score)}, not ${show(value)}, and use --method ${method}. A few labelled target rows (--labelled-target) would tell.`;
    if (method && matters) warnings.push({ code: "AMBIGUOUS_SHIFT", message });
  }
  return { expected: { ...expected, low, high }, warnings };
}

/** The mean chance, by `truth`, of the class that `predicted` finds likeliest. */
function accuracyUnder(truth: Matrix, predicted: Matrix): number {
  return mean(
    new Float64Array(truth.rows).map((_, row) => {
      const chances = rowOf(predicted, row);
      return rowOf(truth, row)[chances.indexOf(Math.max(...chances))]!;
    }),
  );
}
