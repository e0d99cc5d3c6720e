// The ways in which a table may hold many rows for each subject, such as a patient, a machine or a day.
import type { Feature, Matrix } from "@shiftwise/core";
import { upTo } from "@shiftwise/core/statistics";
import { groupCells, type Table } from "@shiftwise/datasets";
import { quoted } from "../wording/words.js";
import { Grouping } from "./grouping.js";

export interface Partition {
  /** Each row's group, as the number of its first row. */
  readonly ids: Float64Array;
  /** The column whose values are the groups, if one is. */
  readonly column?: string;
  /** What reveals them, in words. */
  readonly by: string;
}

/** Fewer groups, or a larger one, are kinds of rows and no sample of subjects. A guess from the values alone needs more. */
const GROUPS = { least: 10, leastUnordered: 30, largestShare: 0.2, mostShare: 0.75 };
/** A column lies in blocks if it changes between neighbouring rows at most this share as often as in random order. */
const STICKY = 0.6;
const MOST_OF_A_KIND = 4;

function isSample(ids: Float64Array, least = GROUPS.least): boolean {
  const sizes = new Int32Array(ids.length);
  let count = 0;
  for (let row = 0; row < ids.length; row++) {
    const size = ++sizes[ids[row]!]!;
    if (size === 1) count++;
    if (size > GROUPS.largestShare * ids.length) return false;
  }
  return count >= least && count <= GROUPS.mostShare * ids.length;
}

/** The features of `x` that vary in the table, but never within a group. */
export function constantWithin({ rows, cols, data }: Matrix, ids: Float64Array): number[] {
  return upTo(cols).filter((col) => {
    let varies = false;
    for (let row = 0; row < rows; row++) {
      if (data[row * cols + col] !== data[ids[row]! * cols + col]) return false;
      varies ||= data[row * cols + col] !== data[col];
    }
    return varies;
  });
}

/** By the values of each named column. */
export function byColumns(table: Table, columns: readonly string[]): Partition[] {
  return columns.flatMap((column) => {
    const ids = new Grouping(table.rows).joinAll(groupCells(table, column).ids).ids();
    return isSample(ids) ? [{ ids, column, by: `the column "${column}"` }] : [];
  });
}

const namesOf = (features: readonly Feature[], some: readonly number[]): string =>
  quoted([...new Set(some.map((at) => features[at]!.column))]);

/** By runs of rows in which some columns stay the same. The columns that change least often are taken first. */
export function byBlocks(x: Matrix, features: readonly Feature[]): Partition[] {
  const { rows, cols, data } = x;
  const [beside, apart] = [new Int32Array(cols), new Int32Array(cols)];
  for (let row = 1; row < rows; row++) {
    const other = Math.floor(((row * 0.618034) % 1) * rows);
    for (let col = 0; col < cols; col++) {
      if (data[row * cols + col] !== data[(row - 1) * cols + col]) beside[col]!++;
      if (data[row * cols + col] !== data[other * cols + col]) apart[col]!++;
    }
  }
  const sticky = upTo(cols).filter((col) => beside[col]! > 0 && beside[col]! <= STICKY * apart[col]!);
  const starts = new Uint8Array(rows);
  const found: Float64Array[] = [];
  let count = 1;
  for (const col of sticky.sort((first, second) => beside[first]! - beside[second]!)) {
    for (let row = 1; row < rows; row++) if (data[row * cols + col] !== data[(row - 1) * cols + col]) starts[row] = 1;
    const [earlier, ids] = [count, new Float64Array(rows)];
    for (let row = 1; row < rows; row++) ids[row] = starts[row] ? row : ids[row - 1]!;
    count = starts.reduce((sum, start) => sum + start, 1);
    // More columns only add blocks.
    if (count > GROUPS.mostShare * rows) break;
    // A column that adds only a few blocks completes the last partition.
    if (count < 1.5 * earlier && isSample(ids)) found.pop();
    if (found.length === MOST_OF_A_KIND) break;
    if (isSample(ids)) found.push(ids);
  }
  return found.map((ids) => ({ ids, by: `blocks of rows with the same ${namesOf(features, constantWithin(x, ids))}` }));
}

/** In any order of the rows: by a number column of many values, each of which settles another number column too. */
export function byTraits(x: Matrix, features: readonly Feature[]): Partition[] {
  const numbers = upTo(x.cols).filter((col) => features[col]!.role === "value");
  const found: Partition[] = [];
  const used = new Set<number>();
  for (const col of numbers) {
    const traits = found.length < MOST_OF_A_KIND && !used.has(col) ? traitsOf(x, col, numbers) : undefined;
    if (!traits || !isSample(traits.ids, GROUPS.leastUnordered)) continue;
    for (const other of traits.settled) used.add(other);
    found.push({ ids: traits.ids, by: `rows with the same ${namesOf(features, [col, ...traits.settled])}` });
  }
  return found;
}

/** The groups of one column's values, and the other columns that are constant within them, unless none is. */
function traitsOf(
  { rows, cols, data }: Matrix,
  col: number,
  numbers: readonly number[],
): { ids: Float64Array; settled: number[] } | undefined {
  const [firsts, ids] = [new Map<number, number>(), new Float64Array(rows)];
  let settled = numbers.filter((other) => other !== col);
  for (let row = 0; row < rows; row++) {
    const first = (ids[row] = firsts.get(data[row * cols + col]!) ?? row);
    if (first === row) firsts.set(data[row * cols + col]!, row);
    else settled = settled.filter((other) => data[row * cols + other] === data[first * cols + other]);
    if (settled.length === 0 || firsts.size > GROUPS.mostShare * rows) return undefined;
  }
  return { ids, settled };
}
