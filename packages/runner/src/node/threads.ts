import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { checkOption } from "@shiftwise/core";
import { createLanes } from "../lanes.js";
import { handle, type Job, type Runner } from "../runner.js";
import { createPool, type Pool } from "./pool.js";
import { loadHandlers } from "./worker-module.js";

export interface ThreadOptions {
  /** A module whose default export is the `Handlers`. */
  readonly worker: URL;
  /** How many jobs run at once. @default one for each core */
  readonly jobs?: number;
  /** Threads cost time to start, so short of `warmUp` they wait until jobs have taken this long. @default 2 */
  readonly afterSeconds?: number;
}

/** More than any machine has cores is a slip, which would fill the memory with threads. */
const MOST_JOBS = 1024;

export const checkJobs = (jobs = availableParallelism()): number =>
  Math.min(MOST_JOBS, checkOption("jobs", jobs, "count"));

/** The calling thread is one of the lanes, and takes a job only when no other is free. */
export function onThreads({ worker, jobs, afterSeconds = 2 }: ThreadOptions): Runner {
  const threads = checkJobs(jobs) - 1;
  let patience = 1000 * checkOption("afterSeconds", afterSeconds, "nonNegative");
  let pool: Pool | undefined;
  let isClosed = false;
  const lanes = createLanes(async (job, options = {}) => {
    const handlers = await loadHandlers(worker.href);
    // A handler may hold the thread for long, so the other lanes get their jobs first.
    await setImmediate();
    if (patience <= 0 && lanes.waiting > 0) start(false);
    const begun = performance.now();
    return handle(handlers, job, options).finally(() => (patience -= performance.now() - begun));
  });

  /** Unless the work is known to be long, no job waits for a thread to load: this one may finish them all sooner. */
  function start(isLong: boolean, job?: Job): void {
    if (pool || isClosed || threads === 0) return;
    const { run } = (pool = createPool(worker, threads));
    const join = (): void => Array.from({ length: threads }).forEach(() => lanes.add(run));
    // A module that fails to load fails each job in the same way.
    const loaded = run(job).catch(() => {});
    if (isLong) join();
    else void loaded.then(join);
  }

  return {
    get lanes() {
      return lanes.count;
    },
    isRemote: false,
    run: (job, options) => lanes.run(job, options),
    warmUp: (job) => start(true, job),
    async close() {
      isClosed = true;
      lanes.close();
      await pool?.close();
    },
  };
}
