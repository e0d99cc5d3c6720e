// What a worker thread runs.
import type { MessagePort } from "node:worker_threads";
import { handle, type Job } from "../runner.js";
import { type Ending, endingOf } from "./ending.js";
import { loadHandlers } from "./worker-module.js";

export interface Task {
  readonly worker: string;
  /** Without one, the thread only loads the worker module. */
  readonly job?: Job;
  /** Carries notes out. Closing its other end stops the job. */
  readonly port: MessagePort;
}

export default function runTask({ worker, job, port }: Task): Promise<Ending> {
  const stop = new AbortController();
  port.on("message", () => {}).once("close", () => stop.abort());
  return endingOf(async () => {
    const handlers = await loadHandlers(worker);
    return job && handle(handlers, job, { signal: stop.signal, onNote: (note) => port.postMessage(note) });
  });
}
