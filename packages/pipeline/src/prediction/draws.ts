import { createKey, deriveKey, type Matrix, permutation, rowOf, takeRows } from "@shiftwise/core";
import type { Draws, Model } from "@shiftwise/nn";
import type { EncodedRows } from "../inputs/encode.js";
import type { Unknowns } from "../inputs/odd-cells.js";

/** Every draw's prediction is held for this many outputs at a time. */
const OUTPUTS_PER_CHUNK = 8192;
/** Eight equally likely values of a standardised column, with variance 1. */
const STAND_INS = [-1.66, -0.96, -0.53, -0.17, 0.17, 0.53, 0.96, 1.66];

/** Calls `use` with the draws of one run of rows after another. `start` is the run's first row. */
export async function eachChunk(
  model: Model,
  { x, gaps }: EncodedRows,
  use: (draws: Draws, start: number) => void,
): Promise<void> {
  const size = Math.max(128, Math.floor(OUTPUTS_PER_CHUNK / model.architecture.likelihood.width));
  const gapsByRow = new Map<number, Unknowns[]>();
  for (const gap of gaps) for (const row of gap.rows) gapsByRow.set(row, [...(gapsByRow.get(row) ?? []), gap]);

  for (let start = 0; start < x.rows; start += size) {
    const data = x.data.subarray(start * x.cols, (start + size) * x.cols);
    const chunk = { rows: data.length / x.cols, cols: x.cols, data };
    const gapsOf = (row: number): Unknowns[] | undefined => gapsByRow.get(start + row);
    use(await withGapsFilled(model, chunk, gapsOf), start);
  }
}

/**
 * A cell of a kind that training never or hardly saw, blank or a new category, could stand for anything. So for such a row each
 * draw fills it in another way, and what the cell would have decided shows as the model's own doubt.
 */
async function withGapsFilled(
  model: Model,
  x: Matrix,
  gapsOf: (row: number) => Unknowns[] | undefined,
): Promise<Draws> {
  const plain = await model.sample(x);
  const rows = Array.from({ length: x.rows }, (_, row) => row).filter(gapsOf);
  if (rows.length === 0) return plain;

  const ways = STAND_INS.length;
  const filled = takeRows(
    x,
    rows.flatMap((row) => new Array<number>(ways).fill(row)),
  );
  rows.forEach((row, at) => {
    for (const { features, flag, doubt } of gapsOf(row)!) {
      // Each column takes its turns in an order of its own, so that two gaps do not move together.
      permutation(deriveKey(createKey(0), features[0]!), ways).forEach((turn, way) => {
        const cells = rowOf(filled, at * ways + way);
        if (features.length === 1) cells[features[0]!] = Math.sqrt(doubt) * STAND_INS[turn]!;
        else cells[features[Math.floor(((turn + 0.5) / ways) * features.length)]!] = Math.sqrt(doubt);
        // What a few rows taught of the flag is believed only in some of the ways.
        if (flag !== undefined && way + 0.5 < ways * doubt ** 2) cells[flag] = 0;
      });
    }
  });
  const completed = await model.sample(filled);

  // Each way must be taken equally often. Where the draws do not divide among them, every draw takes every way.
  const copies = plain.means.length % ways === 0 ? 1 : ways;
  const merge = (field: keyof Draws): Matrix<Float64Array>[] =>
    Array.from({ length: plain[field].length * copies }, (_, index) => {
      const draw = Math.floor(index / copies);
      const merged = { ...plain[field][draw]!, data: plain[field][draw]!.data.slice() };
      rows.forEach((row, at) => rowOf(merged, row).set(rowOf(completed[field][draw]!, at * ways + (index % ways))));
      return merged;
    });
  return { means: merge("means"), sds: merge("sds") };
}
