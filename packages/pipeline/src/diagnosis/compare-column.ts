import type { Samples } from "@shiftwise/shift";
import { countsTest, kolmogorovSmirnov, welchTest } from "@shiftwise/shift/discrepancy";
import { bothSides, type ColumnPair, countBelow, isCategorical, merged, ranksAmong, sortedValues } from "./columns.js";
import { countsRows, type Outside, outsideRange } from "./coverage.js";

/** How a column gives away a row's table: by its values, by counting rows, or by being empty in one table. */
export type Separation = "values" | "counter" | "empty";

/** How one column differs between the tables. */
export interface ColumnComparison extends Pick<ColumnPair, "name" | "type"> {
  /** From 0 to 1: about the share of rows that would have to change to make the column alike in both. */
  readonly size: number;
  /** For this column alone, before allowing for the others. */
  readonly pValue: number;
  /** The share of missing cells. */
  readonly missing: Samples<number>;
  /** For numbers, and for dates in days since 1970: the quartiles, where the column has values. */
  readonly quartiles?: Partial<Samples<readonly [number, number, number]>>;
  /** For categories and a few codes: the one whose share changed most, and its shares. */
  readonly mostChanged?: Samples<number> & { readonly category: string };
  /** The target's commonest categories that the source lacks. */
  readonly newCategories: readonly string[];
  /** The share of the target's rows that have any such category. */
  readonly newShare: number;
  /** How many such categories there are, listed or not. */
  readonly newCount: number;
  /** For numbers and dates: the target's values outside the source's range, if any. */
  readonly outside?: Outside;
  /** It means something only in a column that has shifted. */
  readonly separation?: Separation;
}

/** The size from which a column tells nearly every row's table. */
export const SEPARATES = 0.98;
/** Fewer values than this can lie apart from the other table's by chance. */
const LEAST_TO_SEPARATE = 10;
const MOST_BINS = 12;
const ROWS_PER_BIN = 15;
/** The mean of fewer ranks than this is not normal enough in its tails. */
const LEAST_FOR_RANKS = 20;
const NEW_LISTED = 20;
const MOST_CODES = 6;

/** A p-value, and its share of the level in a weighted Bonferroni test. */
type Part = readonly [pValue: number, weight: number];

export function joinTests(parts: readonly Part[]): number {
  const total = parts.reduce((sum, [, weight]) => sum + weight, 0);
  return Math.min(1, ...parts.map(([pValue, weight]) => (pValue * total) / weight));
}

export function compareColumn(pair: ColumnPair): ColumnComparison {
  const { name, type } = pair;
  const present = bothSides(pair, sortedValues);
  const gaps = {
    source: pair.source.length - present.source.length,
    target: pair.target.length - present.target.length,
  };
  const missing = { source: gaps.source / pair.source.length, target: gaps.target / pair.target.length };
  const { counts, tests, apart, ...detail } = isCategorical(pair) ? byCategory(pair, present) : byOrder(pair, present);

  const withGaps = { source: [...counts.source, gaps.source], target: [...counts.target, gaps.target] };
  if (gaps.source + gaps.target > 0) {
    const filled = { source: [present.source.length, gaps.source], target: [present.target.length, gaps.target] };
    tests.push([countsTest(filled).pValue, 0.4]);
  }
  // Bins blur a clean cut between the tables, which the largest gap between their distribution functions does not.
  const cut = apart * (1 - Math.min(missing.source, missing.target));
  const size = Math.max(totalVariationBeyondChance(withGaps), cut > 0.5 ? cut : 0);
  const outside = type === "number" || type === "date" ? outsideRange(present, pair.target.length) : undefined;
  const separation = separationOf({ type, size, missing }, present, { counts, apart });
  return {
    ...{ name, type, size, pValue: joinTests(tests), missing, newCategories: [], newShare: 0, newCount: 0 },
    ...detail,
    ...(outside && { outside }),
    ...(separation && { separation }),
  };
}

function separationOf(
  { type, size, missing }: Pick<ColumnComparison, "type" | "size" | "missing">,
  present: Samples<Float64Array>,
  { counts, apart }: Pick<Measured, "counts" | "apart">,
): Separation | undefined {
  const fewest = Math.min(present.source.length, present.target.length);
  const gapChange = Math.abs(missing.target - missing.source);
  if (gapChange >= SEPARATES || (fewest === 0 && gapChange > 0)) return "empty";
  if (size >= SEPARATES) return "values";
  if (type === "number" && countsRows(present)) return "counter";
  // Gaps in both tables hold the size down, however far apart the values lie.
  const valuesApart = fewest >= LEAST_TO_SEPARATE && Math.max(apart, totalVariationBeyondChance(counts)) >= SEPARATES;
  return valuesApart ? "values" : undefined;
}

type Detail = "quartiles" | "mostChanged" | "newCategories" | "newShare" | "newCount";

interface Measured extends Partial<Pick<ColumnComparison, Detail>> {
  readonly counts: Samples<number[]>;
  readonly tests: Part[];
  /** The Kolmogorov-Smirnov statistic, for values that have an order. */
  readonly apart: number;
}

