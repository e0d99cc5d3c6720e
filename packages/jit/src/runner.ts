import { type HostTensor, InputError, ShiftwiseError } from "@shiftwise/core";
import type { Program } from "./program.js";
import { checkHostState, checkValues, type Signature, type Values } from "./signature.js";

/** What differs between an eager and a compiled program. Its arguments have been checked. */
export interface Runner {
  write(role: keyof Signature, name: string, values: Values): void;
  run(meanwhile?: () => void): void;
  /** The values as they are at the call, even if more steps run before the promise settles. */
  read(role: "state" | "outputs"): Promise<Record<string, HostTensor>>;
  dispose(): void;
}

/** Puts the checks that both kinds of program share around a runner. */
export function guardRunner(
  runner: Runner,
  signature: Signature,
): Omit<Program, "compiled" | "compileMs" | "productFlops"> {
  const neverGiven = new Set(signature.inputs.keys());
  let held: Runner | undefined = runner;
  let hasRun = false;
  // A second thread may be writing to the program's memory.
  let isBusy = false;

  function whileBusy(task: () => void): void {
    isBusy = true;
    try {
      task();
    } finally {
      isBusy = false;
    }
  }

  function checkFree(): void {
    if (isBusy)
      throw new ShiftwiseError("PROGRAM_BUSY", "The program is in the middle of a step. Use it after run() returns.");
  }

  function live(): Runner {
    checkFree();
    if (held) return held;
    throw new ShiftwiseError("PROGRAM_DISPOSED", "The program has been disposed. Create another.");
  }

  return {
    run(inputs = {}, meanwhile) {
      const target = live();
      for (const name in inputs) checkValues(signature.inputs, "input", name, inputs[name]!);
      for (const name in inputs) {
        target.write("inputs", name, inputs[name]!);
        neverGiven.delete(name);
      }
      if (neverGiven.size > 0)
        throw new InputError("MISSING_INPUT", `These inputs have never been given: ${[...neverGiven].join(", ")}.`);
      target.run(meanwhile && (() => whileBusy(meanwhile)));
      hasRun = true;
    },
    async outputs() {
      const target = live();
      if (!hasRun) throw new ShiftwiseError("PROGRAM_NOT_RUN", "The program has no outputs yet. Call run() first.");
      return target.read("outputs");
    },
    state: async () => live().read("state"),
    setState(state) {
      const target = live();
      checkHostState(signature.state, state);
      for (const [name, { data }] of Object.entries(state)) target.write("state", name, data as Values);
    },
    dispose() {
      checkFree();
      held?.dispose();
      held = undefined;
    },
  };
}
