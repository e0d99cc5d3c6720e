import type { Warning } from "@shiftwise/core";

const BAR_WIDTH = 30;

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
export const amount = (value: number): string => String(Number(value.toPrecision(4)));

export function printJson(result: object): void {
  console.log(JSON.stringify(result, null, 2));
}

export function printWarnings(warnings: readonly Warning[]): void {
  for (const { message } of warnings) console.error(`warning: ${message}`);
}

/** Runs `job` under a bar on standard error, if that is a terminal. */
export async function withProgressBar<Result>(job: (show: (done: number) => void) => Promise<Result>): Promise<Result> {
  const { stderr } = process;
  if (!stderr.isTTY) return job(() => {});
  try {
    return await job((done) => {
      const bar = "#".repeat(Math.round(done * BAR_WIDTH)).padEnd(BAR_WIDTH, ".");
      stderr.write(`\rFitting [${bar}] ${Math.round(100 * done)}%`);
    });
  } finally {
    stderr.cursorTo(0);
    stderr.clearLine(0);
  }
}
