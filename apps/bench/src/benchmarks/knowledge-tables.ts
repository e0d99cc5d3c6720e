import { type Table, textColumn } from "@shiftwise/datasets";
import { fitTable } from "@shiftwise/pipeline";
import type { Benchmark, Result, Settings } from "../benchmark.js";
import { chosenBy } from "../chosen-by.js";
import { eachSeed } from "../seeds.js";
import { scoreTask } from "../shift-tasks/score.js";
import { type Split, splitTask } from "../shift-tasks/split.js";
import { geometricMean } from "../statistics.js";
import lightgbm from "../table-tasks/lightgbm.json" with { type: "json" };
import { loadTaskTable, TABLE_TASKS, type TableTask } from "../table-tasks/tasks.js";

/** The cap on the rows that are trained on, and what ends the names of the metrics. */
const SIZES = {
  "100": { rows: 100, suffix: "" },
  all: { rows: Infinity, suffix: "AllRows" },
} as const;
type Size = keyof typeof SIZES;

const QUICK = { tasks: 2, rows: 200 };

/** RMSE or log loss. */
type Losses = Readonly<Record<"withRules" | "withoutRules", number>>;

/** One draw of a task's rows. */
interface Place {
  readonly task: string;
  readonly seed: number;
  /** How many were trained on. */
  readonly rows: number;
}

export interface Comparison extends Place, Losses {
  readonly size: Size;
  readonly lightgbm?: Losses;
}

export interface Plan {
  readonly tasks: readonly TableTask[];
  readonly sizes: readonly Size[];
  readonly load: (task: TableTask) => Promise<Table>;
  /** LightGBM's losses on the targets, with and without `monotone_constraints`. */
  readonly recorded: readonly (Place & Losses)[];
}

/** The figures of some draws. LightGBM's are left out unless it has them all, so that each mean is over the same ones. */
function figuresOf(draws: readonly Comparison[]): Record<string, number> {
  const over = (value: (draw: Comparison) => number): number => geometricMean(draws.map(value));
  return {
    lossWithRules: over((draw) => draw.withRules / draw.withoutRules),
    ...(draws.every((draw) => draw.lightgbm) && {
      lightgbmLossWithRules: over((draw) => draw.lightgbm!.withRules / draw.lightgbm!.withoutRules),
      lossOverLightgbm: over((draw) => draw.withRules / draw.lightgbm!.withRules),
    }),
    // A ratio also falls when the fit without rules gets worse. This does not.
    meanLoss: over((draw) => draw.withRules),
  };
}

export function summarise(draws: readonly Comparison[]): Result {
  const metrics: Record<string, number> = {};
  const tasks: Record<string, Record<string, number>> = {};
  for (const [size, { suffix }] of Object.entries(SIZES)) {
    const own = draws.filter((draw) => draw.size === size);
    if (own.length === 0) continue;
    const named = (figures: Record<string, number>): Record<string, number> =>
      Object.fromEntries(Object.entries(figures).map(([name, value]) => [name + suffix, value]));
    const byTask = [...new Set(own.map(({ task }) => task))].map((task) => {
      const figures = figuresOf(own.filter((draw) => draw.task === task));
      tasks[task] = { ...tasks[task], ...named(figures) };
      return figures;
    });
    const worst = (name: string): number => Math.max(...byTask.map((figures) => figures[name]!));
    const overall = figuresOf(own);
    Object.assign(
      metrics,
      named({
        ...overall,
        worstLossWithRules: worst("lossWithRules"),
        ...("lightgbmLossWithRules" in overall && { lightgbmWorstLossWithRules: worst("lightgbmLossWithRules") }),
      }),
    );
  }
  return { metrics, tasks };
}

async function fitAndScore(
  { train, target, truth }: Split,
  { label, task, knowledge }: TableTask,
  seed: number,
): Promise<{ loss: number; method: string; seconds: number }> {
  const start = performance.now();
  const fitted = await fitTable(train, { label, task, target, knowledge, seed });
  const seconds = (performance.now() - start) / 1000;
  const { loss, method } = await scoreTask(fitted, truth);
  return { loss, method, seconds };
}

const withoutDomain = ({ domain, ...task }: TableTask): TableTask =>
  domain ? { ...task, drop: [...task.drop, domain] } : task;

export async function runKnowledgeTables(
  { tasks, sizes, load, recorded }: Plan,
  { quick, validate, seeds = quick ? 1 : 3, seedRunner, log }: Settings,
): Promise<Result> {
  async function compare(whole: Table, task: TableTask, size: Size, seed: number): Promise<Comparison[]> {
    const rows = Math.min(SIZES[size].rows, quick ? QUICK.rows : Infinity);
    const split = splitTask(whole, withoutDomain(task), { seed, rows, noShift: validate });
    const place: Place = { task: task.name, seed, rows: split.train.rows };
    const heading = `${task.name}, ${place.rows} rows, seed ${seed}`;
    if (new Set(textColumn(split.train, task.label)).size < 2) {
      log(`${heading}: skipped, since the label has one value`);
      return [];
    }
    async function arm(name: string, knowledge: TableTask["knowledge"]): Promise<number> {
      const { loss, method, seconds } = await fitAndScore(split, { ...task, knowledge }, seed);
      log(`${heading}, ${name}: loss ${loss.toPrecision(5)} by ${method} in ${seconds.toFixed(1)} s`);
      return loss;
    }
    const withoutRules = await arm("without rules", []);
    const withRules = await arm("with rules", task.knowledge);
    const peer = validate
      ? undefined
      : recorded.find((each) => each.task === place.task && each.seed === seed && each.rows === place.rows);
    const peerLosses = peer && { withRules: peer.withRules, withoutRules: peer.withoutRules };
    return [{ ...place, size, withRules, withoutRules, lightgbm: peerLosses }];
  }

  const draws: Comparison[] = [];
  for (const size of sizes) {
    const bySeed = await eachSeed({ seeds, seedRunner }, async (count) => {
      const own: Comparison[] = [];
      for (const task of quick ? tasks.slice(0, QUICK.tasks) : tasks)
        own.push(...(await compare(await load(task), task, size, count - 1)));
      return own;
    });
    draws.push(...bySeed.flat());
  }
  return { ...summarise(draws), scoredOn: validate ? "validation" : "test", draws };
}

export const knowledgeTables: Benchmark = {
  name: "knowledge-tables",
  summary: "What monotone rules gain on 17 real shifts, from 100 rows and from all, beside LightGBM's constraints",
  async run(settings) {
    const ruled = TABLE_TASKS.filter(({ knowledge }) => knowledge.length > 0);
    const names = chosenBy(
      "SHIFTWISE_TASKS",
      ruled.map(({ name }) => name),
    );
    const tasks = ruled.filter(({ name }) => names.includes(name));
    const sizes = chosenBy("SHIFTWISE_ROWS", Object.keys(SIZES) as Size[]);
    return runKnowledgeTables({ tasks, sizes, load: loadTaskTable, recorded: lightgbm.draws }, settings);
  },
};
