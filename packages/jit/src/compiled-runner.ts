import type { HostTensor } from "@shiftwise/core";
import { fuse } from "./fuse/fuse.js";
import { flopsOf, literalOf, type Node, type View } from "./graph/nodes.js";
import { instantiate, type Machine } from "./instantiate.js";
import { moduleFor } from "./module-cache.js";
import { planMemory } from "./plan/plan.js";
import type { Program, ProgramOptions, Step } from "./program.js";
import type { Runner } from "./runner.js";
import type { Signature, Values } from "./signature.js";
import { liveNodes } from "./simplify/live-nodes.js";
import { divide } from "./threads/parts.js";
import { sharingNow } from "./threads/second-thread.js";
import { trace } from "./trace/trace.js";

/** A named tensor's place in the module's memory. */
interface Slot extends Pick<View, "shape" | "dtype"> {
  readonly values: Values;
}

type Slots = Record<"state" | "inputs" | "outputs", ReadonlyMap<string, Slot>>;

export type CompiledRunner = Runner & Pick<Program, "productFlops">;

function copyOut([name, { shape, dtype, values }]: [string, Slot]): [string, HostTensor] {
  return [name, { shape: [...shape], data: dtype === "bool" ? new Int32Array(values) : values.slice() }];
}

/** Apart from `compiledRunner`, so that its closures do not keep the graph alive. */
function runnerOver(slots: Slots, { run, dispose }: Machine): Runner {
  return {
    write: (role, name, values) => slots[role].get(name)!.values.set(values),
    run,
    read: (role) => Promise.resolve(Object.fromEntries([...slots[role]].map(copyOut))),
    dispose,
  };
}

/** Traces the step before it first yields. Throws `CannotCompile` if the step must run eagerly. */
export async function compiledRunner(
  step: Step,
  signature: Signature,
  options: ProgramOptions,
): Promise<CompiledRunner> {
  const graph = trace(step, signature);
  const { constants, setUp, perStep } = liveNodes(graph);
  // A program without state, such as a model's predictor, may never be disposed, and so would keep its thread.
  const share = signature.state.size > 0 ? sharingNow() : undefined;
  const fused = fuse(perStep);
  const { kernels, shared } = share ? divide(fused) : { kernels: fused, shared: new Map<never, never>() };
  const schedule = { setUp: fuse(setUp), perStep: kernels };
  const plan = planMemory(graph, constants, schedule);
  const compiled = await moduleFor(schedule, plan, shared);
  const machine = await instantiate(compiled, shared.size > 0 ? share : undefined, options);

  const valuesOf = (node: Node, isInteger: boolean): Values =>
    new (isInteger ? Int32Array : Float32Array)(machine.buffer, plan.addresses.get(node), node.size);
  for (const node of constants) valuesOf(node, node.values instanceof Int32Array).set(node.values);
  for (const view of plan.literals) valuesOf(view.node, view.dtype === "int32").fill(literalOf(view)!);
  machine.setUp();

  const slotsOf = (views: ReadonlyMap<string, View>): Map<string, Slot> =>
    new Map(
      [...views].map(([name, { node, shape, dtype }]) => [
        name,
        { shape, dtype, values: valuesOf(node, dtype === "int32") },
      ]),
    );
  const runner = runnerOver(
    { state: slotsOf(graph.state), inputs: slotsOf(graph.inputs), outputs: slotsOf(graph.outputs) },
    machine,
  );
  const productFlops = perStep.filter((node) => node.kind === "product").reduce((sum, node) => sum + flopsOf(node), 0);
  return { ...runner, productFlops };
}
