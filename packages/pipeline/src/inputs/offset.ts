import { cholesky, deriveKey, type Key, type Matrix, permutation } from "@shiftwise/core";
import { type ColumnPair, sortedValues, withRows } from "../diagnosis/columns.js";
import { type Findings, looksAlike } from "../diagnosis/findings.js";
import { joined, mean, moments, upTo } from "../statistics.js";

export interface Offsets {
  /** The number columns whose whole distribution moved. */
  readonly columns: readonly string[];
  /** Whether the tables look alike once each of those is moved back. */
  readonly explains: boolean;
  /**
   * Why an instrument is likelier to have moved than the population. A normal population that is sampled elsewhere looks
   * exactly like one that is measured with an offset, so without such a sign the two cannot be told apart.
   */
  readonly sign?: string;
  /** The sign only tips the balance, so the target still counts as uncovered. */
  readonly isGuess?: boolean;
}

const MOST = { rows: 2000, columns: 100 };
const LEAST_ROWS = 50;
/** With fewer source rows for each column, chance correlations make any move look long and any two classes look apart. */
const ROWS_PER_COLUMN = 3;
/** The move breaks the columns' relations if it is this long in Mahalanobis distance, and this many times its plain length. */
const OFF_TREND = { distance: 2, times: 2 };
/** A uniform column has a kurtosis of -1.2, and can be moved by sampling elsewhere. Two humps have less. */
const SHAPED = { skew: 1, kurtosis: -1.45 };
/** A real population seldom moves in this many columns, each by this many standard deviations, and changes no further. */
const EVERY_COLUMN = { least: 3, move: 0.4 };
/** Half a normal has a skew of 1, half a triangle 0.57, and half a uniform a kurtosis of -1.2. */
const HUMPS = { errors: 1.6, skew: 0.35, kurtosis: -0.7 };

/** `classes` has each source row's class, or NaN. */
export function findOffsets(
  all: readonly ColumnPair[],
  findings: Findings,
  classes: Float64Array | undefined,
  key: Key,
): Offsets {
  const shifted = new Set(findings.columns.flatMap(({ name, shifted }) => (shifted ? [name] : [])));
  const [source, target] = [all[0]!.source, all[0]!.target].map(({ length }) =>
    permutation(deriveKey(key, length), length).subarray(0, MOST.rows),
  ) as [Int32Array, Int32Array];
  const pairs = withRows(all, { source, target });
  const numbers = pairs.filter((pair) => pair.type === "number" && new Set(sortedValues(pair.source)).size > 2);
  const moveOf = (pair: ColumnPair): number => mean(sortedValues(pair.target)) - mean(sortedValues(pair.source)) || 0;
  const moved = numbers.filter((pair) => shifted.has(pair.name) && moveOf(pair) !== 0);
  const columns = moved.map(({ name }) => name);
  if (moved.length === 0 || Math.min(source.length, target.length) < LEAST_ROWS) return { columns, explains: false };

  const restored = pairs.map((pair) => {
    if (!moved.includes(pair)) return pair;
    // Rounded readings would otherwise differ in where their ties fall.
    const step = finestStep(pair.source);
    const move = Math.round(moveOf(pair) / step) * step;
    const snap = (value: number): number => Math.round(value / step);
    return { ...pair, source: pair.source.map(snap), target: pair.target.map((value) => snap(value - move)) };
  });
  if (!looksAlike(restored, key)) return { columns, explains: false };

  const measured = [...new Set([...moved, ...numbers])].slice(0, MOST.columns).map((pair) => {
    const { mean: centre, sd, skew, kurtosis } = moments(sortedValues(pair.source));
    const isMoved = moved.includes(pair);
    const shaped = isMoved && (Math.abs(skew) > SHAPED.skew || kurtosis < SHAPED.kurtosis);
    return {
      scores: pair.source.map((value) => (value - centre) / sd || 0),
      move: isMoved ? moveOf(pair) / sd : 0,
      shaped,
    };
  });
  const scores = measured.map((column) => column.scores);
  const correlation = cholesky(correlations(scores));
  const solve = (values: number[]): Float64Array =>
    correlation.solve({ rows: values.length, cols: 1, data: Float64Array.from(values) }).data;
  const moves = measured.map(({ move }) => move);
  const distance = Math.sqrt(solve(moves).reduce((sum, value, at) => sum + value * moves[at]!, 0));

  const knowsRelations = source.length >= ROWS_PER_COLUMN * measured.length;
  const sign = measured.some(({ shaped }) => shaped)
    ? "a column kept its uneven shape as it moved"
    : knowsRelations && distance > Math.max(OFF_TREND.distance, OFF_TREND.times * Math.hypot(...moves))
      ? "the move breaks the way in which the columns go together"
      : knowsRelations &&
          classes &&
          formClusters(
            scores,
            Float64Array.from(source, (row) => classes[row]!),
            solve,
          )
        ? "the classes form clusters, which moved whole"
        : undefined;
  const allMoved = moves.length >= EVERY_COLUMN.least && moves.every((move) => Math.abs(move) > EVERY_COLUMN.move);
  return !sign && allMoved && findings.overlap !== "good"
    ? { columns, explains: true, sign: "every column moved at once with its spread unchanged", isGuess: true }
    : { columns, explains: true, sign };
}

function finestStep(values: Float64Array): number {
  const sorted = sortedValues(values);
  const range = sorted.at(-1)! - sorted[0]!;
  const least = sorted.reduce(
    (step, value, at) => (value > sorted[at - 1]! ? Math.min(step, value - sorted[at - 1]!) : step),
    range,
  );
  return Math.max(Number(least.toPrecision(6)), 1e-9 * range);
}

/** With a ridge, so that two near copies of a column do not make every move look long. */
function correlations(scores: readonly Float64Array[]): Matrix<Float64Array> {
  const size = scores.length;
  const data = new Float64Array(size * size).map((_, at) => {
    const [first, second] = [scores[Math.floor(at / size)]!, scores[at % size]!];
    return mean(first.map((value, row) => value * second[row]!)) + (first === second ? 0.02 : 0);
  });
  return { rows: size, cols: size, data };
}

/**
 * Whether the two commonest classes are bell-shaped humps along the line that best parts them. Classes that a rule cuts
 * out of one population are lopsided there, or flat.
 */
function formClusters(
  scores: readonly Float64Array[],
  classes: Float64Array,
  solve: (values: number[]) => Float64Array,
): boolean {
  const groups = [...new Set(classes)]
    .map((label) => upTo(classes.length).filter((row) => classes[row] === label))
    .sort((first, second) => second.length - first.length)
    .slice(0, 2);
  if (groups.length < 2 || groups[1]!.length < LEAST_ROWS / 2) return false;
  const centreOf = (rows: number[], column: Float64Array): number => mean(rows.map((row) => column[row]!));
  const direction = solve(scores.map((column) => centreOf(groups[1]!, column) - centreOf(groups[0]!, column)));
  const [low, high] = groups.map((rows) =>
    Float64Array.from(rows, (row) => scores.reduce((sum, column, at) => sum + direction[at]! * column[row]!, 0)),
  ) as [Float64Array, Float64Array];
  const [lowMean, highMean] = [mean(low), mean(high)];
  const outward = moments(joined([low.map((value) => lowMean - value), high.map((value) => value - highMean)]));
  const balanced = moments(joined([low.subarray(0, high.length), high]));
  const twoHumps = balanced.kurtosis < -HUMPS.errors * Math.sqrt(24 / (2 * high.length));
  return twoHumps && outward.skew < HUMPS.skew && outward.kurtosis > HUMPS.kurtosis;
}
