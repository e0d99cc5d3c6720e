// How two threads share a stage. The caller takes parts from the front and the helper from the back, so each tends to
// keep its own rows in cache. No part waits for a helper that is late, and who runs a part changes no bit.

/** The functions of each stage, in order. The parts of one stage write to different places. */
export type Stages = readonly (readonly (() => void)[])[];

export const PROTOCOL = {
  /** The word of the control array that holds `stage << 16 | front << 8 | back`. */
  OFFER: 0,
  /** The word that counts the helper's parts, or holds `FAILED`. */
  DONE: 16,
  FAILED: -1,
  /** About a millisecond. To wake a sleeping thread takes longer than most parts do. */
  SPINS: 100_000,
} as const;
const { OFFER, DONE, FAILED, SPINS } = PROTOCOL;

/** All that a thread needs to run a step's parts. It can be sent to a worker. */
export interface SharedStep {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  /** The names of the module's exports. */
  readonly stages: readonly (readonly string[])[];
  readonly control: Int32Array;
}

export const createControl = (): Int32Array => new Int32Array(new SharedArrayBuffer(4 * (DONE + 1)));

/** The first part that is still on offer, if any. */
function takeFront(control: Int32Array): number | undefined {
  for (;;) {
    const offer = Atomics.load(control, OFFER);
    const front = (offer >> 8) & 255;
    if (front === (offer & 255)) return undefined;
    if (Atomics.compareExchange(control, OFFER, offer, offer + (1 << 8)) === offer) return front;
  }
}

/** One step, on the calling thread. */
export function lead(control: Int32Array, stages: Stages): void {
  stages.forEach((parts, stage) => {
    if (parts.length === 1) return parts[0]!();
    Atomics.store(control, DONE, 0);
    Atomics.store(control, OFFER, (stage << 16) | parts.length);
    Atomics.notify(control, OFFER);
    let helped = parts.length;
    for (let part; (part = takeFront(control)) !== undefined; helped--) parts[part]!();
    for (let done, spins = 0; (done = Atomics.load(control, DONE)) !== helped; spins++) {
      if (done === FAILED) throw new Error("The second thread failed in the middle of a step.");
      if (spins > SPINS) Atomics.wait(control, DONE, done);
    }
  });
}

/** The helper's whole life. It is sent as text, so that a bundle needs no file for it, and so names nothing outside itself. */
export function help({ module, memory, stages, control }: SharedStep, protocol: typeof PROTOCOL): never {
  const { OFFER, DONE, FAILED, SPINS } = protocol;
  const { exports } = new WebAssembly.Instance(module, { step: { memory } });
  const parts = stages.map((names) => names.map((name) => exports[name] as () => void));
  try {
    for (let spins = 0; ; spins++) {
      const offer = Atomics.load(control, OFFER);
      const back = offer & 255;
      if (back === ((offer >> 8) & 255)) {
        if (spins > SPINS) Atomics.wait(control, OFFER, offer);
        continue;
      }
      spins = 0;
      if (Atomics.compareExchange(control, OFFER, offer, offer - 1) !== offer) continue;
      parts[offer >> 16]![back - 1]!();
      Atomics.add(control, DONE, 1);
      Atomics.notify(control, DONE);
    }
  } finally {
    Atomics.store(control, DONE, FAILED);
    Atomics.notify(control, DONE);
  }
}
