import { setImmediate } from "node:timers/promises";
import type { Warning } from "@shiftwise/core";

const BAR_WIDTH = 30;
const WIDEST_PADDING = 40;
const INTERRUPTED = 130;

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
export const amount = (value: number): string => String(Number(value.toPrecision(4)));

/** A line end or an escape code in a name would break the layout. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, " ");

export function aligned(rows: readonly (readonly string[])[]): string[] {
  const widths = rows[0]!.map((_, at) => Math.min(WIDEST_PADDING, Math.max(...rows.map((row) => row[at]!.length))));
  return rows.map((row) => printable(row.map((cell, at) => cell.padEnd(widths[at]!)).join("  ")).trimEnd());
}

export function printJson(result: object): void {
  console.log(JSON.stringify(result, null, 2));
}

export function printWarnings(warnings: readonly Warning[]): void {
  for (const { message } of warnings) console.error(`warning: ${message}`);
}

/**
 * Runs a fit under a bar on standard error, if that is a terminal. Ctrl-C is caught only once training has begun, which
 * gives it a turn many times a second. Before that, it is left to end the process at once.
 */
export async function withProgressBar<Result>(job: (show: (done: number) => void) => Promise<Result>): Promise<Result> {
  const { stderr } = process;
  function clear(): void {
    if (!stderr.isTTY) return;
    stderr.cursorTo(0);
    stderr.clearLine(0);
  }
  function interrupt(): void {
    clear();
    console.error("Interrupted. To go on, run the same command with --resume.");
    process.exit(INTERRUPTED);
  }
  try {
    return await job((done) => {
      if (!process.listeners("SIGINT").includes(interrupt)) process.on("SIGINT", interrupt);
      const bar = "#".repeat(Math.round(done * BAR_WIDTH)).padEnd(BAR_WIDTH, ".");
      if (stderr.isTTY) stderr.write(`\rFitting [${bar}] ${Math.round(100 * done)}%`);
    });
  } finally {
    // A signal that came during the last stretch of work is seen only after one whole turn of the event loop.
    await setImmediate().then(() => setImmediate());
    process.off("SIGINT", interrupt);
    clear();
  }
}
