import { atOnceIfAllowed, refusal } from "./engine.js";
import type { CompiledModule } from "./module-cache.js";
import type { ProgramOptions } from "./program.js";
import { createControl, lead } from "./threads/hand-over.js";
import { stagesOf, type StartHelper } from "./threads/helper.js";

/** An emitted module, ready to run. */
export interface Machine {
  readonly buffer: ArrayBuffer;
  readonly setUp: () => void;
  readonly run: () => void;
  readonly dispose: () => void;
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

/** Without a helper, the module must have one stage. */
export async function instantiate(
  compiled: CompiledModule,
  startHelper: StartHelper | undefined,
  { onWarning }: ProgramOptions,
): Promise<Machine> {
  const { instance, memory } = await load(compiled);
  const stages = stagesOf(instance, compiled.stages);
  const common = { buffer: memory.buffer, setUp: instance.exports.setUp as () => void };
  if (!startHelper) return { ...common, run: stages[0]![0]!, dispose() {} };
  const control = createControl();
  const dispose = startHelper({ module: compiled.module, memory, stages: compiled.stages, control }, onWarning);
  return { ...common, run: () => lead(control, stages), dispose };
}
