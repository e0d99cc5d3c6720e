import { deriveKey, type Key, permutation, type Warning } from "@shiftwise/core";
import { fitLabels, type Table, type Task } from "@shiftwise/datasets";
import { type ColumnPair, withRows } from "./columns.js";
import { toFeatures } from "./features.js";
import { type Findings, looksAlike } from "./findings.js";
import type { ClassSamples, ShareEstimates } from "./shares.js";

export interface ClassShare {
  readonly class: string;
  readonly source: number;
  /** `ifLabelShift` where changed shares explain the shift, and otherwise `ifSameRule`. */
  readonly target: number;
  /** The target's share if only the shares changed. */
  readonly ifLabelShift: number;
  /** Its share if the population moved, and the label follows the columns as before. */
  readonly ifSameRule: number;
  /** The likely range, which allows for each explanation that still stands. */
  readonly low: number;
  readonly high: number;
  /** Of `target`. Two of them reach the further end of the range. */
  readonly standardError: number;
}

export interface ClassShift {
  readonly shares: readonly ClassShare[];
  /** False if the columns say too little about the classes to tell their shares. The estimates then repeat the source's. */
  readonly identified: boolean;
  /** Whether `ifLabelShift` differs from the source's shares beyond chance, and enough to matter. */
  readonly changed: boolean;
  /** Whether the tables look alike once the source has those shares, with no `doubt` about it. */
  readonly explains: boolean;
  /**
   * Why looking alike settles nothing: too few `rows` could be compared, the `overlap` is not good, or a real `move` of
   * the population would look the same.
   */
  readonly doubt?: "rows" | "overlap" | "move";
}

/** Rows a side. The cost of a classifier grows with the classes, so many classes get fewer. */
const MOST_ROWS = 3000;
const MOST_CLASSES = 50;
/** The total variation between the shares from which they count as changed. */
const CHANGED = 0.03;
/** With fewer rows a side, the retest often misses a move of half a standard deviation. */
const LEAST_FOR_RETEST = 100;
/** The estimator's own warnings ask for a better model, which is not the reader's to choose here. */
const REWORDED: Readonly<Record<string, string>> = {
  SHARES_UNKNOWN:
    "The columns tell the classes apart too poorly to estimate their shares in the target. Label some target rows " +
    "and count them.",
  SHARES_ROUGH: "The target's class shares are only roughly known. More rows would narrow their ranges.",
};

export interface ClassShiftPlan {
  /** For `estimateShares`, unless the label has no shares to estimate. */
  readonly samples?: ClassSamples;
  conclude(findings: Findings, estimate?: ShareEstimates): { classShift?: ClassShift; warnings: Warning[] };
}

/** The target's class shares are estimated. Then the source is given those shares, and a shift is looked for again. */
export function planClassShift(
  pairs: readonly ColumnPair[],
  { source, label, task }: { readonly source: Table; readonly label: string; readonly task?: Task },
  key: Key,
): ClassShiftPlan {
  const labels = fitLabels(source, label, task);
  const { classes } = labels;
  if (labels.task === "regression" || classes.length > MOST_CLASSES) {
    const why =
      classes.length > 0 ? `has over ${MOST_CLASSES} classes` : "holds amounts (or give --task classification)";
    const message = `"${label}" ${why}, so class shares were not estimated.`;
    return { conclude: () => ({ warnings: [...labels.warnings, { code: "NO_CLASS_SHARES", message }] }) };
  }
  const all = labels.encode(source);
  const most = Math.min(MOST_ROWS, Math.ceil((4 * MOST_ROWS) / classes.length));
  const labelled = permutation(deriveKey(key, "source"), source.rows).filter((row) => all[row]! >= 0);
  const targetRows = permutation(deriveKey(key, "target"), pairs[0]!.target.length).subarray(0, most);
  const some = labelled.subarray(0, most);
  const x = toFeatures(withRows(pairs, { source: some, target: targetRows }), new Set());
  const y = Float64Array.from(some, (row) => all[row]!);

  const conclude: ClassShiftPlan["conclude"] = ({ shifted, overlap }, estimate) => {
    const { targetShares, standardErrors, identified, warnings, realMove } = estimate!;
    const byClass = classes.map((_, at) => labelled.filter((row) => all[row] === at));
    const sourceShares = byClass.map(({ length }) => length / labelled.length);
    const moves = sourceShares.map((share, at) => Math.abs(targetShares[at]! - share));
    const changed =
      identified &&
      moves.reduce((sum, move) => sum + move / 2, 0) >= CHANGED &&
      moves.some((move, at) => move > 2 * standardErrors[at]!);
    const resampled = { source: withShares(byClass, targetShares, most), target: targetRows };
    const alike = shifted && changed && looksAlike(withRows(pairs, resampled), deriveKey(key, "retest"));
    const isWeak = Math.min(resampled.source.length, targetRows.length) < LEAST_FOR_RETEST;
    const doubt = isWeak ? "rows" : overlap !== "good" ? "overlap" : realMove === "stands" ? "move" : undefined;
    const explains = alike && !doubt;
    const shares = classes.map((name, at) => ({
      class: name,
      ...shareOf(estimate!, at, {
        source: sourceShares[at]!,
        rows: 1 / (1 / some.length + 1 / targetRows.length),
        explains,
      }),
    }));
    return {
      classShift: { shares, identified, changed, explains, ...(alike && doubt && { doubt }) },
      warnings: [
        ...labels.warnings,
        ...warnings.map(({ code, message }) => ({ code, message: REWORDED[code] ?? message })),
      ],
    };
  };
  return { samples: { x, y, classes: classes.length, seed: deriveKey(key, "classifier") }, conclude };
}

/** `rows` is what the two samples are worth together. */
function shareOf(
  { targetShares, sameRuleShares, standardErrors, identified, realMove }: ShareEstimates,
  at: number,
  { source, rows, explains }: { readonly source: number; readonly rows: number; readonly explains: boolean },
): Omit<ClassShare, "class"> {
  const [ifLabelShift, ifSameRule] = [targetShares[at]!, sameRuleShares[at]!];
  const within = (share: number, error = Math.sqrt((share * (1 - share)) / rows)): number[] =>
    [-2, 2].map((errors) => Math.max(0, Math.min(1, share + errors * error)));
  const isSettled = explains && realMove === "rejected";
  // Under an instrument's offset, the shares are the source's.
  const ends = [
    within(ifLabelShift, standardErrors[at]),
    ...(isSettled ? [] : [within(ifSameRule), within(source)]),
  ].flat();
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const target = explains || !identified ? ifLabelShift : ifSameRule;
  const standardError = Math.max(standardErrors[at]!, (target - low) / 2, (high - target) / 2);
  return { source, target, ifLabelShift, ifSameRule, low, high, standardError };
}

/** As many rows as can have these class shares. None is repeated, which would make chance look like a shift. */
function withShares(byClass: readonly Int32Array[], shares: ArrayLike<number>, most: number): number[] {
  const size = Math.min(most, ...byClass.map(({ length }, at) => (length + 1) / shares[at]!));
  return byClass.flatMap((rows, at) => [...rows.subarray(0, Math.ceil(size * shares[at]!))]);
}
