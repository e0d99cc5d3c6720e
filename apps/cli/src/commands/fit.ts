import { readTable } from "@shiftwise/datasets/node";
import { type FitReport, fitTable, type FitTableOptions } from "@shiftwise/pipeline";
import { checkOutput, readKnowledge, writeOutput } from "@shiftwise/pipeline/node";
import { describeViolation, printJson, printWarnings, withProgressBar } from "../output.js";
import { type CommonFlags, readOptions } from "./flags.js";

export interface FitFlags extends CommonFlags, Pick<FitTableOptions, "label" | "drop" | "task" | "posterior" | "seed"> {
  readonly out: string;
  readonly knowledge?: string;
  readonly target?: string;
  readonly json?: boolean;
}

export async function runFit(train: string, flags: FitFlags): Promise<void> {
  const { label, drop, task, posterior, seed, backend, out } = flags;
  const source = await readTable(train, readOptions(flags));
  const target = flags.target === undefined ? undefined : await readTable(flags.target, readOptions(flags));
  const knowledge = flags.knowledge === undefined ? [] : await readKnowledge(flags.knowledge);
  await checkOutput(out, [train, flags.target ?? [], flags.knowledge ?? []].flat());

  const { model, report } = await withProgressBar((onProgress) =>
    fitTable(source, { label, target, knowledge, drop, task, posterior, seed, backend, onProgress }),
  );
  await writeOutput(out, await model.toBytes());
  printWarnings(report.warnings);
  if (flags.json) printJson({ ...report, model: out });
  else console.log([...describe(report), `Wrote the model to ${out}`].join("\n"));
}

function describe({ task, label, classes, rows, inputs, posterior, rules }: FitReport): string[] {
  const goal = task === "regression" ? "an amount" : `one of ${classes.length} classes`;
  return [
    `Fitted "${label}" as ${goal}, from ${rows} rows and ${inputs.length} columns, with a ${posterior} posterior.`,
    ...rules.map(({ rule, kind, source, target }) => {
      const onTarget = target ? `; ${describeViolation(kind, target, "target rows")}` : "";
      return `Rule "${rule}": ${describeViolation(kind, source, "training rows")}${onTarget}.`;
    }),
  ];
}
