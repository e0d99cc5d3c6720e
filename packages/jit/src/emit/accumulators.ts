import {
  type Binary,
  type Code,
  f32x4,
  f64x2,
  type FunctionBuilder,
  i32x4,
  LANES,
  swapHalves,
  v128,
} from "@shiftwise/core/wasm";
import { identityOf, type Layout, type NodeOf } from "../graph/nodes.js";
import type { Chunk, Cursor } from "./cursor.js";
import { lanesFor } from "./operations.js";

/** Longer sums along a row accumulate in float64, so that they do not drift. */
const LONGEST_FLOAT32_SUM = 512;

/** Carries one reduction through a loop nest. `begin` and `end` go around the loops of the reduced axes. */
export interface Accumulator {
  begin(): void;
  add(chunk: Chunk, value: Code): void;
  end(): void;
}

/** Where a reduction's results go. */
export interface Destination {
  readonly cursor: Cursor;
  readonly layout: Layout;
  readonly start: number;
}

/** Leaves the result in every lane. */
export function acrossLanes(code: FunctionBuilder, combine: Binary, value: Code): Code {
  const pairs = code.bind(combine(value, swapHalves(value)));
  return code.bind(combine(pairs, v128.shuffle(pairs, pairs, [1, 0, 3, 2])));
}

/** The reduced axes are the innermost, so the total stays in a register. */
export function rowAccumulator(code: FunctionBuilder, node: NodeOf<"reduce">, to: Destination): Accumulator {
  const operand = node.operands[0]!;
  const combine = lanesFor(operand)[node.op];
  const identity = lanesFor(operand).constant(identityOf(node.op, operand.dtype));
  const wide = node.op === "add" && operand.dtype === "float32" && node.length > LONGEST_FLOAT32_SUM;
  const total = code.local("v128");
  return {
    begin: () => total.set(identity),
    add({ lanes }, value) {
      const inUse = i32x4.lanes([0, 1, 2, 3].map((lane) => (lane < lanes ? -1 : 0)));
      const terms = lanes === LANES ? value : code.bind(v128.select(inUse, value, identity));
      if (wide) total.set(f64x2.add(total.get, f64x2.fromF32x4(f32x4.add(terms, swapHalves(terms)))));
      else total.set(combine(total.get, terms));
    },
    end() {
      const result = wide
        ? f32x4.fromF64x2(f64x2.add(total.get, swapHalves(total.get)))
        : acrossLanes(code, combine, total.get);
      code.emit(to.cursor.store(to.layout, to.start, { skip: 0, lanes: 1 }, result));
    },
  };
}

/** Each lane has a result of its own, in memory that must already hold the identity. */
export function columnAccumulator(code: FunctionBuilder, node: NodeOf<"reduce">, to: Destination): Accumulator {
  const combine = lanesFor(node.operands[0]!)[node.op];
  return {
    begin() {},
    add(chunk, value) {
      const total = code.bind(combine(to.cursor.load(to.layout, to.start, chunk), value));
      code.emit(to.cursor.store(to.layout, to.start, chunk, total));
    },
    end() {},
  };
}
