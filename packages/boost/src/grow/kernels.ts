// The loops over histograms. A bin is four 32-bit integers: the sums of its rows' slopes and curvatures, their number, and
// a spare. Integer sums are exact, so they do not depend on the order of the rows, and a sibling's follow by subtraction.
import {
  type Code,
  encodeModule,
  f32x4,
  type FunctionBuilder,
  i32,
  i32x4,
  load,
  loadByte,
  loadInteger,
  loadSplat,
  store,
  v128,
} from "@shiftwise/core/wasm";
import { at, declare, integer, step, until } from "./assembly.js";
import { type RowKernels, rowKernels } from "./row-kernels.js";

export const BIN_BYTES = 16;
/** Cells are tallied this many at a time, so that their bins stay in the first cache. */
export const CELLS_AT_ONCE = 4;
/** An entry of the list of cells: its place in a row, its first bin's byte, its bins' bytes, and its direction as a float. */
export const ENTRY_BYTES = 16;
/** A cell's result: the best gain in each of four lanes, and the bins that have them. */
export const RESULT_BYTES = 32;
/** The floats that `scan` reads: the node's sums, and its settings. `keeps` is a mask on the gains that are there. */
export const SCAN = {
  slope: 0,
  curvature: 1,
  rows: 2,
  ridge: 3,
  leastRows: 4,
  ownGain: 5,
  keeps: 6,
  length: 8,
} as const;

/** All arguments are byte addresses, but for `stride`, the bytes in a row of `bins`. */
export interface Kernels extends RowKernels {
  /** Adds the rows that `order` lists to a histogram. */
  tally(
    order: number,
    orderEnd: number,
    cells: number,
    cellsEnd: number,
    bins: number,
    stride: number,
    gradients: number,
    histogram: number,
  ): void;
  subtract(from: number, fromEnd: number, other: number): void;
  /** Adds the gain of every cut to `gains`, and notes the best of each cell. */
  scan(cells: number, cellsEnd: number, histogram: number, gains: number, results: number, settings: number): void;
}

function tally(): FunctionBuilder {
  const [code, { order, orderEnd, cells, cellsEnd, bins, stride, gradients, histogram }] = declare(
    "order",
    "orderEnd",
    "cells",
    "cellsEnd",
    "bins",
    "stride",
    "gradients",
    "histogram",
  );
  until(code, cells, cellsEnd, CELLS_AT_ONCE * ENTRY_BYTES, () => {
    const entries = Array.from({ length: CELLS_AT_ONCE }, (_, cell) => ({
      place: integer(code, i32.add(bins.get, loadInteger(at(cells.get, cell * ENTRY_BYTES)))),
      first: integer(code, i32.add(histogram.get, loadInteger(at(cells.get, cell * ENTRY_BYTES + 4)))),
    }));
    const pointer = integer(code, order.get);
    until(code, pointer, orderEnd, 4, () => {
      const row = integer(code, loadInteger(at(pointer.get)));
      const gradient = code.bind(load(at(i32.add(gradients.get, i32.mul(row.get, i32.constant(BIN_BYTES))))));
      row.set(i32.mul(row.get, stride.get));
      for (const { place, first } of entries) {
        const own = i32.mul(loadByte(at(i32.add(row.get, place.get))), i32.constant(BIN_BYTES));
        const bin = at(integer(code, i32.add(first.get, own)).get);
        code.emit(store(bin, i32x4.add(load(bin), gradient)));
      }
    });
  });
  return code;
}

function subtract(): FunctionBuilder {
  const [code, { from, fromEnd, other }] = declare("from", "fromEnd", "other");
  until(code, from, fromEnd, BIN_BYTES, () => {
    code.emit(store(at(from.get), i32x4.sub(load(at(from.get)), load(at(other.get)))));
    step(other, BIN_BYTES);
  });
  return code;
}

