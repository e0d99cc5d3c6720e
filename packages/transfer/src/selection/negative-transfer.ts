import { deriveKey, InputError } from "@shiftwise/core";
import type { TrainingData } from "@shiftwise/nn";
import { cutFolds, type FoldOptions, labelledRows, pick, showingAllClasses } from "./rows.js";
import { type Learner, meanScore, readOptions, rowLosses, type Score, type ScorerOptions } from "./score.js";

const NAME = "negativeTransfer";

export interface NegativeTransferOptions extends ScorerOptions, FoldOptions {
  /** The same network and training without adaptation. It gets the source alone, or the labelled target as `source`. */
  readonly baseline: Learner;
}

export interface TransferVerdict {
  readonly method: Score;
  readonly sourceOnly: Score;
  readonly targetOnly: Score;
  /** The method's loss minus each baseline's, paired by row. Above 0, the transfer is negative. */
  readonly gaps: { readonly sourceOnly: Score; readonly targetOnly: Score };
  /** `harms` if a gap's 95% interval lies above 0, and `helps` if both lie below. */
  readonly verdict: "helps" | "harms" | "unclear";
}

/**
 * Cross-validates a method on the rows of `labelledTarget`, beside training on the source alone and on those labels
 * alone (the negative transfer gap of Wang et al., 2019). The method gets the labels that are not held out.
 */
export async function negativeTransfer(
  method: Learner,
  data: TrainingData,
  options: NegativeTransferOptions,
): Promise<TransferVerdict> {
  const baseline = options?.baseline;
  if (typeof baseline !== "function")
    throw new InputError("BAD_OPTION", `${NAME} has no baseline. Give a learner that does not adapt.`);
  const { loss, key } = readOptions(options);
  const source = labelledRows(NAME, data, "source");
  const labelled = labelledRows(NAME, data, "labelledTarget");
  const folds = cutFolds(labelled, options, deriveKey(key, "folds"));
  const { features } = data;

  const sourceModel = await baseline({ source, validation: data.validation, features }, deriveKey(key, "fit", 0));
  const rows: { method: number; sourceOnly: number; targetOnly: number; weight: number }[] = [];
  for (const [at, { kept, heldOut }] of folds.entries()) {
    const [known, scored] = [pick(labelled, kept), pick(labelled, heldOut)];
    const fitKey = deriveKey(key, "fit", at);
    const alone = { source: { ...known, y: showingAllClasses(known.y, sourceModel) }, features };
    const adapted = await rowLosses(await method({ ...data, labelledTarget: known }, fitKey), scored, loss);
    const sourceOnly = await rowLosses(sourceModel, scored, loss);
    const targetOnly = await rowLosses(await baseline(alone, fitKey), scored, loss);
    adapted.forEach((own, row) =>
      rows.push({
        method: own,
        sourceOnly: sourceOnly[row]!,
        targetOnly: targetOnly[row]!,
        weight: scored.weights?.[row] ?? 1,
      }),
    );
  }

  const weights = rows.map(({ weight }) => weight);
  const scoreOf = (value: (row: (typeof rows)[number]) => number): Score => meanScore(rows.map(value), weights);
  const gaps = {
    sourceOnly: scoreOf((row) => row.method - row.sourceOnly),
    targetOnly: scoreOf((row) => row.method - row.targetOnly),
  };
  return {
    method: scoreOf((row) => row.method),
    sourceOnly: scoreOf((row) => row.sourceOnly),
    targetOnly: scoreOf((row) => row.targetOnly),
    gaps,
    verdict: judge(Object.values(gaps), rows.length - 1),
  };
}

function judge(gaps: readonly Score[], freedom: number): TransferVerdict["verdict"] {
  // The 97.5% point of Student's t, by its series in 1 / freedom: within 0.02 from 5 degrees on.
  const reach = 1.96 + 2.372 / freedom + 2.823 / freedom ** 2 + 2.556 / freedom ** 3;
  if (gaps.some(({ loss, standardError }) => loss > reach * standardError)) return "harms";
  return gaps.every(({ loss, standardError }) => loss < -reach * standardError) ? "helps" : "unclear";
}
