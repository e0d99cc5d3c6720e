// Turns columns into the cells that trees split on, and cells into bins.
import { deriveKey, type Key, type Matrix, permutation } from "@shiftwise/core";
import { type Cell, cellValue } from "./forest/forest.js";

export interface BinnedCell {
  readonly cell: Cell;
  /** Rising. A value's bin is the number of these that lie below it. */
  readonly edges: Float32Array;
  /** The only member that may use it. */
  readonly member?: number;
  /** The value that each training row is given. */
  readonly values: () => Float32Array;
}

/** What a member starts from. `slopes` and `curvatures` are `[outputs, rows]`, and 0 for the rows that it holds out. */
export interface FirstStep {
  readonly slopes: Float32Array;
  readonly curvatures: Float32Array;
}

const EDGE_ROWS = 20_000;
/** Nearly the largest float32. */
const FAR = 3e38;
/** A category's mean starts from this many average rows. */
const PRIOR_ROWS = 2;
/** With this many rows, one label hardly moves it. */
const COMMON_ROWS = 20;
/** Among many classes, categories get a mean for only so many of the commonest. */
const MOST_MEANS = 6;

/** Halfway between values, so that each bin has about as many rows. A value with more than that has a bin to itself. */
function edgesOf(values: Float32Array, bins: number): Float32Array {
  const count = Math.min(values.length, EDGE_ROWS);
  // A golden stride falls in step with no cycle of the rows.
  const rowAt = (at: number): number =>
    count < values.length ? Math.floor(((at * 0.6180339887498949) % 1) * values.length) : at;
  const sorted = new Float32Array(count).map((_, at) => values[rowAt(at)]!).sort();
  const ends: number[] = [];
  for (let at = 1; at <= count; at++) if (sorted[at] !== sorted[at - 1]) ends.push(at);
  const edges: number[] = [];
  let start = 0;
  for (let run = 0; run < ends.length - 1; run++) {
    const [end, left] = [ends[run]!, bins - edges.length];
    const size = (count - start) / left;
    const isFull = end - start >= size || ends[run + 1]! - end >= size || ends.length - run <= left;
    if (left <= 1 || !(isFull || sorted[end - 1]! <= -FAR / 2 || sorted[end]! >= FAR / 2)) continue;
    const [below, above] = [sorted[end - 1]!, sorted[end]!];
    const middle = Math.fround(below / 2 + above / 2);
    edges.push(middle < above ? middle : below);
    start = end;
  }
  // A rare value that the sample missed still parts from the rest.
  if (edges.length === 0 && count < values.length)
    return edgesOf(Float32Array.from(new Set(values)).subarray(0, EDGE_ROWS), bins);
  return Float32Array.from(edges);
}

export function binInto(
  bins: Uint8Array,
  first: number,
  stride: number,
  { edges, values: valuesOf }: BinnedCell,
): void {
  const [values, padded] = [valuesOf(), new Float32Array(256).fill(Infinity)];
  padded.set(edges);
  const top = 1 << (31 - Math.clz32(edges.length));
  for (let row = 0; row < values.length; row++) {
    const value = values[row]!;
    let bin = 0;
    for (let step = top; step > 0; step >>= 1) bin += step * +(value > padded[bin + step - 1]!);
    bins[first + row * stride] = bin;
  }
}

function columnAt({ rows, cols, data }: Matrix, cell: Cell): Float32Array {
  const values = new Float32Array(rows);
  for (let row = 0; row < rows; row++) values[row] = cellValue(cell, data[row * cols + cell.column]!);
  return values;
}

function binned(x: Matrix, cell: Cell, bins: number): BinnedCell {
  return { cell, edges: edgesOf(columnAt(x, cell), bins), values: () => columnAt(x, cell) };
}

/** With blanks a column gives two cells, so that each split can send them either way. Without, they go with the middle. */
export function numberCells(x: Matrix, column: number, bins: number): BinnedCell[] {
  const values = columnAt(x, { column, blank: NaN });
  if (values.includes(NaN)) return [-FAR, FAR].map((blank) => binned(x, { column, blank }, bins));
  const edges = edgesOf(values, bins);
  const cell = { column, blank: edges[edges.length >> 1] ?? 0 };
  return [{ cell, edges, values: () => columnAt(x, cell) }];
}

/**
 * A category stands for the mean label of its rows, as the first Newton step gives it. In training, the row of a rare one gets
 * the mean of earlier rows only, in a random order, so that its own label cannot leak in (Prokhorenkova et al., 2018). A common
 * one keeps one value, which lets a split single it out. One more cell ranks the categories by their number of rows.
 */
export function categoryCells(
  x: Matrix,
  column: number,
  bins: number,
  firstSteps: readonly FirstStep[],
  key: Key,
): BinnedCell[] {
  const given = columnAt(x, { column, blank: -1 });
  const levels = given.reduce((most, code) => Math.max(most, code + 1), 0);
  // A blank is one more category.
  const codes = Int32Array.from(given, (code) => (code < 0 ? levels : code));
  const counts = new Float64Array(levels + 1);
  for (const code of codes) counts[code]!++;
  const present = [...counts.keys()]
    .filter((code) => counts[code]! > 0)
    .sort((first, second) => counts[second]! - counts[first]!);
  const cellOf = (table: Float32Array): Cell => ({
    column,
    blank: table[levels]!,
    table: Array.from(table.subarray(0, levels)),
  });
  const ranks = new Float32Array(levels + 1).fill(present.length);
  present.forEach((code, rank) => (ranks[code] = rank));
  const ranked = binned(x, cellOf(ranks), bins);
  if (present.length <= 2) return [ranked];

  function meansBy(
    { slopes, curvatures, mass }: Output,
    member: number,
  ): { values: Float32Array; table: Float32Array } {
    const [sums, masses] = [new Float64Array(levels + 1), counts.map(() => (PRIOR_ROWS * mass) / x.rows || 1)];
    const values = new Float32Array(x.rows);
    for (const row of permutation(deriveKey(key, member), x.rows)) {
      const code = codes[row]!;
      values[row] = sums[code]! / masses[code]!;
      sums[code]! -= slopes[row]!;
      masses[code]! += curvatures[row]!;
    }
    const table = Float32Array.from(sums, (sum, code) => sum / masses[code]!);
    // A held-out row is scored as a new one would be.
    codes.forEach(
      (code, row) => (curvatures[row] === 0 || counts[code]! >= COMMON_ROWS) && (values[row] = table[code]!),
    );
    return { values, table };
  }
  const means = firstSteps.flatMap((step, member) =>
    commonestOutputs(step, x.rows).map((output): BinnedCell => {
      const { values, table } = meansBy(output, member);
      return {
        cell: cellOf(table),
        edges: edgesOf(values, bins),
        member,
        values: () => meansBy(output, member).values,
      };
    }),
  );
  return [ranked, ...means];
}

type Output = FirstStep & { readonly mass: number };

function commonestOutputs({ slopes, curvatures }: FirstStep, rows: number): Output[] {
  const outputs = Array.from({ length: slopes.length / rows }, (_, output) => {
    const [own, bends] = [slopes, curvatures].map((all) => all.subarray(output * rows, (output + 1) * rows));
    return { slopes: own!, curvatures: bends!, mass: bends!.reduce((sum, each) => sum + each, 0) };
  });
  return outputs.sort((first, second) => second.mass - first.mass).slice(0, MOST_MEANS);
}
