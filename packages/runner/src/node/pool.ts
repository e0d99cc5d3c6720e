import { MessageChannel, receiveMessageOnPort } from "node:worker_threads";
import { Tinypool } from "tinypool";
import type { Job, RunOptions } from "../runner.js";
import { type Ending, resultOf } from "./ending.js";
import type { Task } from "./thread.js";

export interface Pool {
  /** Without a job, a thread only loads the worker module. It rejects only if the thread itself fails. */
  readonly attempt: (job?: Job, options?: RunOptions) => Promise<Ending>;
  readonly run: (job?: Job, options?: RunOptions) => Promise<unknown>;
  close(): Promise<void>;
}

/** The longest that a timer can wait. A thread that is let go would have to load and warm up again. */
const KEEP_MS = 2 ** 31 - 1;

/** One thread starts at once, and the others when jobs need them. */
export function createPool(worker: URL, threads: number): Pool {
  const pool = new Tinypool({
    filename: new URL("./thread.js", import.meta.url).href,
    minThreads: 1,
    maxThreads: threads,
    idleTimeout: KEEP_MS,
    useAtomics: false,
    // A thread refuses some of its parent's flags, such as --input-type.
    execArgv: [],
  });
  async function attempt(job?: Job, { signal, onNote }: RunOptions = {}): Promise<Ending> {
    const { port1: here, port2: port } = new MessageChannel();
    const stop = (): void => here.close();
    here.on("message", (note) => void onNote?.(note));
    signal?.addEventListener("abort", stop);
    try {
      const task: Task = { worker: worker.href, job, port };
      const ending = (await pool.run(task, { transferList: [port] as never })) as Ending;
      // The result travels by another port, and may overtake the last notes.
      for (let late; (late = receiveMessageOnPort(here));) void onNote?.(late.message);
      return ending;
    } finally {
      signal?.removeEventListener("abort", stop);
      stop();
    }
  }
  return { attempt, run: async (job, options) => resultOf(await attempt(job, options)), close: () => pool.destroy() };
}
