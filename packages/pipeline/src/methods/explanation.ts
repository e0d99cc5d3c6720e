import type { Table } from "@shiftwise/datasets";
import type { Rival } from "../calibration/rivals.js";
import { quoted } from "../diagnosis/columns.js";
import { encodeRows, type Encoding } from "../inputs/encode.js";
import type { Survey } from "../inputs/survey.js";
import { withOffsets } from "../inputs/taming.js";
import type { Plan, Situation } from "./plan.js";

/** The cause that `auto` acts on, if the evidence settles one. */
export function explanationOf({ survey, isMovedBack }: Situation): "label-shift" | "offset" | undefined {
  if (isMovedBack) return "offset";
  return survey?.diagnosis.classShift?.explains ? "label-shift" : undefined;
}

/** The offset that `auto` removes stays removed, whichever method it goes on to choose. */
export function describeOffset({ survey, isMovedBack }: Situation): string[] {
  if (!isMovedBack) return [];
  return [
    `A constant offset in ${quoted(survey!.offsets.columns)} explains the shift, and the labelled target rows confirm it. So it is removed.`,
  ];
}

/** For a user who knows the cause: the flags for the explanations that fit, but that `auto` may not act on. */
export function describeUnsettled({ survey, trials }: Situation): string[] {
  const { offsets, diagnosis } = survey!;
  const offset = `A constant offset in ${quoted(offsets.columns)} would explain this, but`;
  return [
    ...(offsets.explains
      ? [
          `${offset} ${trials.data.labelledTarget ? "the labelled target rows do not confirm it" : "so would a real change"}. If an instrument is the cause, use --method offset.`,
        ]
      : []),
    ...(diagnosis.classShift?.doubt
      ? [
          "Changed class shares would explain this, but so might a real move under the same rule. If only the shares changed, use --method label-shift.",
        ]
      : []),
  ];
}

/**
 * The explanations that still stand beside the plan's own: those that fit the tables, and all of them where the source
 * covers too little of the target to test any. Labelled target rows settle the matter. `target` is the sample to read.
 */
export function rivalsTo(
  plan: Plan,
  { survey, isMovedBack }: Pick<Situation, "survey" | "isMovedBack">,
  encoding: Encoding,
  target: Table,
): Rival[] {
  if (!survey?.diagnosis.shifted || plan.onTarget) return [];
  const { diagnosis, offsets, moves } = survey;
  const readWith = (some: Survey["moves"]): Rival["rows"] =>
    encodeRows({ ...encoding, taming: withOffsets(encoding.taming, some) }, target);
  const realMove = "the population has really moved";
  if (isMovedBack) return [{ words: realMove, rows: readWith(new Map()) }];
  const { classShift } = diagnosis;
  const [unchanged, changed] = (["source", "ifLabelShift"] as const).map(
    (which) => classShift?.shares.map((share) => share[which]) ?? [],
  ) as [number[], number[]];
  if (plan.method === "label-shift")
    return classShift!.explains
      ? []
      : [{ words: realMove, shares: { sourceShares: changed.map(offZero), targetShares: unchanged } }];

  const isUntested = diagnosis.overlap !== "good";
  const keepsRule = plan.method === "source-only" || plan.method === "importance";
  const rivals: Rival[] = [];
  if (moves.size > 0 && (offsets.explains || isUntested))
    rivals.push({
      words: `an instrument adds an offset to ${quoted(offsets.columns)}`,
      method: keepsRule && offsets.explains ? "offset" : undefined,
      rows: readWith(moves),
    });
  if (classShift?.changed && (classShift.doubt ?? (classShift.explains || isUntested)))
    rivals.push({
      words: "only the class shares changed",
      method: keepsRule && (classShift.doubt ?? classShift.explains) ? "label-shift" : undefined,
      shares: { sourceShares: unchanged, targetShares: changed },
    });
  // Held-out domains would have measured how much of the rule carries over.
  if (classShift && isUntested && plan.folds.kind !== "domains")
    rivals.push({ words: "the source's rule does not reach so far", rates: unchanged });
  return rivals;
}

/** A class that is estimated to be gone is still trained on, with a small weight. */
const offZero = (share: number, _: number, { length }: readonly number[]): number => 0.98 * share + 0.02 / length;
