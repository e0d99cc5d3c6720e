// Unlabelled rows often leave more than one explanation of a shift. The model follows one, and what it expects allows for
// the others.
import type { Table } from "@shiftwise/datasets";
import { type EncodedRows, encodeRows } from "@shiftwise/model/parts";
import type { FeatureOffsets } from "../diagnosis/shift.js";
import type { Problem } from "../methods/problem.js";
import { type MethodName, methodNamed } from "../methods/registry.js";
import type { Plan } from "../selection/plan.js";
import { withOffsets } from "../tables/transforms.js";
import { quoted } from "../wording/words.js";

/** An explanation that the model does not follow. */
export interface Rival {
  /** It follows "If". */
  readonly words: string;
  /** The method that follows it, if the explanation fits the tables as well as the model's own. */
  readonly method?: MethodName;
  /** How it reads the target's rows, if in another way. */
  readonly rows?: EncodedRows;
  /** The class shares that the model was trained for, and those that this explanation gives the target. */
  readonly shares?: { readonly sourceShares: readonly number[]; readonly targetShares: readonly number[] };
  /** Class shares that hold for every row, if under it the columns say nothing about the target's labels. */
  readonly rates?: readonly number[];
}

/** Whether the tables look alike now that an offset is removed. */
export const isExplainedByOffset = ({ adaptation, shift }: Problem): boolean =>
  adaptation?.undoes === "offset" && shift?.offsets.explains === true;

/** A class that is estimated to be gone is still trained on, with a small weight. */
const offZero = (share: number, _: number, { length }: readonly number[]): number => 0.98 * share + 0.02 / length;

/**
 * The explanations that still stand beside the plan's own: those that fit the tables, and all of them where the source
 * covers too little of the target to test any. Labelled target rows settle the matter. `target` is the sample to read.
 */
export function rivalsTo({ shift, adaptation, encoded }: Problem, plan: Plan, target: Table): Rival[] {
  if (!shift?.diagnosis.shifted || plan.onTarget) return [];
  const { diagnosis, offsets, byFeature } = shift;
  const readWith = (some: FeatureOffsets): EncodedRows =>
    encodeRows({ ...encoded, transforms: withOffsets(encoded.transforms, some) }, target);
  const realMove = "the population has really moved";
  if (adaptation?.undoes === "offset") return [{ words: realMove, rows: readWith(new Map()) }];
  const { classShift } = diagnosis;
  const unchanged = classShift?.shares.map(({ source }) => source) ?? [];
  const changed = classShift?.shares.map(({ ifLabelShift }) => ifLabelShift) ?? [];
  if (adaptation?.undoes === "class shares" && plan.recipe.weights)
    return classShift!.explains
      ? []
      : [{ words: realMove, shares: { sourceShares: changed.map(offZero), targetShares: unchanged } }];

  const isUntested = diagnosis.overlap !== "good";
  const { keepsRule } = methodNamed(plan.method);
  const rivals: Rival[] = [];
  if (byFeature.size > 0 && (offsets.explains || isUntested))
    rivals.push({
      words: `an instrument adds an offset to ${quoted(offsets.columns)}`,
      method: keepsRule && offsets.explains ? "offset" : undefined,
      rows: readWith(byFeature),
    });
  const sharesFit = classShift?.doubt !== undefined || classShift?.explains;
  if (classShift?.changed && (sharesFit || isUntested))
    rivals.push({
      words: "only the class shares changed",
      method: keepsRule && sharesFit ? "label-shift" : undefined,
      shares: { sourceShares: unchanged, targetShares: changed },
    });
  // Held-out domains would have measured how much of the rule carries over.
  if (classShift && isUntested && plan.folds.kind !== "domains")
    rivals.push({ words: "the source's rule does not reach so far", rates: unchanged });
  return rivals;
}
