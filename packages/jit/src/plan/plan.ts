import { CannotCompile } from "../cannot-compile.js";
import type { Kernel } from "../fuse/fuse.js";
import { isWhole } from "../graph/layout.js";
import { literalOf, type Node, type StepGraph, type View } from "../graph/nodes.js";
import { Arena } from "./arena.js";

/** Addresses are computed as signed 32-bit integers. */
const MOST_BYTES = 2 ** 31;

export interface Schedule {
  readonly setUp: readonly Kernel[];
  readonly perStep: readonly Kernel[];
}

export interface MemoryPlan {
  /** In bytes. A node without an address lives only in registers. */
  readonly addresses: ReadonlyMap<Node, number>;
  /** Updates that could not be written over their state entry, and are copied there when the step ends. */
  readonly commits: readonly { readonly from: Node; readonly to: Node }[];
  /** The literals that have an address, each by one of its views. */
  readonly literals: readonly View[];
  readonly bytes: number;
}

/** The position of the last kernel that reads each node from memory. */
function lastReaders(kernels: readonly Kernel[]): Map<Node, number> {
  const readers = new Map<Node, number>();
  kernels.forEach(({ nodes }, at) => {
    const own = new Set(nodes);
    for (const { node } of nodes.flatMap((reader) => reader.operands)) if (!own.has(node)) readers.set(node, at);
  });
  return readers;
}

/** A loop loads before it stores, so it may overwrite what it reads at the same position and at no other. */
function readsInStep({ nodes }: Kernel, entry: Node): boolean {
  return nodes.every(({ operands }) => operands.every((operand) => operand.node !== entry || isWhole(operand)));
}

/** Numbers lie in memory and not in the code, so that steps which differ only in them can share a module. */
function storedLiterals(kernels: readonly Kernel[]): View[] {
  const read = kernels.flatMap(({ nodes }) => nodes.flatMap((node) => node.operands));
  // Zero and NaN are falsy, and stay in the code: the first costs nothing there, and the second changes it.
  return [...new Map(read.filter(literalOf).map((view) => [view.node, view])).values()];
}

/** Gives every stored node a fixed address. A temporary's memory is used again after its last reader. */
export function planMemory(graph: StepGraph, constants: readonly Node[], { setUp, perStep }: Schedule): MemoryPlan {
  const kernels = [...setUp, ...perStep];
  const lastReader = lastReaders(kernels);
  const arena = new Arena();
  const addresses = new Map<Node, number>();
  const place = (node: Node): unknown => addresses.set(node, arena.allocate(node.size));

  // What must outlast a step is placed first, where no temporary will ever be.
  const results = [graph.state, graph.inputs, graph.outputs].flatMap((views) => [...views.values()]);
  const literals = storedLiterals(kernels);
  const readEachStep = lastReaders(perStep);
  const computedOnce = setUp.flatMap(({ nodes }) => nodes).filter((node) => readEachStep.has(node));
  for (const node of [...[...results, ...literals].map((view) => view.node), ...constants, ...computedOnce])
    place(node);

  const entries = new Map([...graph.updates].map(([name, { node }]) => [node, graph.state.get(name)!.node]));
  const commits: { from: Node; to: Node }[] = [];
  const expiring: Node[][] = kernels.map(() => []);
  kernels.forEach((kernel, at) => {
    for (const node of kernel.nodes) {
      const entry = entries.get(node);
      if (entry && (lastReader.get(entry) ?? at) <= at && readsInStep(kernel, entry)) {
        addresses.set(node, addresses.get(entry)!);
      } else if (entry) {
        place(node);
        commits.push({ from: node, to: entry });
      } else if (lastReader.has(node) && !addresses.has(node)) {
        place(node);
        expiring[lastReader.get(node)!]!.push(node);
      }
    }
    for (const node of expiring[at]!) arena.free(addresses.get(node)!);
  });

  if (arena.peak > MOST_BYTES) throw new CannotCompile("it needs more than 2 GiB of memory");
  return { addresses, commits, literals, bytes: arena.peak };
}
