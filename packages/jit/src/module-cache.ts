import { emit, type Emitted } from "./emit/emit.js";
import { atOnceIfAllowed, refusal } from "./engine.js";
import type { Kernel } from "./fuse/fuse.js";
import type { Node } from "./graph/nodes.js";
import type { MemoryPlan, Schedule } from "./plan/plan.js";
import type { Part } from "./threads/parts.js";

export interface CompiledModule extends Omit<Emitted, "bytes"> {
  readonly module: WebAssembly.Module;
}

/** A table's fit uses about six. Each holds some 100 KB of machine code, and no data. */
const MOST_KEPT = 16;
/** From the least to the most recently used. A kept module stays optimised, so its next program starts at full speed. */
const kept = new Map<string, CompiledModule>();

/** All that `emit` reads. It lacks the values of constants and of stored literals, and numbers the nodes afresh. */
function formOf(schedule: Schedule, plan: MemoryPlan, shared: ReadonlyMap<Kernel, Part[]>): string {
  const numbers = new Map<Node, number>();
  const describe = (node: Node): unknown => {
    if (numbers.has(node)) return numbers.get(node);
    numbers.set(node, numbers.size);
    const address = plan.addresses.get(node);
    if (node.kind === "constant" || (node.kind === "literal" && address !== undefined)) return [node.kind, address];
    // JSON would lose the sign of a zero.
    if (node.kind === "literal") return `1 / ${1 / node.value}`;
    return { ...node, id: address, operands: node.operands.map((view) => ({ ...view, node: describe(view.node) })) };
  };
  const kernels = [schedule.setUp, schedule.perStep].map((each) =>
    each.map((kernel) => [kernel.nodes.map(describe), kernel.blocks, shared.get(kernel)]),
  );
  return JSON.stringify([kernels, plan.commits.map(({ from, to }) => [describe(from), describe(to)]), plan.bytes]);
}

async function compile({ bytes, ...rest }: Emitted): Promise<CompiledModule> {
  try {
    const module = await atOnceIfAllowed(
      () => new WebAssembly.Module(bytes),
      () => WebAssembly.compile(bytes),
    );
    return { ...rest, module };
  } catch (cause) {
    throw refusal(cause);
  }
}

/** The module for a planned step. Steps that differ only in their numbers get the same one. */
export async function moduleFor(...planned: Parameters<typeof emit>): Promise<CompiledModule> {
  const form = formOf(...planned);
  const compiled = kept.get(form) ?? (await compile(emit(...planned)));
  kept.delete(form);
  kept.set(form, compiled);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value!);
  return compiled;
}
