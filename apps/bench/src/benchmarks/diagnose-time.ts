import { createKey, randomStream } from "@shiftwise/core";
import { parseCsv } from "@shiftwise/datasets";
import { diagnose } from "@shiftwise/pipeline";
import type { Benchmark } from "../benchmark.js";

const [NUMBERS, CATEGORIES] = [40, 10];
const COLUMNS = [...Array.from({ length: NUMBERS + CATEGORIES }, (_, at) => `x${at}`), "label"];

/** A twentieth of the numbers are missing, and `offset` moves the first column. */
export function mixedCsv(seed: number, count: number, offset: number): Uint8Array {
  const random = randomStream(createKey(seed));
  const lines = [Buffer.from(`${COLUMNS.join()}\n`)];
  for (let row = 0; row < count; row++) {
    const numbers = Array.from({ length: NUMBERS }, (_, at) => random.normal() + (at === 0 ? offset : 0));
    const cells = [
      ...numbers.map((value) => (random.uniform() < 0.05 ? "" : value.toFixed(4))),
      ...Array.from({ length: CATEGORIES }, () => `kind ${random.integer(8)}`),
      numbers[0]! + numbers[1]! + random.normal() > 0 ? "yes" : "no",
    ];
    lines.push(Buffer.from(`${cells.join()}\n`));
  }
  return Buffer.concat(lines);
}

export const diagnoseTime: Benchmark = {
  name: "diagnose-time",
  summary: "Seconds and memory to read and diagnose two tables of 100,000 rows by 50 columns",
  run({ quick }) {
    const rows = quick ? 500 : 100_000;
    const [source, target] = [mixedCsv(1, rows, 0), mixedCsv(2, rows, 0.5)];
    const start = performance.now();
    const { columns } = diagnose({ source: parseCsv(source), target: parseCsv(target) }, { label: "label" });
    const metrics = {
      seconds: (performance.now() - start) / 1000,
      peakMegabytes: process.resourceUsage().maxRSS / 1024,
    };
    return Promise.resolve({ metrics, rows, mostShifted: columns[0]!.name });
  },
};
