import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createKey, randomStream } from "@shiftwise/core";
import type { Benchmark } from "../benchmark.js";
import { chosenBy } from "../chosen-by.js";
import { type Cost, measureCommand } from "../measured-command.js";
import { inNewFolder } from "../timed-model.js";

const NUMBERS = 48;
const SITES = 4;
const GROWTH = 10;
const ROWS_AT_ONCE = 1000;

/** 50 columns: the numbers, a site and the label. `offset` moves the first three. */
function* csv(seed: number, rows: number, offset: number): Generator<string> {
  const random = randomStream(createKey(seed));
  const line = (): string => {
    const x = Array.from({ length: NUMBERS }, (_, at) => random.normal() + (at < 3 ? offset : 0));
    const y = Math.sin(x[0]!) + x[1]! * x[2]! + x[3]! + 0.3 * random.normal();
    return `${[...x, y].map((value) => Math.round(1000 * value) / 1000).join()},site ${random.integer(SITES)}\n`;
  };
  yield `${Array.from({ length: NUMBERS }, (_, at) => `x${at}`).join()},y,site\n`;
  for (let done = 0; done < rows; done += ROWS_AT_ONCE)
    yield Array.from({ length: Math.min(ROWS_AT_ONCE, rows - done) }, line).join("");
}

const FIT = "fit source.csv --label y --out model --jobs 1";
/** The commands that use a model get the same small one at every size. It reads the four numbers that the label follows. */
const TRAINING_ROWS = 1000;
const UNUSED = [...Array.from({ length: NUMBERS - 4 }, (_, at) => `x${4 + at}`), "site"];
const SMALL_FIT = `fit train.csv --label y --drop ${UNUSED.join()} --jobs 1`;
const MODELS = { small: `${SMALL_FIT} --out small`, line: `${SMALL_FIT} --learner linear --out line` };

const SIZES = ["usual", "tenfold", "million"] as const;
type Size = (typeof SIZES)[number];
const MOST_TARGET_ROWS = 100_000;

interface Part {
  readonly line: string;
  /** @default all */
  readonly sizes?: readonly Size[];
  readonly model?: keyof typeof MODELS;
}

const PARTS: Readonly<Record<string, Part>> = {
  fit: { line: FIT },
  adaptedFit: { line: `${FIT} --target target.csv --domain site`, sizes: ["million"] },
  diagnose: { line: "diagnose source.csv target.csv --label y", sizes: ["usual", "tenfold"] },
  predict: { line: "predict small source.csv --out predictions.csv --jobs 1", model: "small" },
  monitor: { line: "monitor small source.csv", model: "small" },
  // Each row takes thousands of predictions, so only a line keeps a million of them short.
  explain: { line: "explain line source.csv --out explained.csv", model: "line" },
};

type Costs = Record<Size, Record<string, Cost>>;

function metricsOf(names: readonly string[], { usual, tenfold, million }: Costs): Record<string, number> {
  const metrics: Record<string, number> = {};
  function addGrowth(prefix: string, from?: Cost, to?: Cost): void {
    if (!from || !to) return;
    metrics[`${prefix}TimeGrowth`] = to.seconds / from.seconds;
    metrics[`${prefix}MemoryGrowth`] = to.megabytes / from.megabytes;
  }
  for (const name of names) {
    addGrowth(name, usual[name], tenfold[name]);
    addGrowth(`${name}Million`, tenfold[name], million[name]);
    if (million[name]) metrics[`${name}MillionMegabytes`] = million[name].megabytes;
  }
  return metrics;
}

export const scaling: Benchmark = {
  name: "scaling",
  summary: "Time and memory of fit, diagnose, predict, monitor and explain, from 10,000 rows to a million",
  run: ({ quick, log }) =>
    inNewFolder(async (cwd) => {
      const names = chosenBy("SHIFTWISE_COMMANDS", Object.keys(PARTS));
      const write = (file: string, text: Iterable<string>): Promise<void> => writeFile(join(cwd, file), text);
      await write("train.csv", csv(3, quick ? 8 : TRAINING_ROWS, 0));
      for (const model of new Set(names.flatMap((name) => PARTS[name]!.model ?? [])))
        measureCommand(MODELS[model], cwd);

      const fewest = quick ? 4 : 10_000;
      const costs: Costs = { usual: {}, tenfold: {}, million: {} };
      for (const [step, size] of SIZES.slice(0, quick ? 2 : undefined).entries()) {
        const [rows, own] = [
          fewest * GROWTH ** step,
          names.filter((name) => PARTS[name]!.sizes?.includes(size) ?? true),
        ];
        if (own.length === 0) continue;
        await write("source.csv", csv(1, rows, 0));
        await write("target.csv", csv(2, Math.min(rows, MOST_TARGET_ROWS), 0.5));
        for (const name of own) {
          const { seconds, megabytes } = (costs[size][name] = measureCommand(PARTS[name]!.line, cwd));
          log(`${name} on ${rows} rows: ${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB`);
        }
      }
      return { metrics: metricsOf(names, costs), rows: fewest, ...costs };
    }),
};
