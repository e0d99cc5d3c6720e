import { readTable } from "@shiftwise/datasets/node";
import { predictionsToCsv } from "@shiftwise/pipeline";
import { checkOutput, readModel } from "@shiftwise/pipeline/node";
import { printWarnings } from "../output.js";
import { type CommonFlags, readOptions } from "./flags.js";
import { writeResult } from "./write-result.js";

export interface PredictFlags extends CommonFlags {
  readonly out?: string;
  readonly coverage: number;
  readonly domain?: string;
  readonly keep?: readonly string[];
}

export async function runPredict(modelPath: string, data: string, flags: PredictFlags): Promise<void> {
  const { out, coverage, domain, keep = [], backend } = flags;
  const model = await readModel(modelPath, { backend });
  const table = await readTable(data, readOptions(flags));
  if (out !== undefined) await checkOutput(out, [modelPath, data]);

  const predictions = await model.predict(table, { coverage, domain });
  const csv = predictionsToCsv(predictions, { table, keep });
  printWarnings(predictions.warnings);
  await writeResult(csv, out, `${table.rows} predictions`);
}
