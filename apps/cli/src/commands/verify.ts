import { PROVED, type ShownRow, type VerifiedRule, verify } from "@shiftwise/model";
import { readModel } from "@shiftwise/pipeline/node";
import { printJson } from "../output.js";

export interface VerifyFlags {
  readonly seed: number;
  readonly json?: boolean;
}

const WORDS: Readonly<Record<VerifiedRule["status"], string>> = {
  proved: PROVED,
  measured: "measured: it has no proof, and the search found no violation",
  violated: "violated, as these rows show",
};

export async function runVerify(path: string, { seed, json }: VerifyFlags): Promise<void> {
  const verification = verify(await readModel(path), { seed });
  const { rules, passed } = verification;
  if (json) printJson(verification);
  else console.log(rules.length > 0 ? rules.flatMap(describe).join("\n") : "The model has no rules.");
  if (!passed) process.exitCode = 1;
}

function describe({ rule, kind, status, isHard, rows = [] }: VerifiedRule): string[] {
  const words = kind === "parity" ? "measured: it needs rows, so run evaluate" : WORDS[status];
  const soft = status === "violated" && !isHard ? " It was not meant to hold for every row." : "";
  const show = ({ row, prediction }: ShownRow): string =>
    `  ${Number(prediction.toPrecision(7))} for ${JSON.stringify(row)}`;
  return [`Rule ${JSON.stringify(rule)}: ${words}.${soft}`, ...rows.map(show)];
}
