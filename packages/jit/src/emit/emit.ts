import {
  type Call,
  copyMemory,
  ELEMENT_BYTES,
  encodeModule,
  FunctionBuilder,
  type MemorySize,
} from "@shiftwise/core/wasm";
import type { Kernel } from "../fuse/fuse.js";
import type { LoopNode } from "../fuse/loop-shape.js";
import type { NodeOf } from "../graph/nodes.js";
import type { MemoryPlan, Schedule } from "../plan/plan.js";
import type { Part } from "../threads/parts.js";
import { emitGather, emitSegmentSum, startOf } from "./indexing.js";
import { emitConcat, emitLoop, emitOverlapAdd } from "./loop.js";
import { productFunction, productPart } from "./product/product.js";

const PAGE_BYTES = 65_536;

export interface Emitted {
  /** The module imports `step.memory`. It exports `setUp`, to call once after the constants have been written. */
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly memory: MemorySize;
  /** The exports that make a step. Those of one stage may run at once. */
  readonly stages: readonly (readonly string[])[];
}

/** Work of one form shares a function, since a step has much of it and the engine warms up each function apart. */
type Functions = Map<string, FunctionBuilder>;

function once(known: Functions, form: unknown, write: () => FunctionBuilder): FunctionBuilder {
  const key = JSON.stringify(form);
  if (!known.has(key)) known.set(key, write());
  return known.get(key)!;
}

function callProduct(node: NodeOf<"product">, { addresses }: MemoryPlan, known: Functions, part?: Part): Call {
  const { form, skips } = productPart(node, part);
  const starts = [...node.operands.map((operand) => startOf(operand, addresses)), addresses.get(node)!];
  const callee = once(known, form, () => productFunction(form));
  return { callee, args: starts.map((start, at) => start + ELEMENT_BYTES * skips[at]!) };
}

function callKernel({ nodes, blocks }: Kernel, plan: MemoryPlan, known: Functions, part?: Part): Call {
  const node = nodes[0]!;
  if (node.kind === "product") return callProduct(node, plan, known, part);
  if (part) {
    const callee = once(known, [node.id, part.length], () => {
      const code = new FunctionBuilder(1);
      emitLoop(code, nodes as LoopNode[], blocks!, plan.addresses, part);
      return code;
    });
    return { callee, args: [part.start] };
  }
  const code = new FunctionBuilder();
  if (blocks) emitLoop(code, nodes as LoopNode[], blocks, plan.addresses);
  else if (node.kind === "concat") emitConcat(code, node, plan.addresses);
  else if (node.kind === "overlapAdd") emitOverlapAdd(code, node, plan.addresses);
  else if (node.kind === "gather") emitGather(code, node, plan.addresses);
  else if (node.kind === "segmentSum") emitSegmentSum(code, node, plan.addresses);
  return { callee: code, args: [] };
}

function callCommits({ commits, addresses }: MemoryPlan): Call {
  const code = new FunctionBuilder();
  for (const { from, to } of commits) code.emit(copyMemory(addresses.get(to)!, addresses.get(from)!, to.size));
  return { callee: code, args: [] };
}

/** A WebAssembly module with a function for each kernel, so that the engine optimises the hot ones first. */
export function emit({ setUp, perStep }: Schedule, plan: MemoryPlan, shared: ReadonlyMap<Kernel, Part[]>): Emitted {
  const known: Functions = new Map();
  const call = (kernel: Kernel, part?: Part): Call => callKernel(kernel, plan, known, part);
  // Stages of parts of calls. Between two shared kernels, the rest form a stage of one part.
  const stages: Call[][][] = [[[]]];
  for (const kernel of perStep) {
    const parts = shared.get(kernel)?.map((part) => [call(kernel, part)]);
    if (parts) stages.push(parts, [[]]);
    else stages.at(-1)![0]!.push(call(kernel));
  }
  stages.at(-1)![0]!.push(callCommits(plan));

  const sequences: Record<string, Call[]> = { setUp: setUp.map((kernel) => call(kernel)) };
  stages.forEach((parts, stage) => parts.forEach((calls, at) => (sequences[`${stage}.${at}`] = calls)));
  const size = Math.ceil(plan.bytes / PAGE_BYTES);
  // The least and the greatest size are equal, so views on the memory stay valid.
  const memory = { initial: size, maximum: size, shared: shared.size > 0 };
  return {
    bytes: encodeModule(sequences, memory),
    memory,
    stages: stages.map((parts, stage) => parts.map((_, at) => `${stage}.${at}`)),
  };
}
