import type { NodeOf, View } from "../graph/nodes.js";
import { acrossLanes } from "./accumulators.js";
import type { Code } from "./wasm/encoding.js";
import { FunctionBuilder, type Local, type Stride } from "./wasm/function-builder.js";
import { f32x4, i32x4, v128 } from "./wasm/instructions.js";
import { type Address, clearMemory, ELEMENT_BYTES, LANES, load, loadSplat, store } from "./wasm/memory.js";

const AXES = ["batch", "m", "n", "k"] as const;
type Axis = (typeof AXES)[number];
type PerAxis = Readonly<Record<Axis, number>>;

/** One of the three matrices. Its stride is 0 along the axis that it lacks. */
interface Matrix {
  readonly pointer: Local;
  readonly strides: PerAxis;
}

interface Matrices {
  readonly a: Matrix;
  readonly b: Matrix;
  readonly c: Matrix;
}

/** A block of the work, which begins `from` where the pointers stand. */
interface Tile {
  readonly from: PerAxis;
  readonly size: PerAxis;
}

/**
 * The sums and the operands of one turn must fit in 16 registers. Blocks along k keep the operands in cache, and keep
 * each float32 sum short.
 */
const TILE_SIZES: Record<NodeOf<"product">["along"], PerAxis> = {
  n: { batch: 1, m: 4, n: 2 * LANES, k: 64 },
  k: { batch: 1, m: 2, n: 4, k: 1024 },
};

function addressOf({ pointer, strides }: Matrix, { from }: Tile, within: Partial<PerAxis>): Address {
  const elements = AXES.reduce((sum, axis) => sum + (from[axis] + (within[axis] ?? 0)) * strides[axis], 0);
  return { base: pointer.get, offset: ELEMENT_BYTES * elements };
}

function stridesAlong({ a, b, c }: Matrices, axis: Axis, elements: number): Stride[] {
  return [a, b, c].map(({ pointer, strides }) => [pointer, ELEMENT_BYTES * elements * strides[axis]]);
}

const range = (length: number, step = 1): number[] =>
  Array.from({ length: Math.ceil(length / step) }, (_, at) => at * step);

function zeroedSums(code: FunctionBuilder, rows: readonly number[], columns: readonly number[]): Local[][] {
  return rows.map(() => columns.map(() => code.variable(f32x4.constant(0))));
}

/** `sums[i][j] += left[i] * right[j]`. */
function multiplyAdd(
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

type WriteResult = (at: Address, value: Code, lanes: number) => void;

/** Lanes are columns of the result. `a` is read one element at a time, so it may lie in any order. */
function tileAlongN(code: FunctionBuilder, matrices: Matrices, tile: Tile, write: WriteResult): void {
  const { a, b, c } = matrices;
  const [rows, columns] = [range(tile.size.m), range(tile.size.n, LANES)];
  const lanesAt = (n: number): number => Math.min(LANES, tile.size.n - n);
  const sums = zeroedSums(code, rows, columns);
  code.repeat(tile.size.k, stridesAlong(matrices, "k", 1), () => {
    const left = rows.map((m) => loadSplat(addressOf(a, tile, { m })));
    // Three lanes would take two loads. The fourth is read and never stored.
    const right = columns.map((n) => load(addressOf(b, tile, { n }), lanesAt(n) === 3 ? LANES : lanesAt(n)));
    multiplyAdd(code, sums, left, right);
  });
  for (const m of rows) columns.forEach((n, j) => write(addressOf(c, tile, { m, n }), sums[m]![j]!.get, lanesAt(n)));
}

/** Lanes are terms of one dot product. */
function tileAlongK(code: FunctionBuilder, matrices: Matrices, tile: Tile, write: WriteResult): void {
  const { a, b, c } = matrices;
  const [rows, columns] = [range(tile.size.m), range(tile.size.n)];
  const sums = zeroedSums(code, rows, columns);
  const addTerms = (k: number, loadTerms: (at: Address) => Code): void => {
    const left = rows.map((m) => loadTerms(addressOf(a, tile, { m, k })));
    multiplyAdd(
      code,
      sums,
      left,
      columns.map((n) => loadTerms(addressOf(b, tile, { n, k }))),
    );
  };
  const rest = tile.size.k % LANES;
  const inUse = i32x4.lanes(range(LANES).map((lane) => (lane < rest ? -1 : 0)));
  code.repeat((tile.size.k - rest) / LANES, stridesAlong(matrices, "k", LANES), () => addTerms(0, load));
  if (rest > 0) addTerms(tile.size.k - rest, (at) => v128.and(load(at), inUse));
  for (const m of rows)
    for (const n of columns) write(addressOf(c, tile, { m, n }), acrossLanes(code, f32x4.add, sums[m]![n]!.get), 1);
}

/** Equal for products that one function can compute. */
export function productKey({ along, operands }: NodeOf<"product">): string {
  return JSON.stringify([along, operands.map(({ shape, strides }) => [shape, strides])]);
}

/** `C = A × B`, in tiles whose sums stay in registers. The function takes the addresses of A, B and C. */
export function productFunction(node: NodeOf<"product">): FunctionBuilder {
  const code = new FunctionBuilder(3);
  const [left, right] = node.operands as [View, View];
  const [batch, m, k] = left.shape as [number, number, number];
  const n = right.shape[2]!;
  const matrix = (parameter: number, axes: readonly Axis[], strides: readonly number[]): Matrix => ({
    pointer: code.parameters[parameter]!,
    strides: Object.fromEntries(AXES.map((axis) => [axis, strides[axes.indexOf(axis)] ?? 0])) as PerAxis,
  });
  const matrices = {
    a: matrix(0, ["batch", "m", "k"], left.strides),
    b: matrix(1, ["batch", "k", "n"], right.strides),
    c: matrix(2, ["batch", "m", "n"], [m * n, n, 1]),
  };

  const tileSize = TILE_SIZES[node.along];
  const accumulates = k > tileSize.k;
  if (accumulates) code.emit(clearMemory(matrices.c.pointer.get, node.size));
  const write: WriteResult = (at, value, lanes) =>
    code.emit(store(at, accumulates ? code.bind(f32x4.add(load(at, lanes), value)) : value, lanes));

  function cover(tile: Tile, [axis, ...inner]: readonly Axis[]): void {
    if (!axis) return (node.along === "n" ? tileAlongN : tileAlongK)(code, matrices, tile, write);
    const [length, step] = [tile.size[axis], tileSize[axis]];
    const part = (from: number, size: number): void =>
      cover({ from: { ...tile.from, [axis]: from }, size: { ...tile.size, [axis]: size } }, inner);
    const rest = length % step;
    code.repeat((length - rest) / step, stridesAlong(matrices, axis, step), () => part(0, step));
    if (rest > 0) part(length - rest, rest);
  }
  // The larger operand is walked once, while the smaller stays in cache.
  const order: Axis[] = n > m ? ["batch", "k", "n", "m"] : ["batch", "k", "m", "n"];
  cover({ from: { batch: 0, m: 0, n: 0, k: 0 }, size: { batch, m, n, k } }, order);
  return code;
}