/** Four bins at a time. A cut's gain is Σ slope² / (curvature + ridge) over its sides (Chen and Guestrin, 2016). */
function scan(): FunctionBuilder {
  const [code, { cells, cellsEnd, histogram, gains, results, settings }] = declare(
    "cells",
    "cellsEnd",
    "histogram",
    "gains",
    "results",
    "settings",
  );
  const setting = (name: keyof typeof SCAN): Code => loadSplat(at(settings.get, 4 * SCAN[name]));
  const zero = i32x4.constant(0);
  until(code, cells, cellsEnd, ENTRY_BYTES, () => {
    const bin = integer(code, i32.add(histogram.get, loadInteger(at(cells.get, 4))));
    const end = integer(code, i32.add(bin.get, loadInteger(at(cells.get, 8))));
    const [sum, best, bestBins] = [code.variable(zero), code.variable(zero), code.variable(zero)];
    const places = code.variable(i32x4.lanes([0, 1, 2, 3]));
    until(code, bin, end, 4 * BIN_BYTES, () => {
      const [a, b, c, d] = [0, 1, 2, 3].map((next) => {
        sum.set(i32x4.add(sum.get, load(at(bin.get, next * BIN_BYTES))));
        return code.bind(sum.get);
      }) as [Code, Code, Code, Code];
      const [ab, cd] = [code.bind(v128.shuffle(a, b, [0, 4, 1, 5])), code.bind(v128.shuffle(c, d, [0, 4, 1, 5]))];
      const counts = v128.shuffle(v128.shuffle(a, b, [2, 6, 3, 7]), v128.shuffle(c, d, [2, 6, 3, 7]), [0, 1, 4, 5]);
      const sidesOf = (first: Code, name: keyof typeof SCAN): [Code, Code] => {
        const own = code.bind(first);
        return [code.bind(f32x4.fromI32x4(own)), code.bind(f32x4.fromI32x4(i32x4.sub(setting(name), own)))];
      };
      const slopes = sidesOf(v128.shuffle(ab, cd, [0, 1, 4, 5]), "slope");
      const curvatures = sidesOf(v128.shuffle(ab, cd, [2, 3, 6, 7]), "curvature");
      const rows = sidesOf(counts, "rows");
      const [low, high] = [0, 1].map((side) =>
        code.bind(f32x4.div(slopes[side]!, f32x4.add(curvatures[side]!, setting("ridge")))),
      ) as [Code, Code];
      const gain = f32x4.sub(f32x4.add(f32x4.mul(low, slopes[0]), f32x4.mul(high, slopes[1])), setting("ownGain"));
      // A leaf's score is the negative of `low` or `high`.
      const isInOrder = f32x4.lessEqual(zero, f32x4.mul(f32x4.sub(low, high), loadSplat(at(cells.get, 12))));
      const isAllowed = v128.and(isInOrder, f32x4.lessEqual(setting("leastRows"), f32x4.atMost(...rows)));
      const total = code.bind(f32x4.add(v128.and(gain, isAllowed), v128.and(load(at(gains.get)), setting("keeps"))));
      code.emit(store(at(gains.get), total));
      bestBins.set(v128.select(f32x4.less(best.get, total), places.get, bestBins.get));
      best.set(f32x4.atLeast(best.get, total));
      places.set(i32x4.add(places.get, i32x4.constant(4)));
      step(gains, 16);
    });
    code.emit([store(at(results.get), best.get), store(at(results.get, 16), bestBins.get)]);
    step(results, RESULT_BYTES);
  });
  return code;
}

const PAGE_BYTES = 65_536;
export const MOST_BYTES = 2 ** 31;
let compiled: WebAssembly.Module | undefined;

/** The kernels, on a new memory of this size. */
export function startKernels(bytes: number): { kernels: Kernels; buffer: ArrayBuffer } {
  const limits = { initial: 1, maximum: MOST_BYTES / PAGE_BYTES, shared: false };
  compiled ??= new WebAssembly.Module(
    encodeModule({ tally: tally(), subtract: subtract(), scan: scan(), ...rowKernels() }, limits),
  );
  const pages = Math.ceil(bytes / PAGE_BYTES);
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  const { exports } = new WebAssembly.Instance(compiled, { step: { memory } });
  return { kernels: exports as unknown as Kernels, buffer: memory.buffer };
}
