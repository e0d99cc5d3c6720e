import {
  type Address,
  type Code,
  ELEMENT_BYTES,
  f32x4,
  i32,
  i32x4,
  i64,
  LANES,
  load,
  loadSplat,
  type Local,
  narrowedSigns,
  v128,
} from "@shiftwise/core/wasm";
import { acrossLanes } from "../accumulators.js";
import {
  addressOf,
  cover,
  loadRow,
  type Matrix,
  multiplyAdd,
  type Product,
  range,
  stridesAlong,
  type Tile,
  writeRows,
  zeroedSums,
} from "./tiles.js";

// Pixels, one-hot columns and ReLU's outputs are largely zeros. These loops skip A's zeros, and add the other terms in
// the same order and blocks as the dense loops do. So for a finite B, either gives the same bits.

/** One bit of an i64 for each term. */
export const BLOCK_TERMS = 64;
/** This many sums, as many vectors of B, and one factor fill the 15 free registers. */
const MOST_VECTORS = 7;
/** Measured: with more terms left than this, the dense loops' reuse of B wins. */
const MOST_DENSITY = 0.6;
const SAMPLED_VECTORS = 32;

/** A NaN counts as not zero. */
const isTerm = (at: Address): Code => f32x4.notEqual(load(at), f32x4.constant(0));

/** In a smaller product, finding the zeros costs more than they save. */
export function maySkipZeros({ a }: Product, { size }: Tile): boolean {
  return (a.strides.k === 1 || a.strides.m === 1) && size.m >= 16 && size.k >= 32 && size.n >= 20 && size.n <= 512;
}

/** Whether few enough of A's elements are other than zero, going by a sample along its diagonal. */
export function hasManyZeros({ code, a }: Product, whole: Tile): Code {
  const apart = (axis: "m" | "k"): number => Math.floor((whole.size[axis] - 1) / SAMPLED_VECTORS) * a.strides[axis];
  const count = code.variable(i32x4.constant(0));
  code.repeat(SAMPLED_VECTORS, [[a.pointer, ELEMENT_BYTES * (apart("m") + apart("k"))]], () =>
    count.set(i32x4.sub(count.get, isTerm(addressOf(a, whole, {})))),
  );
  const terms = i32x4.firstLane(acrossLanes(code, i32x4.add, count.get));
  return i32.lessUnsigned(terms, i32.constant(MOST_DENSITY * SAMPLED_VECTORS * LANES));
}

/** One row of A times B. Bit k of `terms` says that the row's element k counts. */
function rowTimesB(product: Product, row: Tile, terms: Code): void {
  const { code, a, b } = product;
  const [mask, left] = [code.local("i64"), code.local("i64")];
  mask.set(terms);
  const vectors = Math.ceil(row.size.n / LANES);
  const panelWidth = LANES * Math.ceil(vectors / Math.ceil(vectors / MOST_VECTORS));
  cover(product, row, [["n", panelWidth]], (panel) => {
    const sums = zeroedSums(code, [0], range(panel.size.n, LANES));
    left.set(mask.get);
    code.repeatWhile(i64.notEqual(left.get, i64.constant(0n)), () => {
      const k = i32.fromI64(i64.trailingZeros(left.get));
      const atTerm = ({ pointer, strides }: Matrix): Matrix => {
        const moved = code.local("i32");
        moved.set(i32.add(pointer.get, i32.mul(k, i32.constant(ELEMENT_BYTES * strides.k))));
        return { pointer: moved, strides };
      };
      multiplyAdd(code, sums, [loadSplat(addressOf(atTerm(a), panel, {}))], loadRow(atTerm(b), panel));
      left.set(i64.and(left.get, i64.add(left.get, i64.constant(-1n))));
    });
    writeRows(product, panel, sums);
  });
}

/** For a row whose elements lie side by side. */
function termsOfRow({ a }: Product, row: Tile): Code {
  const vector = (k: number): Code => (k < row.size.k ? isTerm(addressOf(a, row, { k })) : i32x4.constant(0));
  const bits = range(row.size.k, 16).map((k) =>
    i64.shiftLeft(i64.fromI32(narrowedSigns(range(16, LANES).map((skip) => vector(k + skip)))), k),
  );
  return i64.and(
    bits.reduce((all, some) => i64.or(all, some)),
    i64.constant((1n << BigInt(row.size.k)) - 1n),
  );
}

/** Where A is transposed, each lane gathers the bits of one of four rows, 32 to a vector. */
function rowsOfTransposed(product: Product, rows: Tile): void {
  const { code, a } = product;
  const halves = range(rows.size.k, 32).map((first): Local => {
    const count = Math.min(32, rows.size.k - first);
    const bits = code.variable(i32x4.constant(0));
    code.repeat(count, stridesAlong(product, "k", 1), () => {
      const topBit = i32x4.shiftLeft(isTerm(addressOf(a, rows, { k: first })), 31);
      bits.set(v128.or(i32x4.shiftRight(bits.get, 1), topBit));
    });
    bits.set(i32x4.shiftRight(bits.get, 32 - count));
    return bits;
  });
  cover(product, rows, [["m", 1]], (row) => {
    const words = halves.map((bits, half) => i64.shiftLeft(i64.fromI32(i32x4.firstLane(bits.get)), 32 * half));
    const terms = words.reduce((all, some) => i64.or(all, some));
    rowTimesB(product, row, terms);
    for (const bits of halves) bits.set(v128.shuffle(bits.get, bits.get, [1, 2, 3, 0]));
  });
}

export function skipZeros(product: Product, whole: Tile): void {
  const isTransposed = product.a.strides.k !== 1;
  const cuts = [
    ["batch", 1],
    ["k", BLOCK_TERMS],
    ["m", isTransposed ? LANES : 1],
  ] as const;
  cover(product, whole, cuts, (rows) =>
    isTransposed ? rowsOfTransposed(product, rows) : rowTimesB(product, rows, termsOfRow(product, rows)),
  );
}
