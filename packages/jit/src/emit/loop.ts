import { sizeOf } from "@shiftwise/core";
import { clearMemory, type Code, type FunctionBuilder, i32, LANES } from "@shiftwise/core/wasm";
import { type Blocks, blocksOver, loopLengths, type LoopNode, reductionTarget } from "../fuse/loop-shape.js";
import { denseLayout } from "../graph/layout.js";
import { identityOf, type Layout, type Node, type NodeOf, type View } from "../graph/nodes.js";
import type { MemoryPlan } from "../plan/plan.js";
import { keyOf } from "../simplify/graph.js";
import type { Part } from "../threads/parts.js";
import { columnAccumulator, type Destination, rowAccumulator } from "./accumulators.js";
import { type Chunk, Cursor } from "./cursor.js";
import { applyMap, lanesFor } from "./operations.js";

type Addresses = MemoryPlan["addresses"];

interface Nest {
  readonly lengths: readonly number[];
  readonly cursor: Cursor;
  /** How many nodes the body computes. */
  readonly nodes?: number;
  body(chunks: readonly Chunk[]): void;
  /** Around the loops that together cover a block of this many elements. */
  enter?(block: number): void;
  leave?(block: number): void;
}

/** Vectors that cover `length` elements, starting `skip` ahead. Only the last can be partial. */
function chunksOf(skip: number, length: number): Chunk[] {
  return Array.from({ length: Math.ceil(length / LANES) }, (_, at) => ({
    skip: skip + LANES * at,
    lanes: Math.min(LANES, length - LANES * at),
  }));
}

/** Copies of a longer body would not fit in the registers. */
const MOST_UNROLLED_NODES = 16;

/** Independent vectors hide each other's latency, but each is another copy of the body to compile. */
function vectorsPerTurn(length: number, nodes = 1): number {
  if (nodes > MOST_UNROLLED_NODES) return 1;
  if (length >= 256) return 4;
  return length >= 32 ? 2 : 1;
}

function walk(code: FunctionBuilder, nest: Nest, depth = 0): void {
  const length = nest.lengths[depth]!;
  const block = sizeOf(nest.lengths.slice(depth));
  nest.enter?.(block);
  if (depth < nest.lengths.length - 1) {
    code.repeat(length, nest.cursor.strides(depth), () => walk(code, nest, depth + 1));
  } else {
    let done = 0;
    for (const width of [LANES * vectorsPerTurn(length, nest.nodes), LANES]) {
      const turns = Math.floor((length - done) / width);
      code.repeat(turns, nest.cursor.strides(depth, width), () => nest.body(chunksOf(done, width)));
      done += turns * width;
    }
    if (done < length) nest.body(chunksOf(done, length - done));
  }
  nest.leave?.(block);
}

function read(cursor: Cursor, view: View, chunk: Chunk, addresses: Addresses): Code {
  const { node } = view;
  if (node.kind === "literal" && !addresses.has(node)) return lanesFor(view).constant(node.value);
  if (node.kind === "index") return cursor.positions(view, chunk);
  return cursor.load(view, addresses.get(node)!, chunk);
}

/** Writes `valueOf` each chunk to `place`, in the memory at `start`. */
function emitWrite(
  code: FunctionBuilder,
  { place, start, reads }: { place: Layout; start: number; reads: readonly Layout[] },
  valueOf: (cursor: Cursor, chunk: Chunk) => Code,
): void {
  const layouts = [place, ...reads];
  const lengths = loopLengths(blocksOver(sizeOf(place.shape), layouts));
  const cursor = new Cursor(code, lengths, layouts);
  const body = (chunks: readonly Chunk[]): void =>
    chunks.forEach((chunk) => code.emit(cursor.store(place, start, chunk, code.bind(valueOf(cursor, chunk)))));
  walk(code, { lengths, cursor, body });
}

export function emitConcat(code: FunctionBuilder, node: NodeOf<"concat">, addresses: Addresses): void {
  node.operands.forEach((part, at) => {
    const target = { place: node.places[at]!, start: addresses.get(node)!, reads: [part] };
    emitWrite(code, target, (cursor, chunk) => read(cursor, part, chunk, addresses));
  });
}

