import { setImmediate } from "node:timers/promises";
import type { ChunkedTable, Table } from "@shiftwise/datasets";
import type { TableModel } from "@shiftwise/model";
import { checkPredictOptions, encodedChunks, partsOf } from "@shiftwise/model/parts";
import { type PredictJob, runPredictJob, type Writing, type Written } from "./predict-job.js";
import { JOBS_PER_THREAD, type PredictThreads } from "./predict-threads.js";

export interface WrittenChunk extends Written {
  readonly table: Table;
}

interface Started {
  readonly chunk: Promise<WrittenChunk>;
  isDone: boolean;
}

/** This thread reads and encodes the chunks, in order. It is one of the `count`, and predicts when the others are busy. */
export async function* predictOnThreads(
  model: TableModel,
  data: ChunkedTable,
  writing: Writing,
  threads: PredictThreads,
  count: number,
): AsyncGenerator<WrittenChunk> {
  const parts = partsOf(model);
  checkPredictOptions(parts, writing.options);
  await threads.start(count - 1);
  function begin(job: PredictJob, table: Table): Started {
    const chunk = Promise.resolve(threads.offer(job)).then((written) => ({
      ...(written ?? runPredictJob(parts, writing, job)),
      table,
    }));
    const started = { chunk, isDone: false };
    // Its failure is thrown in its turn.
    void chunk.catch(() => {}).then(() => (started.isDone = true));
    return started;
  }

  const waiting: Started[] = [];
  let header = true;
  for await (const { table, rows } of encodedChunks(parts, data)) {
    // The threads' answers arrive only between tasks.
    await setImmediate();
    waiting.push(begin({ rows, header, ...(writing.keep.length > 0 && { table }) }, table));
    header = false;
    while (waiting[0]?.isDone || waiting.length > 2 * JOBS_PER_THREAD * count) yield waiting.shift()!.chunk;
  }
  for (const { chunk } of waiting) yield chunk;
}
