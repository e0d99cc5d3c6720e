// What `monitor` compares each column with.
import { atShare, columnOf, groupRows, mean, upTo } from "@shiftwise/core/statistics";
import {
  binCount,
  binsOf,
  BLANK,
  type ColumnMemory,
  type EncodedRows,
  type Encoding,
  FIRST_VALUE,
  isOrdered,
  largest,
  type Memory,
  movesBetween,
  sharesOf,
  sizeOf,
  type WatchedColumn,
  watchedColumns,
} from "@shiftwise/model/parts";

/** A number has up to `most` bins, of at least `rows` each. Their ends are rounded to `step` standard deviations, so that none is a cell. */
const BINS = { most: 10, rows: 20, step: 1 / 16 };
/** Each duration is this many times as short as the one before, from the whole span on, while a stretch has `rows` on average. */
const STRETCHES = { shorter: 3, most: 7, rows: 12 };
/** A stretch's move is within chance up to this many times 1 / √rows, as in Kolmogorov's test at a level of 1 in 1,500. */
const BY_CHANCE = 2;
/** The rows that `update` has had lately count as at most this many beside new ones. */
const RECENT_ROWS = 200;

const short = (value: number): number => Number(value.toPrecision(3));

const beyondChance = (move: number, rows: number): number => (move > BY_CHANCE / Math.sqrt(rows) ? move : 0);

function edgesOf(column: WatchedColumn, rows: EncodedRows): number[] {
  if (!isOrdered(column)) return [];
  const bins = binsOf(column, [], rows);
  const values = columnOf(rows.x, column.features[0]!)
    .filter((_, row) => bins[row] === FIRST_VALUE)
    .sort();
  const count = Math.max(2, Math.min(BINS.most, Math.floor(values.length / BINS.rows)));
  const above = (value: number): number => BINS.step * (Math.floor(value / BINS.step) + 1);
  const edges = upTo(count - 1).map((at) => above(atShare(values, (at + 1) / count)));
  // A column that mostly has its highest value is still cut, just below that.
  const below = above(values.at(-1)!) - BINS.step;
  const cuts = [...new Set(edges.map((edge) => Math.min(edge, below)))];
  return cuts.filter(
    (edge, at) => edge > values[0]! && values.some((value) => value <= edge && value > (cuts[at - 1] ?? -Infinity)),
  );
}

/** The rows of each stretch of time, for ever shorter durations. */
function stretchesOf(times: Float64Array): { duration: number; rows: number[][] }[] {
  const sorted = times.toSorted();
  const [first, span] = [atShare(sorted, 0.01), atShare(sorted, 0.99) - atShare(sorted, 0.01) || 1];
  return upTo(STRETCHES.most)
    .map((at) => span / STRETCHES.shorter ** (at + 1))
    .map((duration) => ({ duration, rows: groupRows(times.map((time) => Math.floor((time - first) / duration))) }))
    .filter(({ rows }, at) => at === 0 || times.length >= STRETCHES.rows * rows.length);
}

/** `times` are in the time column's own unit. */
export function rememberColumns(
  model: Encoding,
  rows: EncodedRows,
  times?: Float64Array,
): Pick<Memory, "columns" | "durations"> {
  const stretches = times ? stretchesOf(times) : [];
  const columns = watchedColumns(model).map((column): ColumnMemory => {
    const edges = edgesOf(column, rows);
    const [bins, count] = [binsOf(column, edges, rows), binCount(column, edges)];
    const shares = sharesOf(bins, count);
    const values = isOrdered(column) ? columnOf(rows.x, column.features[0]!) : new Float64Array();
    const centreOf = (at: number): number => mean(values.filter((_, row) => bins[row] === FIRST_VALUE + at)) || 0;
    const inStretches = stretches.map((each) =>
      each.rows.map((own) => ({ rows: own.length, now: sharesOf(bins, count, own) })),
    );
    const wanderBy = (moveTo: (now: readonly number[]) => number): number[] =>
      inStretches.map((each) =>
        short(Math.max(0, ...each.map(({ rows: size, now }) => beyondChance(moveTo(now), size)))),
      );
    return {
      edges,
      centres: upTo(edges.length + 1).map((at) => BINS.step * Math.round(centreOf(at) / BINS.step)),
      trained: { rows: bins.length, shares: shares.map((share) => Number(share.toFixed(5))) },
      wander: wanderBy((now) => sizeOf(largest(movesBetween(shares, now, isOrdered(column))))),
      blankWander: wanderBy((now) => now[BLANK]! - shares[BLANK]!),
    };
  });
  return { columns, durations: stretches.map(({ duration }) => short(duration)) };
}

/** The columns' memory once `update` has had these rows. */
export function withRecent(model: Encoding, columns: readonly ColumnMemory[], rows: EncodedRows): ColumnMemory[] {
  return watchedColumns(model).map((column, at) => {
    const { edges, trained, recent = trained } = columns[at]!;
    const own = sharesOf(binsOf(column, edges, rows), binCount(column, edges));
    // So a few rows never stand alone, and many leave nothing of the earlier ones.
    const kept = Math.max(0, RECENT_ROWS - rows.x.rows);
    const shares = own.map((share, bin) => Number(mean([share, recent.shares[bin]!], [rows.x.rows, kept]).toFixed(5)));
    return { ...columns[at]!, recent: { rows: rows.x.rows + kept, shares } };
  });
}
