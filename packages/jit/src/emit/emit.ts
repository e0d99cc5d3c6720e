import type { Kernel } from "../fuse/fuse.js";
import type { LoopNode } from "../fuse/loop-shape.js";
import type { MemoryPlan, Schedule } from "../plan/plan.js";
import { emitGather, emitSegmentSum } from "./indexing.js";
import { emitConcat, emitLoop } from "./loop.js";
import { emitProduct } from "./product.js";
import { FunctionBuilder } from "./wasm/function-builder.js";
import { copyMemory } from "./wasm/memory.js";
import { encodeModule } from "./wasm/module.js";

/** What an emitted module exports. */
export interface StepExports {
  readonly memory: WebAssembly.Memory;
  /** Call it once, after the constants have been written. */
  readonly setUp: () => void;
  readonly step: () => void;
}

/** A function for each kernel, so that the engine optimises the hot ones first and each quickly. */
function emitKernel({ nodes, blocks }: Kernel, { addresses }: MemoryPlan): FunctionBuilder {
  const code = new FunctionBuilder();
  const node = nodes[0]!;
  if (blocks) emitLoop(code, nodes as LoopNode[], blocks, addresses);
  else if (node.kind === "product") emitProduct(code, node, addresses);
  else if (node.kind === "concat") emitConcat(code, node, addresses);
  else if (node.kind === "gather") emitGather(code, node, addresses);
  else if (node.kind === "segmentSum") emitSegmentSum(code, node, addresses);
  return code;
}

function emitCommits({ commits, addresses }: MemoryPlan): FunctionBuilder {
  const code = new FunctionBuilder();
  for (const { from, to } of commits) code.emit(copyMemory(addresses.get(to)!, addresses.get(from)!, to.size));
  return code;
}

/** A WebAssembly module, with every shape and address fixed in its code. */
export function emit({ setUp, perStep }: Schedule, plan: MemoryPlan): Uint8Array<ArrayBuffer> {
  const functionsOf = (kernels: readonly Kernel[]): FunctionBuilder[] =>
    kernels.map((kernel) => emitKernel(kernel, plan));
  return encodeModule({ setUp: functionsOf(setUp), step: [...functionsOf(perStep), emitCommits(plan)] }, plan.bytes);
}
