import type { Warning } from "@shiftwise/core";
import { type ReadOptions, skippedRows } from "@shiftwise/datasets";
import { withChunkedTable } from "@shiftwise/datasets/node";
import type { TableModel } from "@shiftwise/model";
import { explainerOfChunks, type ExplainOptions, type Explanations } from "@shiftwise/model/explain";
import { explanationsToCsv } from "../output/csv.js";
import { checkOutput, writeOutput } from "./files.js";

export interface ExplainFileOptions extends ExplainOptions, ReadOptions {
  /** A file for every row's values, as CSV. It is replaced atomically. */
  readonly out?: string;
}

export type ExplainedFile = Pick<Explanations, "scale" | "columns" | "warnings"> & { readonly rows: number };

/** Explains every row of a file (`-` for standard input) in bounded memory, and gives each column's importance over them all. */
export async function explainFile(
  model: TableModel,
  data: string,
  { out, seed, ...reading }: ExplainFileOptions = {},
): Promise<ExplainedFile> {
  if (out !== undefined) await checkOutput(out, [data]);
  const explainer = explainerOfChunks(model, { seed });
  return withChunkedTable(data, reading, async (chunked) => {
    const importances = new Map<string, number>();
    let warnings: readonly Warning[] = [];
    async function* text(): AsyncGenerator<string> {
      for await (const table of chunked.chunks()) {
        const explained = explainer(table);
        yield out === undefined ? "" : explanationsToCsv(explained, { header: importances.size === 0 });
        for (const { name, importance } of explained.columns)
          importances.set(name, (importances.get(name) ?? 0) + ((importance * table.rows) / chunked.rows || 0));
        warnings = [...skippedRows(table), ...explained.warnings];
      }
    }
    if (out !== undefined) await writeOutput(out, text());
    else for await (const piece of text()) void piece;
    const columns = Array.from(importances, ([name, importance]) => ({ name, importance }));
    columns.sort((first, second) => second.importance - first.importance);
    return { scale: model.task === "regression" ? "label" : "log-odds", rows: chunked.rows, columns, warnings };
  });
}
