// How two threads share a step. Of each stage, the caller takes parts from the front and the helper from the back, so each
// tends to keep its own rows in cache. Whichever ends a stage offers the next, so neither waits for one that is late or
// has other work. Who runs a part changes no bit.

/** The functions of each stage, in order. The parts of one stage write to different places. */
export type Stages = readonly (readonly (() => void)[])[];

/** All that a thread needs to run a step's parts. It can be sent to a worker. */
export interface SharedStep {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  /** The names of the module's exports. */
  readonly stages: readonly (readonly string[])[];
  /** One word: `(stage + 1) << 12 | unfinished << 8 | front << 4 | back`. It is 0 between steps, and negative after a failure. */
  readonly control: Int32Array;
}

export const createControl = (): Int32Array => new Int32Array(new SharedArrayBuffer(4));

/**
 * Runs parts: on the caller until the step ends, and on the helper for ever. The helper gets this function as text, so
 * that a bundle needs no file for it. It must therefore name nothing outside itself.
 */
export function work(control: Int32Array, stages: Stages, isHelper: boolean): void {
  // About a millisecond. To wake a sleeping thread takes longer than most parts do.
  const mostSpins = 100_000;
  for (let spins = 0; ; spins++) {
    const offer = Atomics.load(control, 0);
    if (offer < 0) throw new Error("A thread failed in the middle of a step.");
    if (offer === 0 && !isHelper) return;
    const front = (offer >> 4) & 15;
    const back = offer & 15;
    if (front === back) {
      if (spins > mostSpins) Atomics.wait(control, 0, offer);
      continue;
    }
    spins = 0;
    if (Atomics.compareExchange(control, 0, offer, offer + (isHelper ? -1 : 1 << 4)) !== offer) continue;
    try {
      let next = offer >> 12;
      stages[next - 1]![isHelper ? back - 1 : front]!();
      if (((Atomics.sub(control, 0, 1 << 8) >> 8) & 15) > 1) continue;
      while (stages[next]?.length === 1) stages[next++]![0]!();
      const parts = stages[next]?.length;
      Atomics.store(control, 0, parts ? ((next + 1) << 12) | (parts << 8) | parts : 0);
      Atomics.notify(control, 0);
    } catch (error) {
      Atomics.store(control, 0, -1);
      Atomics.notify(control, 0);
      throw error;
    }
  }
}

/** One step, on the calling thread, which joins in after `meanwhile`. */
export function lead(control: Int32Array, stages: Stages, meanwhile?: () => void): void {
  const parts = stages[0]!.length;
  Atomics.compareExchange(control, 0, 0, (1 << 12) | (parts << 8) | parts);
  Atomics.notify(control, 0);
  try {
    meanwhile?.();
  } finally {
    work(control, stages, false);
  }
}

/** The helper's whole life. It is sent as text too. */
export function help({ module, memory, stages, control }: SharedStep, runParts: typeof work): void {
  const { exports } = new WebAssembly.Instance(module, { step: { memory } });
  const functions = stages.map((names) => names.map((name) => exports[name] as () => void));
  runParts(control, functions, true);
}
