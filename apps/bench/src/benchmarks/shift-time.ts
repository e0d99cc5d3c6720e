import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cholesky, createKey, type Matrix, multiply, randomStream, toRows, transpose } from "@shiftwise/core";
import { mmd, sinkhorn } from "@shiftwise/shift/discrepancy";
import type { Benchmark, Settings } from "../benchmark.js";
import { runPeer } from "../python-peer.js";
import { median } from "../statistics.js";

const COLUMNS = 20;
/** Rows lie about 6.5 apart, so `epsilon` is near the default and `sharpEpsilon` a tenth of it. */
const SETTINGS = { bandwidth: 6, epsilon: 0.3, sharpEpsilon: 0.03, tolerance: 1e-4 };
/** Both sides must give the same values to this share, or their times say nothing. */
const AGREEMENT = 1e-3;

interface Timing {
  readonly value: number;
  readonly ms: number;
}

/** The first run only warms up. */
function measure(task: () => number, repeats: number): Timing {
  const runs = Array.from({ length: repeats + 1 }, () => {
    const start = performance.now();
    return { value: task(), ms: performance.now() - start };
  });
  return { value: runs[0]!.value, ms: median(runs.slice(1).map(({ ms }) => ms)) };
}

function tasksOn(source: Matrix, target: Matrix): Record<string, () => number> {
  const { bandwidth, tolerance } = SETTINGS;
  const maxRows = source.rows;
  const gram = multiply(source, transpose(source));
  for (let at = 0; at < gram.data.length; at += gram.cols + 1) gram.data[at]! += 1;
  const transport = (epsilon: number) => (): number =>
    sinkhorn({ source, target }, { epsilon, tolerance, maxRows, iterations: 10_000 }).value;
  return {
    kernel: () => mmd({ source, target }, { bandwidth, maxRows }).statistic,
    cholesky: () => cholesky(gram).logDeterminant,
    sinkhorn: transport(SETTINGS.epsilon),
    sharpSinkhorn: transport(SETTINGS.sharpEpsilon),
  };
}

async function inPython(given: object, log: Settings["log"]): Promise<Record<string, Timing> | undefined> {
  const folder = await mkdtemp(join(tmpdir(), "shiftwise-"));
  try {
    await writeFile(join(folder, "given.json"), JSON.stringify(given));
    return runPeer("shift_loops.py", [join(folder, "given.json")], log);
  } finally {
    await rm(folder, { recursive: true });
  }
}

export const shiftTime: Benchmark = {
  name: "shift-time",
  summary: "Milliseconds for a kernel matrix, a Cholesky factor and Sinkhorn's plan, beside NumPy, SciPy and POT",
  async run({ quick, log }) {
    const [rows, repeats] = quick ? [50, 1] : [1000, 5];
    const random = randomStream(createKey(0));
    const [source, target] = [0, 0.3].map((offset): Matrix => {
      return { rows, cols: COLUMNS, data: new Float64Array(rows * COLUMNS).map(() => offset + random.normal()) };
    }) as [Matrix, Matrix];
    const python = await inPython({ ...SETTINGS, repeats, source: toRows(source), target: toRows(target) }, log);

    const metrics: Record<string, number> = {};
    const values: Record<string, { shiftwise: number; python?: number }> = {};
    for (const [name, task] of Object.entries(tasksOn(source, target))) {
      const [own, peer] = [measure(task, repeats), python?.[name]];
      metrics[`${name}Ms`] = own.ms;
      values[name] = { shiftwise: own.value, python: peer?.value };
      if (!peer) continue;
      if (!(Math.abs(own.value / peer.value - 1) < AGREEMENT))
        throw new Error(`${name} is ${own.value} here and ${peer.value} in Python.`);
      metrics[`${name}PythonMs`] = peer.ms;
      metrics[`${name}SpeedUp`] = peer.ms / own.ms;
    }
    return { metrics, values, rows, columns: COLUMNS, repeats };
  },
};