/** The lanes of one vector never share a place, and each vector is stored before the next is loaded. */
export function emitOverlapAdd(code: FunctionBuilder, node: NodeOf<"overlapAdd">, addresses: Addresses): void {
  const [{ place }, terms, start] = [node, node.operands[0]!, addresses.get(node)!];
  code.emit(clearMemory(i32.constant(start), node.size));
  emitWrite(code, { place, start, reads: [terms] }, (cursor, chunk) =>
    lanesFor(terms).add(cursor.load(place, start, chunk), read(cursor, terms, chunk, addresses)),
  );
}

/** Starts the results that the nest will add to, and no others. */
function emitIdentity(
  code: FunctionBuilder,
  node: NodeOf<"reduce">,
  to: Destination,
  lengths: readonly number[],
): void {
  const { cursor, layout, start } = to;
  const operand = node.operands[0]!;
  const identity = lanesFor(operand).constant(identityOf(node.op, operand.dtype));
  walk(code, {
    lengths: lengths.map((length, depth) => (cursor.moves(layout, depth) ? length : 1)),
    cursor,
    body: (chunks) => chunks.forEach((chunk) => code.emit(cursor.store(layout, start, chunk, identity))),
  });
}

/**
 * A fused kernel. Values pass between its nodes in registers; only nodes that have an address are stored.
 * For a `part`, the function's one parameter says where it starts.
 */
export function emitLoop(
  code: FunctionBuilder,
  nodes: readonly LoopNode[],
  blocks: Blocks,
  addresses: Addresses,
  part?: Omit<Part, "start">,
): void {
  const maps = nodes.filter((node) => node.kind === "map");
  const stored = maps.filter((node) => addresses.has(node));
  const targets = new Map(nodes.filter((node) => node.kind === "reduce").map((node) => [node, reductionTarget(node)]));
  const lengths = loopLengths(blocks);
  const inOrder = denseLayout(lengths);
  const cursor = new Cursor(code, lengths, [inOrder, ...targets.values(), ...nodes.flatMap((node) => node.operands)]);
  for (const [pointer, step] of part ? cursor.strides(part.axis) : [])
    pointer.set(i32.mul(code.parameters[0]!.get, i32.constant(step)));
  const walked = part ? lengths.with(part.axis, part.length) : lengths;

  const reductions = [...targets].map(([node, layout]) => {
    const to = { cursor, layout, start: addresses.get(node)! };
    if (node.inner > 1) emitIdentity(code, node, to, walked);
    const accumulator = (node.inner > 1 ? columnAccumulator : rowAccumulator)(code, node, to);
    return { node, accumulator };
  });

  // The engine moves no load out of a loop by itself.
  const own = new Set<Node>(nodes);
  const scalars = new Map<string, Code>();
  for (const view of nodes.flatMap((node) => node.operands))
    if (!own.has(view.node) && view.strides.every((stride) => stride === 0) && !scalars.has(keyOf(view)))
      scalars.set(keyOf(view), code.bind(read(cursor, view, { skip: 0, lanes: LANES }, addresses)));

  function compute(chunk: Chunk): Map<Node, Code> {
    const computed = new Map<Node, Code>();
    const loaded = new Map(scalars);
    const valueOf = (view: View): Code => {
      if (computed.has(view.node)) return computed.get(view.node)!;
      const key = keyOf(view);
      if (!loaded.has(key)) loaded.set(key, code.bind(read(cursor, view, chunk, addresses)));
      return loaded.get(key)!;
    };
    for (const node of maps) computed.set(node, code.bind(applyMap(code, node, node.operands.map(valueOf))));
    for (const { node, accumulator } of reductions) accumulator.add(chunk, valueOf(node.operands[0]!));
    return computed;
  }

  const along = (block: number): typeof reductions => reductions.filter(({ node }) => node.length === block);
  walk(code, {
    lengths: walked,
    nodes: nodes.length,
    cursor,
    body(chunks) {
      // Every load comes before any store, which lets a state entry be updated in place.
      chunks.map(compute).forEach((computed, at) => {
        for (const node of stored)
          code.emit(cursor.store(inOrder, addresses.get(node)!, chunks[at]!, computed.get(node)!));
      });
    },
    enter: (block) => along(block).forEach(({ accumulator }) => accumulator.begin()),
    leave: (block) => along(block).forEach(({ accumulator }) => accumulator.end()),
  });
}
