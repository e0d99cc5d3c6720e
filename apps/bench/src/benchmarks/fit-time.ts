import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createKey, randomStream } from "@shiftwise/core";
import { formatCsv } from "@shiftwise/datasets";
import type { Benchmark } from "../benchmark.js";
import { median } from "../statistics.js";

const COLUMNS = Array.from({ length: 10 }, (_, at) => `x${at}`);
const FIT = ["fit", "train.csv", "--label", "y", "--out", "model.safetensors"];
const COMMANDS = {
  helpSeconds: ["--help"],
  fitSeconds: FIT,
  fitWithOneRuleSeconds: [...FIT, "--knowledge", "one.yaml"],
  fitWithFourRulesSeconds: [...FIT, "--knowledge", "four.yaml"],
};

function table(rows: number): string {
  const random = randomStream(createKey(0));
  const cells = Array.from({ length: rows }, () => {
    const x = COLUMNS.map(() => random.normal());
    return [...x, x[0]! - x[1]! + Math.tanh(x[2]!) + x[3]! * x[4]! + 0.3 * random.normal()];
  });
  return formatCsv([...COLUMNS, "y"], cells);
}

export const fitTime: Benchmark = {
  name: "fit-time",
  summary: "Seconds from the shell for --help, and for a default fit on 1,000 rows of 10 columns",
  run({ quick }) {
    const cli = createRequire(import.meta.url).resolve("@shiftwise/cli/bin.js");
    const cwd = mkdtempSync(join(tmpdir(), "shiftwise-"));
    const [rows, repeats] = quick ? [19, 1] : [1000, 9];
    function seconds(args: readonly string[]): number {
      const start = performance.now();
      execFileSync(process.execPath, [cli, ...args], { cwd, stdio: "pipe" });
      return (performance.now() - start) / 1000;
    }
    try {
      writeFileSync(join(cwd, "train.csv"), table(rows));
      writeFileSync(join(cwd, "one.yaml"), "- increasing: x0\n");
      writeFileSync(join(cwd, "four.yaml"), "- increasing: [x0, x2]\n- decreasing: x1\n- ignore: x9\n");
      // The commands take turns, so that a slow spell of the machine falls on all alike.
      const rounds = Array.from({ length: repeats }, () => Object.values(COMMANDS).map(seconds));
      const timed = Object.keys(COMMANDS).map((name, at): [string, number] => [
        name,
        median(rounds.map((round) => round[at]!)),
      ]);
      return Promise.resolve({ metrics: Object.fromEntries(timed), rows, repeats });
    } finally {
      rmSync(cwd, { recursive: true });
    }
  },
};