const bothFilled = ({ source, target }: Samples<Float64Array>): boolean => source.length > 0 && target.length > 0;

function byCategory(pair: ColumnPair, present: Samples<Float64Array>): Measured {
  const names = pair.type === "boolean" ? ["no", "yes"] : pair.categories;
  const counts = bothSides(present, (values) => {
    const tally = new Array<number>(names.length).fill(0);
    for (const value of values) tally[value]!++;
    return tally;
  });
  const shares = names.map((category, at) => ({
    category,
    source: counts.source[at]! / pair.source.length,
    target: counts.target[at]! / pair.target.length,
  }));
  const novel = shares.filter(({ source, target }) => source === 0 && target > 0);
  return {
    counts,
    tests: bothFilled(present) && names.length > 1 ? [[countsTest(counts).pValue, 1]] : [],
    apart: 0,
    mostChanged: mostChangedOf(shares),
    newCategories: novel.slice(0, NEW_LISTED).map(({ category }) => category),
    newShare: novel.reduce((sum, { target }) => sum + target, 0),
    newCount: novel.length,
  };
}

type Shares = NonNullable<ColumnComparison["mostChanged"]>;

function mostChangedOf(shares: readonly Shares[]): Shares | undefined {
  // Of two that changed equally, as yes and no do, the one that grew reads better.
  const change = ({ source, target }: Shares): number => Math.abs(target - source + 1e-9);
  return shares.toSorted((first, second) => change(second) - change(first))[0];
}

/** Quartiles say little of a column of a few codes, such as 0 and 1. */
function mostChangedCode(all: Float64Array, present: Samples<Float64Array>): Shares | undefined {
  const shares: Shares[] = [];
  for (let at = 0; at < all.length; at = countBelow(all, all[at]!, true)) {
    if (shares.length === MOST_CODES) return undefined;
    const shareIn = (values: Float64Array): number =>
      (countBelow(values, all[at]!, true) - countBelow(values, all[at]!)) / Math.max(1, values.length);
    shares.push({ category: String(all[at]), ...bothSides(present, shareIn) });
  }
  return mostChangedOf(shares);
}

/** Ranks see a move best, bins a change of spread or shape, and the Kolmogorov-Smirnov test needs neither many rows. */
function byOrder({ type }: ColumnPair, present: Samples<Float64Array>): Measured {
  const all = merged(present);
  const fewest = Math.min(present.source.length, present.target.length);
  const bins = Math.max(2, Math.min(MOST_BINS, Math.floor(fewest / ROWS_PER_BIN)));
  const cuts = Array.from({ length: bins - 1 }, (_, at) => all[Math.floor(((at + 1) * all.length) / bins)] ?? 0);
  // Cutting on both sides of a value that fills whole bins gives it a bin to itself.
  const isCommon = (cut: number): boolean => countBelow(all, cut, true) - countBelow(all, cut) >= all.length / bins;
  const counts = bothSides(present, (values) => {
    const ends = [...new Set(cuts)].flatMap((cut) => [
      countBelow(values, cut),
      ...(isCommon(cut) ? [countBelow(values, cut, true)] : []),
    ]);
    return [...ends, values.length].map((end, at) => end - (ends[at - 1] ?? 0));
  });
  const quartilesOf = (values: Float64Array): [number, number, number] | undefined =>
    values.length === 0
      ? undefined
      : ([0.25, 0.5, 0.75].map((share) => values[Math.floor(share * values.length)]!) as [number, number, number]);
  const measured = {
    counts,
    ...(type !== "text" && { quartiles: bothSides(present, quartilesOf) }),
    ...(type === "number" && { mostChanged: mostChangedCode(all, present) }),
  };
  if (!bothFilled(present)) return { ...measured, tests: [], apart: 0 };

  const { statistic, pValue } = kolmogorovSmirnov(present);
  const tests: Part[] = [
    [pValue, 0.15],
    [countsTest(counts).pValue, 0.25],
  ];
  // A column that is mostly one value has ranks as skewed as a rare event's count.
  const median = all[all.length >> 1]!;
  if (fewest >= LEAST_FOR_RANKS && countBelow(all, median, true) - countBelow(all, median) < 0.6 * all.length)
    tests.push([welchTest(bothSides(present, (values) => ranksAmong(all, values))).pValue, 0.6]);
  return { ...measured, tests, apart: statistic };
}

/** Total variation between two histograms, rescaled so that what sampling alone gives on average comes to 0. */
function totalVariationBeyondChance({ source, target }: Samples<readonly number[]>): number {
  const [rows, others] = [source, target].map((counts) => counts.reduce((sum, count) => sum + count, 0)) as [
    number,
    number,
  ];
  let [seen, byChance] = [0, 0];
  source.forEach((count, at) => {
    const share = (count + target[at]!) / (rows + others);
    seen += Math.abs(count / rows - target[at]! / others) / 2;
    byChance += Math.sqrt((share * (1 - share) * (1 / rows + 1 / others)) / (2 * Math.PI));
  });
  return seen > byChance ? Math.min(1, (seen - byChance) / (1 - byChance)) : 0;
}
