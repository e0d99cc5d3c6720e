import { type Tensors, tf } from "@shiftwise/backend";
import { CannotCompile } from "../cannot-compile.js";
import { isWhole } from "../graph/layout.js";
import type { StepGraph, View } from "../graph/nodes.js";
import type { Step } from "../program.js";
import { checkNextState, type Signature, type Specs } from "../signature.js";
import { tidyStep } from "../tidy-step.js";
import { ELEMENTWISE_KERNELS } from "./kernels/elementwise.js";
import { GENERATING_KERNELS } from "./kernels/generating.js";
import type { Kernels, Lowering } from "./kernels/lowering.js";
import { MOVEMENT_KERNELS } from "./kernels/movement.js";
import { PATCH_LOWERINGS } from "./kernels/patches.js";
import { REDUCING_KERNELS } from "./kernels/reducing.js";
import { TracingBackend } from "./tracing-backend.js";

const BACKEND_NAME = "shiftwise-trace";

function registerLowering(kernelName: string, lower: Lowering): void {
  if (tf.getKernel(kernelName, BACKEND_NAME)) return;
  tf.registerKernel({
    kernelName,
    backendName: BACKEND_NAME,
    kernelFunc({ inputs, attrs = {}, backend }) {
      const tracer = backend as unknown as TracingBackend;
      const given = Object.entries(inputs).flatMap(([name, info]) => (info ? [[name, tracer.viewOf(info)]] : []));
      const result = lower(tracer.graph, Object.fromEntries(given) as never, attrs as never);
      return Array.isArray(result) ? result.map((view) => tracer.register(view)) : tracer.register(result);
    },
  });
}

/** Registers the backend on first use. Any kernel of `host` that has no lowering gives up by name. */
function tracingBackend(host: string): TracingBackend {
  // The lowest priority, so that TensorFlow.js never picks it by itself.
  if (!tf.findBackendFactory(BACKEND_NAME))
    tf.registerBackend(BACKEND_NAME, () => new TracingBackend() as unknown as tf.KernelBackend, -Infinity);
  const kernels: Kernels = {
    ...ELEMENTWISE_KERNELS,
    ...GENERATING_KERNELS,
    ...MOVEMENT_KERNELS,
    ...PATCH_LOWERINGS,
    ...REDUCING_KERNELS,
  };
  for (const [kernelName, lower] of Object.entries(kernels)) registerLowering(kernelName, lower);
  for (const { kernelName } of tf.getKernelsForBackend(host))
    registerLowering(kernelName, () => {
      throw new CannotCompile(`the kernel ${kernelName} is not supported`);
    });
  return tf.findBackend(BACKEND_NAME) as unknown as TracingBackend;
}

function record(tracer: TracingBackend, step: Step, signature: Signature): StepGraph {
  const { graph } = tracer;
  const sourcesFor = (specs: Specs): Map<string, View> =>
    new Map([...specs].map(([name, { shape, dtype }]) => [name, graph.fresh({ kind: "source" }, [], shape, dtype)]));
  const tensorsFor = (views: Map<string, View>): Tensors =>
    Object.fromEntries(
      [...views].map(([name, view]) => [name, tf.engine().makeTensorFromTensorInfo(tracer.register(view))]),
    );
  const state = sourcesFor(signature.state);
  const inputs = sourcesFor(signature.inputs);
  const result = step(tensorsFor(state), tensorsFor(inputs));
  checkNextState(signature.state, result.state ?? {});

  const outputs = new Map<string, View>();
  for (const [name, tensor] of Object.entries(result.outputs ?? {})) {
    const view = tracer.viewOf(tensor);
    outputs.set(name, graph.fresh({ kind: "map", op: "copy" }, [view], view.shape, view.dtype));
  }
  const updates = new Map<string, View>();
  for (const [name, tensor] of Object.entries(result.state ?? {})) {
    const view = tracer.viewOf(tensor);
    if (view.node === state.get(name)!.node && isWhole(view)) continue;
    // A decaying entry, such as one of Adam's moments, would stick at a denormal, on which arithmetic is slow.
    const op = view.dtype === "float32" ? "flush" : "copy";
    updates.set(name, graph.fresh({ kind: "map", op }, [view], view.shape, view.dtype));
  }
  return { state, inputs, updates, outputs };
}

/** Calls the step once, on tensors without values. Nothing else can run before the active backend is restored. */
export function trace(step: Step, signature: Signature): StepGraph {
  const host = tf.getBackend();
  const tracer = tracingBackend(host);
  // For a backend that is already initialised, `setBackend` has done all its work by the time it returns.
  void tf.setBackend(BACKEND_NAME);
  try {
    let traced: StepGraph | undefined;
    tidyStep(() => void (traced = record(tracer, step, signature)));
    return traced!;
  } finally {
    tracer.reset();
    void tf.setBackend(host);
  }
}
