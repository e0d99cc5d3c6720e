import type { Kernel } from "../fuse/fuse.js";
import { loopLengths, reductionTarget } from "../fuse/loop-shape.js";
import { stridesOver } from "../graph/layout.js";
import { flopsOf, type Node } from "../graph/nodes.js";

/** `length` places from `start`, along one axis of a product's `[batch, m, n]` or of a loop nest. */
export interface Part {
  readonly axis: number;
  readonly start: number;
  readonly length: number;
}

/** Enough for the quicker thread to take more, and few enough that most rows stay with one thread. At most 15. */
const PARTS = 4;
/** Parts start on whole tiles and vectors. */
const [ROWS_APART, ELEMENTS_APART] = [4, 16];
/** Shorter cuts would have both threads write to the same cache lines. */
const LEAST_LENGTH = 128;
/**
 * In multiplications and additions. A step must take about half a millisecond. Then even small kernels are shared, since
 * one that ran alone would have to fetch half its rows from the other core.
 */
const [LEAST_WORK, LEAST_STEP_WORK] = [5e4, 2e7];
/** What a loop must take to repay a second one for its totals. */
const LEAST_WORK_APART = 5e5;
/** An element-wise node waits on memory, and takes about as long as this many. */
const WORK_OF_A_MAP = 4;

function workOf({ nodes, blocks }: Kernel): number {
  const node = nodes[0]!;
  if (node.kind === "product") return flopsOf(node);
  return WORK_OF_A_MAP * nodes.length * (blocks?.[0] ?? 0);
}

function cut(axis: number, total: number, apart: number): Part[] {
  const length = apart * Math.ceil(total / PARTS / apart);
  return Array.from({ length: Math.ceil(total / length) }, (_, at) => ({
    axis,
    start: at * length,
    length: Math.min(length, total - at * length),
  }));
}

/** No part sums across another's places, so the cuts change no result. */
function cutsOf({ nodes, blocks }: Kernel): Part[] {
  const node = nodes[0]!;
  if (node.kind === "product") {
    const [batch, m] = node.operands[0]!.shape as [number, number];
    const n = node.size / batch / m;
    if (batch > 1) return cut(0, batch, 1);
    return n > 16 * m ? cut(2, n, ELEMENTS_APART) : cut(1, m, ROWS_APART);
  }
  const lengths = loopLengths(blocks!);
  const targets = nodes.flatMap((each) =>
    each.kind === "reduce" ? [stridesOver(reductionTarget(each), lengths)] : [],
  );
  const free = lengths.map((length, axis) => (targets.some((strides) => strides[axis] === 0) ? 0 : length));
  const longest = Math.max(...free);
  return longest < LEAST_LENGTH ? [] : cut(free.indexOf(longest), longest, ELEMENTS_APART);
}

/** A sum over everything cannot be cut, so it gets a loop of its own. That walks as before, and so keeps its bits. */
function withTotalsApart(kernel: Kernel): Kernel[] {
  const isTotal = ({ kind, size }: Node): boolean => kind === "reduce" && size === 1;
  const rest = { ...kernel, nodes: kernel.nodes.filter((node) => !isTotal(node)) };
  const totals = { ...kernel, nodes: kernel.nodes.filter(isTotal) };
  return totals.nodes.length > 0 && rest.nodes.length > 0 && workOf(rest) >= LEAST_WORK_APART
    ? [rest, totals]
    : [kernel];
}

/** A step's kernels, and the parts of each that two threads can share. There are none if the step is too small to gain. */
export function divide(whole: readonly Kernel[]): { kernels: readonly Kernel[]; shared: Map<Kernel, Part[]> } {
  const kernels = whole.flatMap(withTotalsApart);
  const shared = kernels
    .filter((kernel) => workOf(kernel) >= LEAST_WORK)
    .map((kernel) => [kernel, cutsOf(kernel)] as const)
    .filter(([, parts]) => parts.length > 1);
  const isLarge = shared.reduce((work, [kernel]) => work + workOf(kernel), 0) >= LEAST_STEP_WORK;
  return isLarge ? { kernels, shared: new Map(shared) } : { kernels: whole, shared: new Map() };
}
