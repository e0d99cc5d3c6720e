// The loops over a tree's rows. None has a branch to mispredict.
import {
  type Code,
  doubles,
  f64x2,
  type FunctionBuilder,
  i32,
  i32x4,
  loadByte,
  loadInteger,
  loadSplat,
  type Local,
  scalars,
  store,
  v128,
} from "@shiftwise/core/wasm";
import { at, declare, integer, step, until } from "./assembly.js";

/** Arguments are byte addresses unless said otherwise. Each kernel writes its answer at `result`. */
export interface RowKernels {
  /**
   * Lists the drawn rows from `order` up, and the others from `last` down. A row is drawn if it has weight, and its
   * `randomBits` under the key's two words are `most` or less. Answers where the drawn ones end.
   */
  draw(order: number, last: number, weights: number, first: number, second: number, most: number, result: number): void;
  /** Answers the listed rows' sums of weight × |slope| and of weight × curvature, as two doubles. */
  weigh(order: number, end: number, weights: number, slopes: number, curvatures: number, result: number): void;
  /** Writes each listed row's bin. It finds the two factors at `result`, and answers the sum of the bins. */
  quantise(
    order: number,
    end: number,
    weights: number,
    slopes: number,
    curvatures: number,
    result: number,
    gradients: number,
  ): void;
  /** Moves the rows whose bin is above `bin` to the end, each side in order. Answers where they start. */
  partition(order: number, end: number, bins: number, stride: number, bin: number, spare: number, result: number): void;
}

const scaled = (base: Local, index: Local, bytes: number): Code =>
  i32.add(base.get, i32.mul(index.get, i32.constant(bytes)));

/** As `mixBits` of core, in place. */
function mix(word: Local): void {
  const folded = (bits: number): Code => scalars.xor(word.get, scalars.shiftRight(word.get, bits));
  word.set(i32.mul(folded(16), i32.constant(0x7feb352d)));
  word.set(i32.mul(folded(15), i32.constant(0x846ca68b)));
  word.set(folded(16));
}

function draw(): FunctionBuilder {
  const [code, { order, last, weights, first, second, most, result }] = declare(
    "order",
    "last",
    "weights",
    "first",
    "second",
    "most",
    "result",
  );
  const [row, bits, bytes] = [code.local("i32"), code.local("i32"), code.local("i32")];
  code.repeatWhile(scalars.lessEqualUnsigned(order.get, last.get), () => {
    bits.set(i32.add(row.get, first.get));
    mix(bits);
    bits.set(scalars.xor(bits.get, second.get));
    mix(bits);
    const hasWeight = i32x4.firstLane(doubles.less(f64x2.constant(0), doubles.loadSplat(scaled(weights, row, 8))));
    bytes.set(i32.mul(scalars.and(hasWeight, scalars.lessEqualUnsigned(bits.get, most.get)), i32.constant(4)));
    code.emit([scalars.store(order.get, row.get), scalars.store(last.get, row.get)]);
    order.set(i32.add(order.get, bytes.get));
    last.set(i32.add(last.get, i32.add(bytes.get, i32.constant(-4))));
    step(row, 1);
  });
  code.emit(scalars.store(result.get, order.get));
  return code;
}

const WEIGHING = ["order", "end", "weights", "slopes", "curvatures", "result"] as const;

/** Runs `body` on each listed row. `pair` has its slope and its curvature, and `weight` is in both lanes. */
function eachWeighted(
  code: FunctionBuilder,
  { order, end, weights, slopes, curvatures }: Record<(typeof WEIGHING)[number], Local>,
  body: (row: Local, weight: Code, pair: Code) => void,
): void {
  until(code, order, end, 4, () => {
    const row = integer(code, loadInteger(at(order.get)));
    const [slope, curvature] = [slopes, curvatures].map((all) => loadSplat(at(scaled(all, row, 4)))) as [Code, Code];
    const pair = f64x2.fromF32x4(v128.shuffle(slope, curvature, [0, 4, 1, 5]));
    body(row, doubles.loadSplat(scaled(weights, row, 8)), pair);
  });
}

function weigh(): FunctionBuilder {
  const [code, given] = declare(...WEIGHING);
  const sums = code.variable(f64x2.constant(0));
  eachWeighted(code, given, (_, weight, pair) => sums.set(f64x2.add(sums.get, doubles.abs(f64x2.mul(weight, pair)))));
  code.emit(doubles.store(given.result.get, 0, sums.get));
  return code;
}

/** Adding this to a whole double leaves the integer in its low 32 bits. */
const ROUNDER = 1.5 * 2 ** 52;

function quantise(): FunctionBuilder {
  const [code, given] = declare(...WEIGHING, "gradients");
  const [factors, sums] = [code.bind(doubles.load(given.result.get)), code.variable(i32x4.constant(0))];
  const [half, rounder] = [code.bind(f64x2.constant(0.5)), code.bind(f64x2.constant(ROUNDER))];
  const oneRow = code.bind(i32x4.lanes([1, 0, 0, 0]));
  eachWeighted(code, given, (row, weight, pair) => {
    const rounded = f64x2.floor(f64x2.add(f64x2.mul(f64x2.mul(factors, weight), pair), half));
    const bin = code.bind(v128.shuffle(f64x2.add(rounded, rounder), oneRow, [0, 2, 4, 5]));
    code.emit(store(at(scaled(given.gradients, row, 16)), bin));
    sums.set(i32x4.add(sums.get, bin));
  });
  code.emit(store(at(given.result.get), sums.get));
  return code;
}

function partition(): FunctionBuilder {
  const [code, { order, end, bins, stride, bin, spare, result }] = declare(
    "order",
    "end",
    "bins",
    "stride",
    "bin",
    "spare",
    "result",
  );
  const [kept, moved] = [integer(code, order.get), integer(code, spare.get)];
  until(code, order, end, 4, () => {
    const row = integer(code, loadInteger(at(order.get)));
    const own = loadByte(at(i32.add(bins.get, i32.mul(row.get, stride.get))));
    const bytes = integer(code, i32.mul(i32.lessUnsigned(bin.get, own), i32.constant(4)));
    code.emit([scalars.store(kept.get, row.get), scalars.store(moved.get, row.get)]);
    kept.set(i32.add(kept.get, i32.sub(i32.constant(4), bytes.get)));
    moved.set(i32.add(moved.get, bytes.get));
  });
  code.emit([scalars.store(result.get, kept.get), scalars.copy(kept.get, spare.get, i32.sub(moved.get, spare.get))]);
  return code;
}

export const rowKernels = (): Record<keyof RowKernels, FunctionBuilder> => ({
  draw: draw(),
  weigh: weigh(),
  quantise: quantise(),
  partition: partition(),
});
