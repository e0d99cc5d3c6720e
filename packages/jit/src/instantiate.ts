import { atOnceIfAllowed, refusal } from "./engine.js";
import type { CompiledModule } from "./module-cache.js";
import type { ProgramOptions } from "./program.js";
import { createControl } from "./threads/hand-over.js";
import { runAlone, type Sharing, type Stepper } from "./threads/second-thread.js";

/** An emitted module, ready to run. */
export interface Machine extends Stepper {
  readonly buffer: ArrayBuffer;
  readonly setUp: () => void;
}

async function load(compiled: CompiledModule): Promise<{ instance: WebAssembly.Instance; memory: WebAssembly.Memory }> {
  try {
    const memory = new WebAssembly.Memory(compiled.memory);
    const imports = { step: { memory } };
    const instance = await atOnceIfAllowed(
      () => new WebAssembly.Instance(compiled.module, imports),
      () => WebAssembly.instantiate(compiled.module, imports),
    );
    return { instance, memory };
  } catch (cause) {
    throw refusal(cause);
  }
}

export async function instantiate(
  compiled: CompiledModule,
  share: Sharing | undefined,
  options: ProgramOptions,
): Promise<Machine> {
  const { instance, memory } = await load(compiled);
  const exported = (name: string): (() => void) => instance.exports[name] as () => void;
  const stages = compiled.stages.map((names) => names.map(exported));
  const stepper = share
    ? share({ ...compiled, memory, control: createControl() }, stages, options)
    : { run: runAlone(stages.flat()), dispose() {} };
  return { buffer: memory.buffer, setUp: exported("setUp"), ...stepper };
}
