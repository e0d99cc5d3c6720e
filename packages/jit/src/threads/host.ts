// What a second thread needs of Node. Its modules are asked for at run time, so that a bundler has none to resolve.
import { help, type SharedStep, work } from "./hand-over.js";

const host = (): NodeJS.Process => globalThis.process;

/** 1 where no thread can be started, as in a browser. */
export function usableCores(): number {
  return host()?.getBuiltinModule?.("node:os").availableParallelism() ?? 1;
}

function machineTimes(): { idle: number; perCore: number } {
  const times = host()
    .getBuiltinModule("node:os")
    .cpus()
    .map((core) => core.times);
  const all = times.reduce((sum, { user, nice, sys, irq, idle }) => sum + user + nice + sys + irq + idle, 0);
  return { idle: times.reduce((sum, { idle }) => sum + idle, 0), perCore: all / times.length };
}

/** Gives a function that says whether most of a core has been idle since now. Where the system keeps no times, it says yes. */
export function watchIdleness(): () => boolean {
  const before = machineTimes();
  return () => {
    const now = machineTimes();
    return !(now.idle - before.idle < 0.5 * (now.perCore - before.perCore));
  };
}

/** Gives the function that stops the thread. One that cannot start does no harm, since the caller then takes every part. */
export function startHelper(step: SharedStep, onError: (error: unknown) => void): () => void {
  const script = `(${String(help)})(process.getBuiltinModule("node:worker_threads").workerData, ${String(work)})`;
  try {
    const { Worker } = host().getBuiltinModule("node:worker_threads");
    const worker = new Worker(script, { eval: true, workerData: step, execArgv: [] });
    worker.on("error", onError).unref();
    return () => void worker.terminate();
  } catch (error) {
    onError(error);
    return () => {};
  }
}
