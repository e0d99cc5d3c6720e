import { readTable } from "@shiftwise/datasets/node";
import { describeViolation, type Evaluation, PROVED } from "@shiftwise/model";
import { readModel } from "@shiftwise/pipeline/node";
import { amount, percent, printJson, printWarnings } from "../output.js";
import { type CommonFlags, readOptions } from "./flags.js";

export interface EvaluateFlags extends CommonFlags {
  readonly coverage: number;
  readonly domain?: string;
  readonly json?: boolean;
}

export async function runEvaluate(modelPath: string, labelled: string, flags: EvaluateFlags): Promise<void> {
  const { coverage, domain } = flags;
  const model = await readModel(modelPath);
  const evaluation = await model.evaluate(await readTable(labelled, readOptions(flags)), { coverage, domain });
  printWarnings(evaluation.warnings);
  if (flags.json) printJson(evaluation);
  else console.log(describe(evaluation, coverage).join("\n"));
}

function describe(scores: Evaluation, nominal: number): string[] {
  const covered = `Coverage  ${percent(scores.coverage)}, aiming at ${percent(nominal)}`;
  const constant = `, where a constant has ${amount(scores.baseline)}`;
  return [
    `Rows      ${scores.rows}`,
    ...(scores.task === "regression"
      ? [
          `RMSE      ${amount(scores.rmse)}${constant}`,
          `${covered}, with intervals ${amount(scores.meanWidth)} wide on average`,
        ]
      : [
          `Accuracy  ${percent(scores.accuracy)}`,
          `Log loss  ${amount(scores.logLoss)}${constant}`,
          `${covered}, with sets of ${amount(scores.meanSetSize)} classes on average`,
        ]),
    ...scores.rules.map(
      (rule) =>
        `Rule "${rule.rule}": ${rule.status === "proved" ? PROVED : `measured: ${describeViolation(rule.kind, rule, "rows")}`}.`,
    ),
  ];
}
