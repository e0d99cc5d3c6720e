import { type ExplainedFile, explainFile, type ExplainFileOptions, readModel } from "@shiftwise/pipeline/node";
import { aligned, amount, printJson, printWarnings } from "../output.js";
import { type CommonFlags, readOptions } from "./flags.js";
import { checkCsvOutput } from "./write-result.js";

export interface ExplainFlags
  extends CommonFlags, Pick<ExplainFileOptions, "out" | "of" | "class" | "against" | "seed"> {
  readonly json?: boolean;
}

export async function runExplain(modelPath: string, data: string, flags: ExplainFlags): Promise<void> {
  const { out, of, against, seed } = flags;
  const model = await readModel(modelPath);
  await checkCsvOutput(out, [modelPath, data]);
  const explained = await explainFile(model, data, {
    ...readOptions(flags),
    out,
    of,
    class: flags.class,
    against,
    seed,
  });
  printWarnings(explained.warnings);
  if (flags.json) printJson(explained);
  else console.log(describe(explained, against).join("\n"));
  if (out !== undefined) console.error(`Wrote the explanations to ${out}`);
}

function describe({ scale, class: named, columns }: ExplainedFile, against?: string): string[] {
  const units = {
    label: "in the label's unit",
    "log-odds": `log-odds of ${named ?? "the predicted class"}`,
    nats: "nats",
    unfamiliar: "0 to 1",
  };
  const header = ["Column", `Importance (${units[scale]})`];
  const lines = columns.map(({ name, importance, change }) => [
    name,
    amount(importance),
    ...(change === undefined ? [] : [amount(change)]),
  ]);
  return aligned([[...header, ...(against === undefined ? [] : [`Change from ${against}`])], ...lines]);
}
