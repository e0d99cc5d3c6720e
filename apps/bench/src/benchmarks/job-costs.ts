import type { Runner } from "@shiftwise/runner";
import { onQueue, onThreads, serveQueue } from "@shiftwise/runner/node";
import { median } from "../statistics.js";

/** Its one job does nothing, so all the time is the runner's. */
const worker = new URL("data:text/javascript,export default { nothing() {} }");
/** About what a trial on physionet-to-micu is given. */
const DATA_BYTES = 6e6;

async function costs(name: string, runner: Runner, count: number): Promise<Record<string, number>> {
  async function milliseconds(input: unknown, jobs = 1): Promise<number> {
    const start = performance.now();
    await Promise.all(Array.from({ length: jobs }, () => runner.run({ kind: "nothing", input })));
    return performance.now() - start;
  }
  async function typical(input: (at: number) => unknown, repeats = count): Promise<number> {
    const times: number[] = [];
    for (let at = 1; at <= repeats; at++) times.push(await milliseconds(input(at)));
    return median(times);
  }
  const data = (fill: number): Uint8Array => new Uint8Array(DATA_BYTES).fill(fill);
  const known = data(0);
  try {
    await milliseconds(known);
    return {
      [`${name}JobMs`]: await typical(() => null),
      [`${name}KnownDataMs`]: await typical(() => known, count / 10),
      [`${name}NewDataMs`]: await typical(data, count / 10),
      ...(runner.isRemote && { [`${name}JobsPerSecond`]: (1000 * count) / (await milliseconds(null, count)) }),
    };
  } finally {
    await runner.close();
  }
}

/** The round trip of an empty job: to a thread, and through the Redis at `url`, which no other worker may serve. */
export async function jobCosts(count: number, url?: string): Promise<Record<string, number>> {
  const threads = onThreads({ worker, jobs: 2 });
  threads.warmUp!();
  const onThread = await costs("thread", threads, count);
  if (!url) return onThread;
  const address = { url, version: "benchmark" };
  const served = await serveQueue({ ...address, worker, jobs: 2 });
  try {
    return { ...onThread, ...(await costs("queue", await onQueue(address), count)) };
  } finally {
    await served.close();
  }
}
