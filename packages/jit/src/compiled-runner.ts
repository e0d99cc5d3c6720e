import type { HostTensor } from "@shiftwise/core";
import { CannotCompile } from "./cannot-compile.js";
import { emit, type StepExports } from "./emit/emit.js";
import { fuse } from "./fuse/fuse.js";
import type { Node, View } from "./graph/nodes.js";
import { planMemory } from "./plan/plan.js";
import type { Program, Step } from "./program.js";
import type { Runner } from "./runner.js";
import type { Signature, Values } from "./signature.js";
import { liveNodes } from "./simplify/live-nodes.js";
import { trace } from "./trace/trace.js";

/** A named tensor's place in the module's memory. */
interface Slot extends Pick<View, "shape" | "dtype"> {
  readonly values: Values;
}

type Slots = Record<"state" | "inputs" | "outputs", ReadonlyMap<string, Slot>>;

export type CompiledRunner = Runner & Pick<Program, "productFlops">;

async function instantiate(bytes: Uint8Array<ArrayBuffer>): Promise<StepExports> {
  try {
    return (await WebAssembly.instantiate(bytes)).instance.exports as unknown as StepExports;
  } catch (cause) {
    // An engine without SIMD, a content security policy, or a lack of memory.
    throw new CannotCompile(`the WebAssembly engine refused it (${String(cause)})`, { cause });
  }
}

function copyOut([name, { shape, dtype, values }]: [string, Slot]): [string, HostTensor] {
  return [name, { shape: [...shape], data: dtype === "bool" ? new Int32Array(values) : values.slice() }];
}

/** Apart from `compiledRunner`, so that its closures do not keep the graph alive. */
function runnerOver(slots: Slots, run: () => void): Runner {
  return {
    write: (role, name, values) => slots[role].get(name)!.values.set(values),
    run,
    read: (role) => Promise.resolve(Object.fromEntries([...slots[role]].map(copyOut))),
    dispose() {},
  };
}

/** Traces the step before it first yields. Throws `CannotCompile` if the step must run eagerly. */
export async function compiledRunner(step: Step, signature: Signature): Promise<CompiledRunner> {
  const graph = trace(step, signature);
  const { constants, setUp, perStep } = liveNodes(graph);
  const schedule = { setUp: fuse(setUp), perStep: fuse(perStep) };
  const plan = planMemory(graph, constants, schedule);
  const module = await instantiate(emit(schedule, plan));

  const valuesOf = (node: Node, isInteger: boolean): Values =>
    new (isInteger ? Int32Array : Float32Array)(module.memory.buffer, plan.addresses.get(node), node.size);
  for (const node of constants) valuesOf(node, node.values instanceof Int32Array).set(node.values);
  module.setUp();

  const slotsOf = (views: ReadonlyMap<string, View>): Map<string, Slot> =>
    new Map(
      [...views].map(([name, { node, shape, dtype }]) => [
        name,
        { shape, dtype, values: valuesOf(node, dtype === "int32") },
      ]),
    );
  const runner = runnerOver(
    { state: slotsOf(graph.state), inputs: slotsOf(graph.inputs), outputs: slotsOf(graph.outputs) },
    module.step,
  );
  const products = perStep.filter(({ kind }) => kind === "product");
  const productFlops = products.reduce((sum, { size, operands }) => sum + 2 * size * operands[0]!.shape[2]!, 0);
  return { ...runner, productFlops };
}
