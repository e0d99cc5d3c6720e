import { explainFile, readModel } from "@shiftwise/pipeline/node";
import { aligned, amount, printJson, printWarnings } from "../output.js";
import { type CommonFlags, readOptions } from "./flags.js";
import { checkCsvOutput } from "./write-result.js";

export interface ExplainFlags extends CommonFlags {
  readonly out?: string;
  readonly seed: number;
  readonly json?: boolean;
}

export async function runExplain(modelPath: string, data: string, flags: ExplainFlags): Promise<void> {
  const { out, seed } = flags;
  const model = await readModel(modelPath);
  await checkCsvOutput(out, [modelPath, data]);
  const explained = await explainFile(model, data, { ...readOptions(flags), out, seed });
  printWarnings(explained.warnings);
  const lines = explained.columns.map(({ name, importance }) => [name, amount(importance)]);
  const heading = `Mean effect on ${explained.scale === "label" ? model.label : "the log-odds"}`;
  if (flags.json) printJson(explained);
  else console.log(aligned([["Column", heading], ...lines]).join("\n"));
  if (out !== undefined) console.error(`Wrote the explanations to ${out}`);
}
