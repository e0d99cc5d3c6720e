/** Breaks in long work, which let timers, signals and messages through. Other threads wait for their jobs until the next. */
export interface Pauses {
  isDue(): boolean;
  take(): Promise<void>;
}

export function createPauses(): Pauses {
  const { setImmediate } = globalThis as { setImmediate?: (resume: () => void) => void };
  // A browser has only its timer, which costs 4 ms.
  const everyMs = setImmediate ? 4 : 50;
  let due = performance.now() + everyMs;
  return {
    isDue: () => performance.now() >= due,
    async take() {
      await new Promise<void>((resume) => (setImmediate ?? setTimeout)(resume));
      due = performance.now() + everyMs;
    },
  };
}
