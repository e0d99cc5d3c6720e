import { deriveKey, type Key } from "@shiftwise/core";
import { joined } from "@shiftwise/core/statistics";
import { domainClassifier, type Samples } from "@shiftwise/shift";
import { importanceWeights } from "@shiftwise/shift/density-ratio";
import { welchTest } from "@shiftwise/shift/discrepancy";
import { bothSides, type ColumnPair, ranksAmong } from "./columns.js";
import { type ColumnComparison, compareColumn, joinTests, SEPARATES } from "./compare-column.js";
import { unseenShare } from "./coverage.js";
import { toFeatures } from "./features.js";
import { mostChangedRelation, type Relation } from "./relations.js";

export type Overlap = "good" | "poor" | "none";

export interface ColumnShift extends ColumnComparison {
  /** Whether it differs by more than chance, allowing for the number of columns. */
  readonly shifted: boolean;
  /** Whether it has shifted and has a `separation`, and so is unfit to weight rows by. */
  readonly separates: boolean;
}

/** What some columns say about the two tables. */
export interface Findings {
  readonly shifted: boolean;
  /** The chance of so clear a difference between two samples of one population, at most. */
  readonly pValue: number;
  /** Most shifted first. */
  readonly columns: readonly ColumnShift[];
  /** Present if two columns go together differently. */
  readonly relation?: Relation;
  readonly overlap: Overlap;
  /** The share of the target's rows that have next to no source rows like them. */
  readonly uncoveredShare: number;
  /** What the source is worth for the target after weighting, as a share of its rows. */
  readonly effectiveSampleShare: number;
  readonly effectiveSampleSize: number;
  /** (Σw)² / Σw² of the weights alone, which does not allow for the uncovered share. */
  readonly weightsEffectiveSize: number;
}

/** How the test's level is shared out. */
const SHARES = { columns: 0.8, relations: 0.1, classifier: 0.1 };
/** A target row is uncovered if rows like it are this much commoner there, and hardly a source row is as extreme. */
const UNCOVERED = { ratio: 10, sourceRows: 3, sourceShare: 0.001 };
const LIMITS = { none: 0.8, poor: 0.1, leastEffectiveShare: 0.1 };
/** A correction is only estimated, so a near miss is not held against it. */
const RETEST_LEVEL = 0.01;
const LEAST_FOR_CLASSIFIER = 10;
/** A side, to train on: fewer rows of a wide table. Every row is scored. */
const CLASSIFIER = { rows: 5000, cells: 600_000, leastRows: 500 };

/** Most shifted first. */
export const judgeColumns = (comparisons: readonly ColumnComparison[], level: number): ColumnShift[] =>
  comparisons
    .map((column): ColumnShift => {
      const shifted = (column.pValue * comparisons.length) / SHARES.columns <= level;
      return { ...column, shifted, separates: shifted && column.separation !== undefined };
    })
    .sort((a, b) => Number(b.shifted) - Number(a.shifted) || b.size - a.size || a.pValue - b.pValue);

/** `weights` has one for each source row, and they average 1. */
export function findShift(
  pairs: readonly ColumnPair[],
  level: number,
  key: Key,
  comparisons: readonly ColumnComparison[] = pairs.map(compareColumn),
): { findings: Findings; weights: Float64Array } {
  const columns = judgeColumns(comparisons, level);
  const sizes = bothSides(pairs[0]!, (values) => values.length);
  const moved = new Set(columns.flatMap(({ name, shifted }) => (shifted ? [name] : [])));
  const maxRows = Math.max(
    CLASSIFIER.leastRows,
    Math.min(CLASSIFIER.rows, Math.floor(CLASSIFIER.cells / pairs.length)),
  );
  const chances =
    Math.min(sizes.source, sizes.target) < LEAST_FOR_CLASSIFIER
      ? bothSides(sizes, (size) => new Float64Array(size).fill(0.5))
      : domainClassifier(toFeatures(pairs, moved), { seed: deriveKey(key, "classifier"), maxRows });
  const relation = mostChangedRelation(pairs, deriveKey(key, "relations"));
  const pValue = joinTests([
    [columns.reduce((least, column) => Math.min(least, column.pValue), 1) * pairs.length, SHARES.columns],
    [relation?.pValue ?? 1, SHARES.relations],
    [classifierTest(chances), SHARES.classifier],
  ]);

  const shifted = pValue <= level;
  // Without a shift, any weights would be noise.
  const ratios = bothSides(chances, (side) => side.map((chance) => (shifted ? odds(chance) : 1)));
  // Ionides (2008): capping at √n costs little bias.
  const { weights, effectiveShare } = importanceWeights(ratios.source, { cap: Math.sqrt(sizes.source) });
  const lead = columns[0]!;
  // The classifier needs rows to learn from. Values that the source plainly lacks set a floor without it.
  const uncoveredShare = Math.max(
    lead.shifted && lead.size >= SEPARATES ? lead.size : uncovered(ratios),
    unseenShare(pairs.filter(({ name }) => moved.has(name))),
  );
  const effectiveSampleShare = effectiveShare * (1 - uncoveredShare);
  const isPoor = uncoveredShare > LIMITS.poor || effectiveSampleShare < LIMITS.leastEffectiveShare;
  const findings: Findings = {
    shifted,
    pValue,
    columns,
    ...(relation && relation.pValue / SHARES.relations <= level && { relation }),
    overlap: uncoveredShare >= LIMITS.none ? "none" : isPoor ? "poor" : "good",
    uncoveredShare,
    effectiveSampleShare,
    effectiveSampleSize: effectiveSampleShare * sizes.source,
    weightsEffectiveSize: effectiveShare * sizes.source,
  };
  return { findings, weights };
}

/** The test of `findShift` after a correction, which spares the classifier if one column settles it. */
export function looksAlike(pairs: readonly ColumnPair[], key: Key): boolean {
  const comparisons = pairs.map(compareColumn);
  return (
    comparisons.every(({ pValue }) => (pValue * pairs.length) / SHARES.columns > RETEST_LEVEL) &&
    !findShift(pairs, RETEST_LEVEL, key, comparisons).findings.shifted
  );
}

const odds = (chance: number): number => (chance + 1e-9) / (1 - chance + 1e-9);

/** Whether out-of-fold chances rank the target's rows above the source's. */
function classifierTest(chances: Samples<Float64Array>): number {
  const all = joined([chances.source, chances.target]).sort();
  if (all[0] === all.at(-1)) return 1;
  const ranks = bothSides(chances, (side) => ranksAmong(all, side));
  const mean = bothSides(ranks, (side) => side.reduce((sum, rank) => sum + rank, 0) / side.length);
  if (mean.target <= mean.source) return 1;
  // Each fold both trains and is scored, which up to doubles the variance of the lead. So it counts for 1/√2.
  const excess = (mean.target - mean.source) * (1 - Math.SQRT1_2);
  return welchTest({ source: ranks.source, target: ranks.target.map((rank) => rank - excess) }).pValue / 2;
}

function uncovered({ source, target }: Samples<Float64Array>): number {
  const few = Math.max(UNCOVERED.sourceRows, Math.round(UNCOVERED.sourceShare * source.length));
  const edge = Math.max(UNCOVERED.ratio, source.toSorted().at(-few) ?? 0);
  return target.filter((ratio) => ratio > edge).length / target.length;
}
