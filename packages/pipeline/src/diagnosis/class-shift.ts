import { deriveKey, type Key, type Matrix, permutation, type Warning } from "@shiftwise/core";
import { fitLabels, type Table, type Task } from "@shiftwise/datasets";
import { crossPredict, fitClassifier, type Samples } from "@shiftwise/shift";
import { em } from "@shiftwise/shift/label-shift";
import { type ColumnPair, withRows } from "./columns.js";
import { toFeatures } from "./features.js";
import { type Findings, looksAlike } from "./findings.js";

export interface ClassShift {
  /** Each class's share of the source, and its estimated share of the target. */
  readonly shares: readonly (Samples<number> & { readonly class: string; readonly standardError: number })[];
  /** False if the columns say too little about the classes to tell their shares. The estimates then repeat the source's. */
  readonly identified: boolean;
  /** Whether the estimates differ from the source's shares beyond chance, and enough to matter. */
  readonly changed: boolean;
  /** Whether the tables look alike once the source has the target's shares, with no `doubt` about it. */
  readonly explains: boolean;
  /** Why looking alike settles nothing: too few `rows` could be compared, or the `overlap` is not good. */
  readonly doubt?: "rows" | "overlap";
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

interface ClassSamples {
  readonly x: Samples<Matrix>;
  /** The source's classes. */
  readonly y: Float64Array;
  readonly classes: number;
  readonly seed: Key;
}

type Estimate = Pick<ReturnType<typeof em>, "targetShares" | "standardErrors" | "identified" | "warnings">;

export function estimateShares({ x, y, ...options }: ClassSamples): Estimate {
  const rows = { x: x.source, y };
  const { targetShares, standardErrors, identified, warnings } = em({
    source: { probabilities: crossPredict(rows, options), labels: y },
    target: { probabilities: fitClassifier(rows, options).probabilities(x.target) },
  });
  return { targetShares, standardErrors, identified, warnings };
}

export interface ClassShiftPlan {
  /** For `estimateShares`, unless the label has no shares to estimate. */
  readonly samples?: ClassSamples;
  conclude(findings: Findings, estimate?: Estimate): { classShift?: ClassShift; warnings: Warning[] };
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
    const { targetShares, standardErrors, identified, warnings } = estimate!;
    const byClass = classes.map((_, at) => labelled.filter((row) => all[row] === at));
    const shares = classes.map((name, at) => ({
      class: name,
      source: byClass[at]!.length / labelled.length,
      target: targetShares[at]!,
      standardError: standardErrors[at]!,
    }));
    const moves = shares.map((share) => Math.abs(share.target - share.source));
    const changed =
      identified &&
      moves.reduce((sum, move) => sum + move / 2, 0) >= CHANGED &&
      moves.some((move, at) => move > 2 * standardErrors[at]!);
    const resampled = { source: withShares(byClass, targetShares, most), target: targetRows };
    const alike = shifted && changed && looksAlike(withRows(pairs, resampled), deriveKey(key, "retest"));
    const isWeak = Math.min(resampled.source.length, targetRows.length) < LEAST_FOR_RETEST;
    const doubt = isWeak ? "rows" : overlap === "good" ? undefined : "overlap";
    return {
      classShift: { shares, identified, changed, explains: alike && !doubt, ...(alike && doubt && { doubt }) },
      warnings: [
        ...labels.warnings,
        ...warnings.map(({ code, message }) => ({ code, message: REWORDED[code] ?? message })),
      ],
    };
  };
  return { samples: { x, y, classes: classes.length, seed: deriveKey(key, "classifier") }, conclude };
}

/** As many rows as can have these class shares. None is repeated, which would make chance look like a shift. */
function withShares(byClass: readonly Int32Array[], shares: ArrayLike<number>, most: number): number[] {
  const size = Math.min(most, ...byClass.map(({ length }, at) => (length + 1) / shares[at]!));
  return byClass.flatMap((rows, at) => [...rows.subarray(0, Math.ceil(size * shares[at]!))]);
}
