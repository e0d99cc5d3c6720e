import { isWhole } from "../graph/layout.js";
import type { MapOp, Node, View } from "../graph/nodes.js";
import { type Blocks, blocksOf, mergeBlocks } from "./loop-shape.js";

/** One WebAssembly function: maps and reductions that share a loop nest, or a single node of another kind. */
export interface Kernel {
  nodes: Node[];
  /** The loop nest, if it is one. */
  blocks: Blocks | undefined;
}

/** Bounds the time that the engine takes to optimise one function. */
const MOST_NODES = 128;

/**
 * A processor overlaps the turns of a loop only if each is a short chain of instructions. These are long ones, so
 * over many elements their readers wait for another loop.
 */
const LONG_CHAINS: ReadonlySet<MapOp> = new Set(["uniform", "tailDepth"]);
const MANY_ELEMENTS = 256;

/** Whether the reader takes each element just as it is made, so that it can stay in a register. */
function canForward(operand: View): boolean {
  const { node } = operand;
  return node.kind === "map" && isWhole(operand) && !(LONG_CHAINS.has(node.op) && node.size >= MANY_ELEMENTS);
}

/** Moves `guest` into `host`, if one loop nest can serve both. */
function absorb(host: Kernel, guest: Kernel): boolean {
  if (!host.blocks || !guest.blocks || host.nodes.length + guest.nodes.length > MOST_NODES) return false;
  const blocks = mergeBlocks(host.blocks, guest.blocks);
  if (!blocks) return false;
  host.blocks = blocks;
  host.nodes.push(...guest.nodes);
  return true;
}

/** From the results backwards, each node joins the first kernel that reads it, or starts one ahead of all the rest. */
function sinkIntoReaders(nodes: readonly Node[]): Kernel[] {
  const lastToFirst: Kernel[] = [];
  const firstRead = new Map<Node, { at: number; forwards: boolean }>();
  for (const node of nodes.toReversed()) {
    const own = { nodes: [node], blocks: node.kind === "map" || node.kind === "reduce" ? blocksOf(node) : undefined };
    const read = firstRead.get(node);
    const at = read?.forwards && absorb(lastToFirst[read.at]!, own) ? read.at : lastToFirst.push(own) - 1;
    for (const operand of node.operands) {
      const known = firstRead.get(operand.node);
      if (!known || known.at < at) firstRead.set(operand.node, { at, forwards: canForward(operand) });
      else if (known.at === at) known.forwards &&= canForward(operand);
    }
  }
  return lastToFirst.reverse();
}

/** Each kernel joins the last one that it reads from. This brings together siblings, such as Adam's three updates. */
function liftIntoWriters(kernels: readonly Kernel[]): Kernel[] {
  const positions = new Map<Node, number>();
  const emptied = new Set<number>();
  for (let start = 0; start < kernels.length; start++) {
    for (let at = start; ;) {
      const kernel = kernels[at]!;
      for (const node of kernel.nodes) positions.set(node, at);
      const reads = kernel.nodes
        .flatMap((node) => node.operands)
        .filter(({ node }) => (positions.get(node) ?? at) < at);
      const writer = Math.max(-1, ...reads.map(({ node }) => positions.get(node)!));
      const forwards = reads.every((read) => positions.get(read.node) !== writer || canForward(read));
      if (writer < 0 || !forwards || !absorb(kernels[writer]!, kernel)) break;
      emptied.add(at);
      at = writer;
    }
  }
  return kernels.filter((_, at) => !emptied.has(at));
}

/** Groups nodes, given in a valid order, into kernels in a valid order. */
export function fuse(nodes: readonly Node[]): Kernel[] {
  const kernels = liftIntoWriters(sinkIntoReaders(nodes.filter((node) => node.size > 0)));
  for (const kernel of kernels) kernel.nodes.sort((a, b) => a.id - b.id);
  return kernels;
}
