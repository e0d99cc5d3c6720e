import { on } from "node:events";
import { Worker } from "node:worker_threads";
import type { TableModel } from "@shiftwise/model";
import type { PredictJob, PredictSetup, Writing, Written } from "./predict-job.js";

/** A thread has its next job waiting, since the caller works too and cannot hand it one at once. A runner's lanes take only one. */
export const JOBS_PER_THREAD = 2;

export interface PredictThreads {
  /** Starts threads until there are this many. */
  start(count: number): Promise<void>;
  /** Nothing if all are busy. The result is `null` if the job's input is at fault. */
  offer(job: PredictJob): Promise<Written | null> | undefined;
  close(): Promise<void>;
}

interface Thread {
  readonly worker: Worker;
  readonly replies: AsyncIterator<(Written | null)[], undefined>;
  jobs: number;
}

export function predictThreads(model: TableModel, writing: Writing): PredictThreads {
  const threads: Thread[] = [];
  return {
    async start(count) {
      if (threads.length >= count) return;
      const workerData: PredictSetup = { ...writing, modelBytes: await model.toBytes() };
      while (threads.length < count) {
        // A thread refuses some of its parent's flags, such as --input-type.
        const worker = new Worker(new URL("./predict-worker.js", import.meta.url), { workerData, execArgv: [] });
        threads.push({ worker, replies: on(worker, "message"), jobs: 0 });
      }
    },
    offer(job) {
      const [thread] = threads.toSorted((first, second) => first.jobs - second.jobs);
      if (!thread || thread.jobs === JOBS_PER_THREAD) return undefined;
      thread.jobs++;
      thread.worker.postMessage(job);
      return thread.replies.next().then(({ value }) => {
        thread.jobs--;
        return value?.[0] ?? null;
      });
    },
    async close() {
      await Promise.all(threads.map(({ worker }) => worker.terminate()));
    },
  };
}
