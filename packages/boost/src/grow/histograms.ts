import { InputError } from "@shiftwise/core";
import {
  BIN_BYTES,
  CELLS_AT_ONCE,
  ENTRY_BYTES,
  type Kernels,
  MOST_BYTES,
  RESULT_BYTES,
  SCAN,
  startKernels,
} from "./kernels.js";
import { ROW_BYTES, type RowPlaces, Rows, type Sums } from "./rows.js";

/** A cell that a tree may split on. `direction` is 1 or −1 if the score may only rise or only fall with it, and else 0. */
export interface Candidate {
  readonly cell: number;
  readonly direction: number;
}

/** Rows up to this bin of the candidate go to the first child. */
export interface Cut {
  readonly candidate: number;
  readonly bin: number;
  readonly gain: number;
}

/** Rows are tallied in runs of this many, whose bins stay in the cache from one group of cells to the next. */
const RUN = 1024;

/** The memory in which trees grow: the binned rows, their gradients, and a histogram for each leaf. */
export class Histograms {
  readonly rows: Rows;
  readonly cells: number;

  private readonly kernels: Kernels;
  private readonly integers: Int32Array;
  private readonly floats: Float32Array;
  private readonly places: Readonly<Record<"settings" | "entries" | "results" | "gains" | "slots", number>>;
  private readonly slotBytes: number;
  private count = 0;
  private usedBytes = 0;

  /** `sizes` has each cell's number of bins. */
  constructor(
    rows: number,
    private readonly sizes: readonly number[],
    slots: number,
  ) {
    this.cells = sizes.length;
    // The last bins take the tallies that fill up a group of cells.
    this.slotBytes = sizes.reduce((sum, size) => sum + bytesOf(size), bytesOf(256));
    let end = 0;
    const take = (bytes: number): number => (end += 16 * Math.ceil(bytes / 16)) - 16 * Math.ceil(bytes / 16);
    const first = { result: take(16), bins: take(rows * this.cells) };
    const ofRows = Object.entries(ROW_BYTES).map(([name, bytes]) => [name, take(rows * bytes)]);
    this.places = {
      settings: take(4 * SCAN.length),
      entries: take((this.cells + CELLS_AT_ONCE) * ENTRY_BYTES),
      results: take(this.cells * RESULT_BYTES),
      gains: take(this.slotBytes / 4),
      slots: take(slots * this.slotBytes),
    };
    if (end > MOST_BYTES)
      throw new InputError("TOO_LARGE", "The trees would need over 2 GB. Give fewer rows, columns, bins or leaves.");
    const { kernels, buffer } = startKernels(end);
    [this.kernels, this.integers, this.floats] = [kernels, new Int32Array(buffer), new Float32Array(buffer)];
    this.rows = new Rows(rows, this.cells, kernels, buffer, { ...first, ...Object.fromEntries(ofRows) } as RowPlaces);
  }

  /** Lays the histograms out for one tree. */
  use(candidates: readonly Candidate[]): void {
    [this.count, this.usedBytes] = [candidates.length, 0];
    let at = this.places.entries / 4;
    for (const { cell, direction } of candidates) {
      this.integers[at] = cell;
      this.integers[at + 1] = this.usedBytes;
      this.usedBytes += this.integers[at + 2] = bytesOf(this.sizes[cell]!);
      this.floats[at + 3] = direction;
      at += 4;
    }
    for (let spare = 0; spare < CELLS_AT_ONCE; spare++, at += 4)
      [this.integers[at], this.integers[at + 1]] = [0, this.slotBytes - bytesOf(256)];
  }

  /** Makes `slot` the histogram of a range of the rows' `order`. */
  tally(slot: number, start: number, end: number): void {
    const { order, bins, gradients } = this.rows.places;
    const { entries } = this.places;
    const histogram = this.slotAt(slot);
    this.integers.fill(0, histogram / 4, (histogram + this.usedBytes) / 4);
    const entriesEnd = this.entryAt(this.count);
    for (let from = start; from < end; from += RUN) {
      const to = Math.min(end, from + RUN);
      this.kernels.tally(order + 4 * from, order + 4 * to, entries, entriesEnd, bins, this.cells, gradients, histogram);
    }
  }

  subtract(slot: number, other: number): void {
    this.kernels.subtract(this.slotAt(slot), this.slotAt(slot) + this.usedBytes, this.slotAt(other));
  }

  /** Scores every cut of a leaf. With `adds`, the gains join those of the leaves that were scanned before. */
  scan(slot: number, sums: Sums, ridge: number, leastRows: number, adds: boolean): void {
    const { integers, floats } = this;
    const { settings, entries, gains, results } = this.places;
    const at = settings / 4;
    integers[at + SCAN.slope] = sums.slope;
    integers[at + SCAN.curvature] = sums.curvature;
    integers[at + SCAN.rows] = sums.rows;
    integers[at + SCAN.keeps] = adds ? -1 : 0;
    floats[at + SCAN.ridge] = ridge;
    floats[at + SCAN.leastRows] = leastRows;
    floats[at + SCAN.ownGain] = (sums.slope * sums.slope) / (sums.curvature + ridge);
    this.kernels.scan(entries, this.entryAt(this.count), this.slotAt(slot), gains, results, settings);
  }

  /** After `scan`: a candidate's highest gain, or 0. */
  bestGain(candidate: number): number {
    const { floats } = this;
    const at = (this.places.results + candidate * RESULT_BYTES) / 4;
    return Math.max(floats[at]!, floats[at + 1]!, floats[at + 2]!, floats[at + 3]!);
  }

  /** The first bin that has it. */
  bestBin(candidate: number): number {
    const [at, gain] = [(this.places.results + candidate * RESULT_BYTES) / 4, this.bestGain(candidate)];
    let bin = Infinity;
    for (let lane = 0; lane < 4; lane++)
      if (this.floats[at + lane] === gain) bin = Math.min(bin, this.integers[at + 4 + lane]!);
    return bin;
  }

  /** Of the rows that a cut sends to the first child. */
  sumsUpTo(slot: number, { candidate, bin }: Cut): Sums {
    const first = (this.slotAt(slot) + this.firstByte(candidate)) / 4;
    let [slope, curvature, rows] = [0, 0, 0];
    for (let at = first; at <= first + 4 * bin; at += 4) {
      slope += this.integers[at]!;
      curvature += this.integers[at + 1]!;
      rows += this.integers[at + 2]!;
    }
    return { slope, curvature, rows };
  }

  private slotAt(slot: number): number {
    return this.places.slots + slot * this.slotBytes;
  }

  private entryAt(candidate: number): number {
    return this.places.entries + candidate * ENTRY_BYTES;
  }

  private firstByte(candidate: number): number {
    return this.integers[this.entryAt(candidate) / 4 + 1]!;
  }
}

/** Bins are scanned in fours. */
const bytesOf = (bins: number): number => 4 * BIN_BYTES * Math.ceil(bins / 4);
