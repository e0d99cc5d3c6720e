import { counted } from "@shiftwise/core";
import { checkOutput, predictFile, readCosts, readModel } from "@shiftwise/pipeline/node";
import { printWarnings } from "../output.js";
import { type CommonFlags, readOptions } from "./flags.js";

export interface PredictFlags extends CommonFlags {
  readonly out?: string;
  readonly coverage: number;
  readonly quantiles?: readonly number[];
  readonly sets?: "class" | "marginal";
  readonly cost?: string;
  readonly domain?: string;
  readonly explain?: number;
  readonly jobs?: number;
  readonly keep?: readonly string[];
}

export async function runPredict(modelPath: string, data: string, flags: PredictFlags): Promise<void> {
  const { coverage, quantiles, sets, domain, keep, explain, jobs } = flags;
  const out = flags.out === "-" ? undefined : flags.out;
  const model = await readModel(modelPath);
  if (out !== undefined) await checkOutput(out, [modelPath, ...(flags.cost === undefined ? [] : [flags.cost])]);
  const cost = flags.cost === undefined ? undefined : await readCosts(flags.cost);

  const options = { ...readOptions(flags), coverage, quantiles, sets, cost, domain, keep, explain, jobs };
  const { rows, warnings } = await predictFile(model, data, out ?? process.stdout, options);
  printWarnings(warnings);
  if (out !== undefined) console.error(`Wrote ${counted(rows, "prediction")} to ${out}`);
}
