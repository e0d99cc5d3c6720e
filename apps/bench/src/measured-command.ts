import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";

export interface Cost {
  /** Processor time over all threads. Unlike the clock's, it hardly depends on what else the machine is doing. */
  readonly seconds: number;
  /** By the clock, from the start of the process to its end. */
  readonly clockSeconds: number;
  /** The peak resident memory. */
  readonly megabytes: number;
}

const REPORT_USAGE = `import { writeSync } from "node:fs";
process.on("exit", () => writeSync(1, "\\n" + JSON.stringify(process.resourceUsage())));`;

/** Runs `shiftwise` in a process of its own. */
export function measureCommand(line: string, cwd: string): Cost {
  const cli = createRequire(import.meta.url).resolve("@shiftwise/cli/bin.js");
  const hook = `data:text/javascript,${encodeURIComponent(REPORT_USAGE)}`;
  const start = performance.now();
  const output = execFileSync(process.execPath, ["--import", hook, cli, ...line.split(" ")], {
    cwd,
    encoding: "utf8",
    stdio: "pipe",
  });
  const clockSeconds = (performance.now() - start) / 1000;
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output.split("\n").at(-1)!) as NodeJS.ResourceUsage;
  return { seconds: (userCPUTime + systemCPUTime) / 1e6, clockSeconds, megabytes: (maxRSS * 1024) / 1e6 };
}
