import { stat } from "node:fs/promises";
import { checkOption, InputError, type Warning } from "@shiftwise/core";
import { checkTypedColumns, type ChunkedTable, type ReadOptions, skippedRows } from "@shiftwise/datasets";
import { withChunkedTable } from "@shiftwise/datasets/node";
import { predictInChunks, type PredictOptions, type TableModel } from "@shiftwise/model";
import { explainerOfChunks } from "@shiftwise/model/explain";
import { FORMATS } from "../output/csv.js";
import { checkOutput, writeOutput } from "./files.js";
import type { Writing } from "./predict-job.js";
import { predictOnThreads, type WrittenChunk } from "./predict-on-threads.js";
import { predictThreads } from "./predict-threads.js";
import { usualJobs } from "./runners.js";

export interface PredictFileOptions extends PredictOptions, ReadOptions {
  /** Columns of the data to copy to the front of each row. */
  readonly keep?: readonly string[];
  /** Adds so many of each row's largest Shapley values, as `reason_1`, `effect_1` and so on. */
  readonly explain?: number;
  /** How many threads predict a large file. @default one for each core, up to 6 */
  readonly jobs?: number;
}

const JSON_LINES = /\.(?:jsonl|ndjson)$/i;
/** CSV under such a name would mislead whatever opens it. */
const NOT_WRITTEN = /\.(?:json|tsv|xlsx?|parquet|gz|zip)$/i;
/** Fewer rows do not repay a thread's start. */
const ROWS_PER_THREAD = 25_000;
/** A file this large most likely has rows for two threads, so the second loads while the file is checked. */
const LARGE_BYTES = 2 ** 22;

async function* predictHere(
  model: TableModel,
  data: ChunkedTable,
  { options, keep, format }: Writing,
  count?: number,
): AsyncGenerator<WrittenChunk> {
  const explainer = count === undefined ? undefined : await explainerOfChunks(model, data, { domain: options.domain });
  let header = true;
  for await (const { table, predictions } of predictInChunks(model, data, options)) {
    const reasons = explainer && { explained: explainer(table), count: count! };
    yield {
      table,
      text: FORMATS[format](predictions, { table, keep, reasons }, { header }),
      warnings: predictions.warnings,
    };
    header = false;
  }
}

/** Gives the warnings of all the rows. */
async function writeChunks(
  written: AsyncIterable<WrittenChunk>,
  out: string | NodeJS.WritableStream,
  label: string,
): Promise<readonly Warning[]> {
  let warnings: readonly Warning[] = [];
  async function* text(): AsyncGenerator<string> {
    let isFirst = true;
    for await (const chunk of written) {
      // A type may be given for the label, as it was in training.
      if (isFirst) checkTypedColumns(chunk.table, [{ columns: [label] }]);
      yield chunk.text;
      [isFirst, warnings] = [false, [...skippedRows(chunk.table), ...chunk.warnings]];
    }
  }
  if (typeof out === "string") await writeOutput(out, text());
  else
    for await (const piece of text())
      await new Promise<void>((resolve, reject) => out.write(piece, (error) => (error ? reject(error) : resolve())));
  return warnings;
}

/**
 * Predicts every row of a file (`-` for standard input) in bounded memory. `out` is a path, which is replaced atomically
 * and gets JSON Lines if it ends in `.jsonl` or `.ndjson` and else CSV, or a stream, which gets CSV and is left open.
 */
export async function predictFile(
  model: TableModel,
  data: string,
  out: string | NodeJS.WritableStream,
  {
    coverage,
    quantiles,
    sets,
    cost,
    domain,
    keep = [],
    explain,
    jobs = usualJobs(),
    ...reading
  }: PredictFileOptions = {},
): Promise<{ rows: number; warnings: readonly Warning[] }> {
  if (typeof out === "string") {
    if (NOT_WRITTEN.test(out))
      throw new InputError(
        "BAD_OUTPUT",
        `Cannot write "${out}": predictions are CSV or JSON Lines. End the name in .csv or .jsonl.`,
      );
    await checkOutput(out, [data === "-" ? "/dev/stdin" : data]);
  }
  if (explain !== undefined) checkOption("explain", explain, "count");
  checkOption("jobs", jobs, "count");
  const format = typeof out === "string" && JSON_LINES.test(out) ? "jsonLines" : "csv";
  const writing = { options: { coverage, quantiles, sets, cost, domain }, keep, format } as const;

  // A domain's vector and an explanation's background are settled on this thread.
  const mayShare = jobs > 1 && domain === undefined && explain === undefined;
  const threads = mayShare ? predictThreads(model, writing) : undefined;
  try {
    if (((await stat(data).catch(() => undefined))?.size ?? 0) >= LARGE_BYTES) await threads?.start(1);
    return await withChunkedTable(data, reading, async (chunked) => {
      const count = Math.min(jobs, Math.floor(chunked.rows / ROWS_PER_THREAD));
      const written =
        threads && count > 1
          ? predictOnThreads(model, chunked, writing, threads, count)
          : predictHere(model, chunked, writing, explain);
      return { rows: chunked.rows, warnings: await writeChunks(written, out, model.label) };
    });
  } finally {
    await threads?.close();
  }
}
