import { InputError } from "@shiftwise/core";
import { type ReadOptions, skippedRows } from "@shiftwise/datasets";
import { withChunkedTable } from "@shiftwise/datasets/node";
import type { TableModel } from "@shiftwise/model";
import { explainerOfChunks, type ExplainOptions, type Explanations } from "@shiftwise/model/explain";
import { explanationsToCsv } from "../output/csv.js";
import { checkOutput, writeOutput } from "./files.js";

export interface ExplainFileOptions extends ExplainOptions, ReadOptions {
  /** A file for every row's values, as CSV. It is replaced atomically. */
  readonly out?: string;
  /** A file of other rows, such as the source's. Each column then has its part in the `change` of the mean output from those. */
  readonly against?: string;
}

export interface ExplainedFile extends Pick<Explanations, "scale" | "warnings"> {
  readonly rows: number;
  /** The class whose log-odds are explained, unless each row has its own. */
  readonly class?: string;
  readonly columns: readonly (Explanations["columns"][number] & { readonly change?: number })[];
}

function explainAll(
  model: TableModel,
  data: string,
  { out, of, class: named, seed, ...reading }: ExplainFileOptions,
): Promise<ExplainedFile> {
  const explainer = explainerOfChunks(model, { of, class: named, seed });
  return withChunkedTable(data, reading, async (chunked) => {
    const columns = new Map<string, Explanations["columns"][number]>();
    let last: Pick<ExplainedFile, "scale" | "class" | "warnings"> | undefined;
    async function* text(): AsyncGenerator<string> {
      for await (const table of chunked.chunks()) {
        const [explained, share] = [explainer(table), table.rows / chunked.rows || 0];
        yield out === undefined ? "" : explanationsToCsv(explained, { header: !last });
        for (const { name, importance, mean } of explained.columns) {
          const sums = columns.get(name) ?? { importance: 0, mean: 0 };
          columns.set(name, { name, importance: sums.importance + share * importance, mean: sums.mean + share * mean });
        }
        const isShared = named !== undefined || model.classes.length === 2;
        last = {
          scale: explained.scale,
          class: isShared ? explained.class?.[0] : undefined,
          warnings: [...skippedRows(table), ...explained.warnings],
        };
      }
    }
    if (out !== undefined) await writeOutput(out, text());
    else for await (const piece of text()) void piece;
    return {
      ...last!,
      rows: chunked.rows,
      columns: [...columns.values()].sort((first, second) => second.importance - first.importance),
    };
  });
}

/** Explains every row of a file (`-` for standard input) in bounded memory, and gives each column's importance over them all. */
export async function explainFile(
  model: TableModel,
  data: string,
  { against, ...options }: ExplainFileOptions = {},
): Promise<ExplainedFile> {
  const { out, of = "prediction" } = options;
  if (out !== undefined) await checkOutput(out, [data, ...(against === undefined ? [] : [against])]);
  if (against === undefined) return explainAll(model, data, options);
  if (of === "prediction" && model.classes.length > 2 && options.class === undefined)
    throw new InputError("BAD_OPTION", "Two tables are compared by one class's log-odds. Name it with --class.");
  const before = await explainAll(model, against, { ...options, out: undefined });
  const now = await explainAll(model, data, options);
  const means = new Map(before.columns.map(({ name, mean }) => [name, mean]));
  const columns = now.columns.map((column) => ({ ...column, change: column.mean - means.get(column.name)! }));
  return { ...now, columns, warnings: [...before.warnings, ...now.warnings] };
}
