import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fitTrees, logLoss, squaredError } from "@shiftwise/boost";
import { createKey, type Matrix, type RandomStream, randomStream } from "@shiftwise/core";
import type { Benchmark, Settings } from "../benchmark.js";
import { runPeer } from "../python-peer.js";
import { mean, median } from "../statistics.js";

const COLUMNS = 50;
/** LightGBM's own defaults, but for the number of rounds. */
const SETTINGS = { rounds: 200, rate: 0.1, leaves: 31, leastRows: 20, ridge: 0, bins: 255 };
const AS_LIGHTGBM = { members: 1, holdOut: 0, symmetric: false, depth: 64, rowShare: 1 };

const TASKS = ["amounts", "classes"] as const;
type Task = (typeof TASKS)[number];
type Rows = { readonly x: Matrix<Float32Array> } & Readonly<Record<Task, Float64Array>>;
type Timing = Readonly<Record<"loss" | "seconds", number>>;

/** Friedman's (1991) function, twice over on ten columns, beside idle ones. The classes have it as their log-odds. */
function drawRows(rows: number, random: RandomStream): Rows {
  const data = new Float32Array(rows * COLUMNS).map(() => random.uniform());
  function friedman(first: number): number {
    const [a, b, c, d, e] = data.subarray(first, first + 5) as unknown as [number, number, number, number, number];
    return 10 * Math.sin(Math.PI * a * b) + 20 * (c - 0.5) ** 2 + 10 * d + 5 * e;
  }
  const means = new Float64Array(rows).map((_, row) => friedman(row * COLUMNS) - friedman(row * COLUMNS + 5));
  return {
    x: { rows, cols: COLUMNS, data },
    amounts: means.map((own) => own + 2 * random.normal()),
    classes: means.map((own) => Number(random.uniform() < 1 / (1 + Math.exp(-own / 3)))),
  };
}

function measure(task: Task, train: Rows, test: Rows, repeats: number): Timing {
  const options = { ...SETTINGS, ...AS_LIGHTGBM, loss: task === "amounts" ? squaredError() : logLoss() };
  const runs = Array.from({ length: repeats }, () => {
    const start = performance.now();
    return { trees: fitTrees({ x: train.x, y: train[task] }, options), seconds: (performance.now() - start) / 1000 };
  });
  const { data } = runs[0]!.trees.predict(test.x).mean;
  const loss =
    task === "amounts"
      ? Math.sqrt(mean(Array.from(test.amounts, (label, row) => (label - data[row]!) ** 2)))
      : mean(Array.from(test.classes, (label, row) => -Math.log(data[2 * row + label]!)));
  return { loss, seconds: median(runs.map(({ seconds }) => seconds)) };
}

async function inPython(
  sides: Record<string, Rows>,
  repeats: number,
  log: Settings["log"],
): Promise<Record<Task, Timing> | undefined> {
  const folder = await mkdtemp(join(tmpdir(), "shiftwise-"));
  try {
    for (const [side, { x, ...labels }] of Object.entries(sides))
      for (const [name, values] of Object.entries({ x: x.data, ...labels }))
        await writeFile(join(folder, `${side}-${name}`), values);
    return runPeer("boost_time.py", [folder, JSON.stringify({ ...SETTINGS, repeats })], log);
  } finally {
    await rm(folder, { recursive: true });
  }
}

export const boostTime: Benchmark = {
  name: "boost-time",
  summary: "Seconds and loss of boosted trees on 100,000 rows of 50 columns and one thread, beside LightGBM",
  async run({ quick, log }) {
    const [rows, repeats] = quick ? [300, 1] : [100_000, 3];
    const random = randomStream(createKey(0));
    const [train, test] = [drawRows(rows, random), drawRows(rows, random)];
    const peer = await inPython({ train, test }, repeats, log);
    const metrics: Record<string, number> = {};
    for (const task of TASKS) {
      const own = measure(task, train, test, repeats);
      Object.assign(metrics, { [`${task}Seconds`]: own.seconds, [`${task}Loss`]: own.loss });
      if (!peer) continue;
      Object.assign(metrics, {
        [`${task}LightgbmSeconds`]: peer[task].seconds,
        [`${task}LightgbmLoss`]: peer[task].loss,
      });
      metrics.timeRatio = Math.max(metrics.timeRatio ?? 0, own.seconds / peer[task].seconds);
      metrics.lossRatio = Math.max(metrics.lossRatio ?? 0, own.loss / peer[task].loss);
    }
    return { metrics, rows, columns: COLUMNS, repeats, settings: SETTINGS };
  },
};
