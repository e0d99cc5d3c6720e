import { once } from "node:events";
import { serveFits } from "@shiftwise/pipeline/node";

export interface WorkerFlags {
  readonly queue: string;
  readonly jobs?: number;
}

/** The first signal lets the running jobs finish. A second ends the process, and they go to another worker. */
export async function runWorker({ queue, jobs }: WorkerFlags): Promise<void> {
  const worker = await serveFits({ queue, jobs, log: (line) => console.error(line) });
  const heard = new AbortController();
  await Promise.race(["SIGINT", "SIGTERM"].map((name) => once(process, name, { signal: heard.signal })));
  heard.abort();
  console.error("Stopping once the running jobs are done.");
  await worker.close();
}
