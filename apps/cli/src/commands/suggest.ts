import { readTable } from "@shiftwise/datasets/node";
import { suggestionsToCsv } from "@shiftwise/pipeline";
import { checkOutput, readModel } from "@shiftwise/pipeline/node";
import { printWarnings } from "../output.js";
import { type CommonFlags, readOptions } from "./flags.js";
import { writeResult } from "./write-result.js";

export interface SuggestFlags extends CommonFlags {
  readonly count: number;
  readonly out?: string;
}

export async function runSuggest(modelPath: string, poolPath: string, flags: SuggestFlags): Promise<void> {
  const { out, count, backend } = flags;
  const model = await readModel(modelPath, { backend });
  const pool = await readTable(poolPath, readOptions(flags));
  if (out !== undefined) await checkOutput(out, [modelPath, poolPath]);

  const suggestions = await model.suggest(pool, { count });
  printWarnings(suggestions.warnings);
  await writeResult(suggestionsToCsv(suggestions, pool), out, `${suggestions.rows.length} rows to label`);
}
