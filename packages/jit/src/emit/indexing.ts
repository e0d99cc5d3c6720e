import {
  type Address,
  advance,
  clearMemory,
  type Code,
  ELEMENT_BYTES,
  type FunctionBuilder,
  i32,
  LANES,
  load,
  loadInteger,
  type Local,
  store,
} from "@shiftwise/core/wasm";
import type { NodeOf, View } from "../graph/nodes.js";
import type { MemoryPlan } from "../plan/plan.js";
import { lanesFor } from "./operations.js";

type Addresses = MemoryPlan["addresses"];

export function startOf(view: View, addresses: Addresses): number {
  return addresses.get(view.node)! + ELEMENT_BYTES * view.offset;
}

/** Sets a row of `length` elements to `valueOf` each vector, given that vector's place in this row and another. */
function writeRow(
  code: FunctionBuilder,
  { to, from, length }: { to: Address; from: Address; length: number },
  valueOf: (to: Address, from: Address, lanes: number) => Code,
): void {
  const column = code.local("i32");
  const write = (skip: number, lanes: number): void => {
    const at = ({ base, offset }: Address): Address => advance({ base: i32.add(base, column.get), offset }, skip);
    code.emit(store(at(to), code.bind(valueOf(at(to), at(from), lanes)), lanes));
  };
  const rest = length % LANES;
  code.repeat((length - rest) / LANES, [[column, ELEMENT_BYTES * LANES]], () => write(0, LANES));
  if (rest > 0) write(length - rest, rest);
}

/** Loads an index, and says whether it names one of `length` rows. */
function readIndex(code: FunctionBuilder, at: Address, length: number): { index: Local; inRange: Code } {
  const index = code.local("i32");
  index.set(loadInteger(at));
  return { index, inRange: i32.lessUnsigned(index.get, i32.constant(length)) };
}

/** Compiled code cannot throw, so an index out of range gives NaN, or 0 for int32. */
export function emitGather(code: FunctionBuilder, node: NodeOf<"gather">, addresses: Addresses): void {
  const [table, indices] = node.operands as [View, View];
  const [batch, outer, length, inner] = table.shape as [number, number, number, number];
  const count = indices.shape[1]!;
  const rowBytes = ELEMENT_BYTES * inner;
  const [source, pick, target] = [code.local("i32"), code.local("i32"), code.local("i32")];
  const to = { base: target.get, offset: addresses.get(node)! };

  const copyRow = (): void => {
    const { index, inRange } = readIndex(code, { base: pick.get, offset: startOf(indices, addresses) }, length);
    const base = i32.add(source.get, i32.mul(index.get, i32.constant(rowBytes)));
    const row = { to, from: { base, offset: startOf(table, addresses) }, length: inner };
    code.when(
      inRange,
      () => writeRow(code, row, (_, from, lanes) => load(from, lanes)),
      () => writeRow(code, row, () => lanesFor(table).constant(NaN)),
    );
  };
  const copyRows = (): void =>
    code.repeat(
      count,
      [
        [pick, ELEMENT_BYTES],
        [target, rowBytes],
      ],
      copyRow,
    );
  const copyBatch = (): void =>
    code.repeat(
      outer,
      [
        [source, length * rowBytes],
        [target, count * rowBytes],
      ],
      copyRows,
    );
  code.repeat(
    batch,
    [
      [source, outer * length * rowBytes],
      [pick, count * ELEMENT_BYTES],
      [target, outer * count * rowBytes],
    ],
    copyBatch,
  );
}

/** Like TensorFlow.js, it drops rows whose index is out of range. */
export function emitSegmentSum(code: FunctionBuilder, node: NodeOf<"segmentSum">, addresses: Addresses): void {
  const [rows, indices] = node.operands as [View, View];
  const [count, inner] = rows.shape as [number, number];
  const rowBytes = ELEMENT_BYTES * inner;
  const [source, pick] = [code.local("i32"), code.local("i32")];

  code.emit(clearMemory(i32.constant(addresses.get(node)!), node.size));
  code.repeat(
    count,
    [
      [source, rowBytes],
      [pick, ELEMENT_BYTES],
    ],
    () => {
      const { index, inRange } = readIndex(
        code,
        { base: pick.get, offset: startOf(indices, addresses) },
        node.size / inner,
      );
      const row = {
        to: { base: i32.mul(index.get, i32.constant(rowBytes)), offset: addresses.get(node)! },
        from: { base: source.get, offset: startOf(rows, addresses) },
        length: inner,
      };
      code.when(inRange, () =>
        writeRow(code, row, (to, from, lanes) => lanesFor(rows).add(load(to, lanes), load(from, lanes))),
      );
    },
  );
}
