import { type Tensor, type Tensors, tf } from "@shiftwise/backend";
import type { HostTensor } from "@shiftwise/core";
import type { Step } from "./program.js";
import type { Runner } from "./runner.js";
import { checkNextState, type Signature } from "./signature.js";
import { tidyStep } from "./tidy-step.js";

/** Handles of our own, so that disposing one never frees a tensor that the step captured or passed through. */
function cloneAll(tensors: Tensors = {}): Record<string, Tensor> {
  return Object.fromEntries(Object.entries(tensors).map(([name, tensor]) => [name, tensor.clone()]));
}

async function download([name, tensor]: [string, Tensor]): Promise<[string, HostTensor]> {
  const handle = tf.keep(tensor.clone());
  try {
    const values = await handle.data();
    const data = tensor.dtype === "float32" ? new Float32Array(values) : new Int32Array(values);
    return [name, { shape: [...tensor.shape], data }];
  } finally {
    handle.dispose();
  }
}

/** Calls the step anew for each run, on the active backend. */
export function eagerRunner(step: Step, signature: Signature): Runner {
  const held: Record<"state" | "inputs" | "outputs", Record<string, Tensor>> = { state: {}, inputs: {}, outputs: {} };

  function replace(role: keyof typeof held, name: string, tensor: Tensor): void {
    held[role][name]?.dispose();
    held[role][name] = tf.keep(tensor);
  }

  return {
    write(role, name, values) {
      const { shape, dtype } = signature[role].get(name)!;
      replace(role, name, tf.tensor(values.slice(), [...shape], dtype));
    },
    run(meanwhile) {
      const next = tidyStep(() => {
        const { state = {}, outputs } = step({ ...held.state }, { ...held.inputs });
        checkNextState(signature.state, state);
        return { state: cloneAll(state), outputs: cloneAll(outputs) };
      });
      for (const role of ["state", "outputs"] as const)
        for (const [name, tensor] of Object.entries(next[role])) replace(role, name, tensor);
      meanwhile?.();
    },
    read: async (role) => Object.fromEntries(await Promise.all(Object.entries(held[role]).map(download))),
    dispose: () => tf.dispose(held),
  };
}
