import { clearMemory, f32x4, FunctionBuilder, LANES, load, store } from "@shiftwise/core/wasm";
import { DOT_BLOCK, type NodeOf, type View } from "../../graph/nodes.js";
import type { Part } from "../../threads/parts.js";
import { tileAlongK, tileAlongN } from "./dense.js";
import { BLOCK_TERMS, hasManyZeros, maySkipZeros, skipZeros } from "./sparse.js";
import { AXES, type Axis, cover, type Matrix, type PerAxis, type Product, stridesAlong } from "./tiles.js";

/**
 * The sums and the operands of one turn must fit in 16 registers. Blocks along k keep the operands in cache, and keep
 * each float32 sum short.
 */
const TILE_SIZES: Record<NodeOf<"product">["along"], PerAxis> = {
  n: { batch: 1, m: 4, n: 2 * LANES, k: BLOCK_TERMS },
  k: { batch: 1, m: 2, n: 4, k: DOT_BLOCK },
};

/** All that a product's function depends on. */
export interface ProductForm {
  readonly along: NodeOf<"product">["along"];
  readonly size: PerAxis;
  /** Of A, B and C. */
  readonly strides: readonly PerAxis[];
}

const perAxis = (axes: readonly Axis[], values: readonly number[]): PerAxis =>
  Object.fromEntries(AXES.map((axis) => [axis, values[axes.indexOf(axis)] ?? 0])) as PerAxis;

/** A product or a part of it, and how many elements into A, B and C it starts. */
export function productPart(
  { along, operands }: NodeOf<"product">,
  part?: Part,
): { form: ProductForm; skips: number[] } {
  const [left, right] = operands as [View, View];
  const [batch, m, k] = left.shape as [number, number, number];
  const n = right.shape[2]!;
  const strides = [
    perAxis(["batch", "m", "k"], left.strides),
    perAxis(["batch", "k", "n"], right.strides),
    perAxis(["batch", "m", "n"], [m * n, n, 1]),
  ];
  const { axis, start, length } = part ?? { axis: 0, start: 0, length: batch };
  const size = { batch, m, n, k, [AXES[axis]!]: length };
  return { form: { along, size, strides }, skips: strides.map((each) => start * each[AXES[axis]!]) };
}

/** `C = A × B`, in tiles whose sums stay in registers. The function takes the addresses of A, B and C. */
export function productFunction({ along, size, strides }: ProductForm): FunctionBuilder {
  const code = new FunctionBuilder(3);
  const { batch, m, n, k } = size;
  const [a, b, c] = code.parameters.map((pointer, at) => ({ pointer, strides: strides[at]! })) as [
    Matrix,
    Matrix,
    Matrix,
  ];
  const accumulates = k > TILE_SIZES[along].k;
  const write: Product["write"] = (at, value, lanes) =>
    code.emit(store(at, accumulates ? code.bind(f32x4.add(load(at, lanes), value)) : value, lanes));
  const product = { code, a, b, c, write };
  if (accumulates) {
    // A part may hold only some of C's columns.
    const [runs, length] = n === c.strides.m ? [1, batch * m * n] : [m, n];
    code.repeat(runs, stridesAlong(product, "m", 1), () => code.emit(clearMemory(c.pointer.get, length)));
  }

  const whole = { from: { batch: 0, m: 0, n: 0, k: 0 }, size };
  // The larger operand is walked once, while the smaller stays in cache.
  const order: Axis[] = n > m ? ["batch", "k", "n", "m"] : ["batch", "k", "m", "n"];
  const cuts = order.map((axis) => [axis, TILE_SIZES[along][axis]] as const);
  const dense = (): void =>
    cover(product, whole, cuts, (tile) => (along === "n" ? tileAlongN : tileAlongK)(product, tile));
  if (along === "k" || !maySkipZeros(product, whole)) dense();
  else code.when(hasManyZeros(product, whole), () => skipZeros(product, whole), dense);
  return code;
}
