import {
  type Address,
  type Code,
  ELEMENT_BYTES,
  f32x4,
  type FunctionBuilder,
  LANES,
  load,
  type Local,
  type Stride,
} from "@shiftwise/core/wasm";

export const AXES = ["batch", "m", "n", "k"] as const;
export type Axis = (typeof AXES)[number];
export type PerAxis = Readonly<Record<Axis, number>>;

/** One of the three matrices. Its stride is 0 along the axis that it lacks. */
export interface Matrix {
  readonly pointer: Local;
  readonly strides: PerAxis;
}

/** `C = A × B`, while its function is being written. */
export interface Product {
  readonly code: FunctionBuilder;
  readonly a: Matrix;
  readonly b: Matrix;
  readonly c: Matrix;
  /** Puts one block's sums into C. */
  readonly write: (at: Address, value: Code, lanes: number) => void;
}

/** A block of the work, which begins `from` where the pointers stand. */
export interface Tile {
  readonly from: PerAxis;
  readonly size: PerAxis;
}

export const range = (length: number, step = 1): number[] =>
  Array.from({ length: Math.ceil(length / step) }, (_, at) => at * step);

export function addressOf({ pointer, strides }: Matrix, { from }: Tile, within: Partial<PerAxis>): Address {
  const elements = AXES.reduce((sum, axis) => sum + (from[axis] + (within[axis] ?? 0)) * strides[axis], 0);
  return { base: pointer.get, offset: ELEMENT_BYTES * elements };
}

export function stridesAlong({ a, b, c }: Product, axis: Axis, elements: number): Stride[] {
  return [a, b, c].map(({ pointer, strides }) => [pointer, ELEMENT_BYTES * elements * strides[axis]]);
}

/** Cuts a tile along each axis in turn, outermost first, and runs `body` on every piece. */
export function cover(
  product: Product,
  tile: Tile,
  [cut, ...inner]: readonly (readonly [Axis, step: number])[],
  body: (piece: Tile) => void,
): void {
  if (!cut) return body(tile);
  const [axis, step] = cut;
  const length = tile.size[axis];
  const part = (skip: number, size: number): void => {
    const from = { ...tile.from, [axis]: tile.from[axis] + skip };
    cover(product, { from, size: { ...tile.size, [axis]: size } }, inner, body);
  };
  const rest = length % step;
  product.code.repeat((length - rest) / step, stridesAlong(product, axis, step), () => part(0, step));
  if (rest > 0) part(length - rest, rest);
}

export function zeroedSums(code: FunctionBuilder, rows: readonly number[], columns: readonly number[]): Local[][] {
  return rows.map(() => columns.map(() => code.variable(f32x4.constant(0))));
}

/** `sums[i][j] += left[i] * right[j]`. */
export function multiplyAdd(
  code: FunctionBuilder,
  sums: readonly Local[][],
  left: readonly Code[],
  right: readonly Code[],
): void {
  const held = right.map((value) => code.bind(value));
  sums.forEach((row, i) => {
    const factor = code.bind(left[i]!);
    row.forEach((sum, j) => sum.set(f32x4.add(sum.get, f32x4.mul(factor, held[j]!))));
  });
}

const lanesAt = ({ size }: Tile, n: number): number => Math.min(LANES, size.n - n);

/** The tile's part of one row of B. Three lanes would take two loads, so a fourth is read and never stored. */
export function loadRow(b: Matrix, tile: Tile): Code[] {
  return range(tile.size.n, LANES).map((n) =>
    load(addressOf(b, tile, { n }), lanesAt(tile, n) === 3 ? LANES : lanesAt(tile, n)),
  );
}

/** Writes sums whose lanes are columns. */
export function writeRows({ c, write }: Product, tile: Tile, sums: readonly Local[][]): void {
  sums.forEach((row, m) =>
    row.forEach((sum, j) => write(addressOf(c, tile, { m, n: LANES * j }), sum.get, lanesAt(tile, LANES * j))),
  );
}
