import { type Table, textColumn } from "@shiftwise/datasets";
import { fitTable, type FitTableOptions, type FittedTable } from "@shiftwise/pipeline";
import type { Benchmark, Result, Settings } from "../benchmark.js";
import { eachSeed } from "../seeds.js";
import { scoreTask, type TaskScore } from "../shift-tasks/score.js";
import { splitTask } from "../shift-tasks/split.js";
import { geometricMean, mean } from "../statistics.js";
import { LEFT_OUT, type LeftOut, lossesLeavingOut } from "../table-tasks/left-out.js";
import peers from "../table-tasks/peers.json" with { type: "json" };
import { chosenTasks, loadTaskTable, type TableTask } from "../table-tasks/tasks.js";
import { validationSplit } from "../table-tasks/validation.js";

const QUICK = { tasks: 2, rows: 200 };
/** The least rows of a class, and of a fifth of the predictions, whose coverage counts. */
const LEAST_ROWS = { ofClass: 30, ofFifth: 150 };

/** The best peer's figures in hindsight, the losses of CatBoost and tuned LightGBM, and the interval score of LightGBM with conformalised quantiles. */
export interface Peers {
  readonly loss: number;
  readonly catboost?: number;
  readonly lightgbm?: number;
  readonly intervalScore?: number;
  readonly conformalQuantiles?: number;
}

interface Doubt {
  readonly intervalScore?: number;
  /** The share of rows with a `lower` below 0, where no label is. */
  readonly negativeLower?: number;
  /** Coverage in each fifth of the predictions, from the lowest. */
  readonly fifths?: readonly number[];
  readonly classCoverage?: number;
}

export interface TableRow extends Omit<TaskScore, "widthRatio">, Doubt {
  readonly name: string;
  readonly family: string;
  /** Of the fit, beside whatever else runs. */
  readonly seconds?: number;
  readonly shares?: Readonly<Record<"linear" | "trees", number>>;
  /** That of `expected`. */
  readonly range?: readonly [number, number];
  readonly peers?: Peers;
  readonly leftOut?: LeftOut;
}

async function doubtOf({ model }: FittedTable, truth: Table): Promise<Doubt> {
  const [scores, predicted] = await Promise.all([model.evaluate(truth), model.predict(truth)]);
  if (scores.task === "classification" || predicted.task === "classification") {
    const counted = "classes" in scores ? scores.classes.filter(({ rows }) => rows >= LEAST_ROWS.ofClass) : [];
    return counted.length > 0 ? { classCoverage: Math.min(...counted.map(({ coverage }) => coverage!)) } : {};
  }
  const { prediction, lower, upper } = predicted;
  const labels = textColumn(truth, model.label).map(Number);
  const order = [...labels.keys()].sort((first, second) => prediction[first]! - prediction[second]!);
  const covered = order.map((row) => Number(lower[row]! <= labels[row]! && labels[row]! <= upper[row]!));
  const size = order.length / 5;
  return {
    intervalScore: scores.intervalScore,
    ...(labels.every((label) => label >= 0) && { negativeLower: mean(Array.from(lower, (end) => Number(end < 0))) }),
    ...(size >= LEAST_ROWS.ofFifth && {
      fifths: [0, 1, 2, 3, 4].map((at) => mean(covered.slice(at * size, (at + 1) * size))),
    }),
  };
}

export function summariseTables(rows: readonly TableRow[]): Record<string, number> {
  const metrics: Record<string, number> = {};
  function add(name: string, over: (values: number[]) => number, value: (row: TableRow) => number | undefined): void {
    const values = rows.flatMap((row) => value(row) ?? []);
    if (values.length > 0) metrics[name] = over(values);
  }
  const ratio = (own?: number, best?: number): number | undefined =>
    own === undefined || best === undefined ? undefined : own / best;
  const [most, least] = [(all: number[]): number => Math.max(...all), (all: number[]): number => Math.min(...all)];
  const gapOf = (coverage: number): number => Math.abs(coverage - 0.9);
  add("lossRatio", geometricMean, ({ loss, peers: best }) => ratio(loss, best?.loss));
  add("catboostLossRatio", geometricMean, ({ peers: best }) => ratio(best?.catboost, best?.loss));
  add("lightgbmLossRatio", geometricMean, ({ peers: best }) => ratio(best?.lightgbm, best?.loss));
  add(
    "aheadOfCatboost",
    (all) => all.filter((each) => each < 1).length,
    ({ loss, peers: best }) => ratio(loss, best?.catboost),
  );
  for (const name of LEFT_OUT)
    add(name, geometricMean, ({ loss, leftOut, peers: best }) => ratio(leftOut?.[name] ?? loss, best?.loss));
  add("intervalScoreRatio", geometricMean, ({ intervalScore, peers: best }) =>
    ratio(intervalScore, best?.intervalScore),
  );
  add("lightgbmIntervalScoreRatio", geometricMean, ({ peers: best }) =>
    ratio(best?.conformalQuantiles, best?.intervalScore),
  );
  add("meanLoss", geometricMean, ({ loss }) => loss);
  add("meanSeconds", geometricMean, ({ seconds }) => seconds);
  add("meanCoverage", mean, ({ coverage }) => coverage);
  add("worstCoverage", least, ({ coverage }) => coverage);
  add("amountCoverage", mean, ({ intervalScore, coverage }) => (intervalScore === undefined ? undefined : coverage));
  add("coverageGap", mean, ({ intervalScore, coverage }) =>
    intervalScore === undefined ? undefined : gapOf(coverage),
  );
  add("worstFifthGap", mean, ({ fifths }) => fifths && most(fifths.map(gapOf)));
  add("negativeLower", most, ({ negativeLower }) => negativeLower);
  add("classCoverage", mean, ({ classCoverage }) => classCoverage);
  add("worstClassCoverage", least, ({ classCoverage }) => classCoverage);
  add("expectedInRange", mean, ({ withinRange }) => Number(withinRange));
  return metrics;
}

export interface TablesPlan {
  readonly tasks: readonly TableTask[];
  readonly load: (task: TableTask) => Promise<Table>;
  readonly noShift: boolean;
  readonly recorded: Readonly<Record<string, Peers>>;
  /** In place of the defaults. */
  readonly options?: Pick<FitTableOptions, "learner" | "effort">;
}

export async function runTables(
  { tasks, load, noShift, recorded, options }: TablesPlan,
  settings: Settings,
): Promise<Result> {
  const { quick, validate, seeds = 1, seedRunner, log } = settings;
  const some = quick ? tasks.slice(0, QUICK.tasks) : tasks;
  // Each task and seed is one job, so that one seed can use every core.
  const rows = await eachSeed({ seeds: seeds * some.length, seedRunner }, async (count): Promise<TableRow> => {
    const task = some[(count - 1) % some.length]!;
    const { name, label, domain, time, knowledge } = task;
    const split = splitTask(await load(task), task, { noShift, rows: quick ? QUICK.rows : undefined });
    const { train, target, truth } = validate ? validationSplit(split.train, task, noShift) : split;
    const start = performance.now();
    const seed = Math.floor((count - 1) / some.length);
    const fitted = await fitTable(train, {
      label,
      task: task.task,
      target,
      knowledge,
      seed,
      ...(!noShift && { domain, time }),
      ...options,
    });
    const seconds = (performance.now() - start) / 1000;
    const { widthRatio, ...score } = await scoreTask(fitted, truth);
    const { family, expected, settings: chosen } = fitted.report;
    const row = {
      name,
      family,
      seconds,
      shares: { linear: chosen.linear, trees: chosen.trees },
      ...score,
      range: expected && ([expected.low, expected.high] as const),
      ...(await doubtOf(fitted, truth)),
      leftOut: await lossesLeavingOut(fitted, truth),
      peers: validate ? undefined : recorded[name],
    };
    log(JSON.stringify(row));
    return row;
  });
  return { metrics: summariseTables(rows), tasks: rows };
}

function benchmark(name: string, summary: string, noShift: boolean): Benchmark {
  return {
    ...{ name, summary },
    run(settings) {
      const { SHIFTWISE_LEARNER: learner, SHIFTWISE_EFFORT: effort } = process.env;
      const options = { learner, effort } as TablesPlan["options"];
      return runTables(
        {
          tasks: chosenTasks(),
          load: loadTaskTable,
          noShift,
          recorded: noShift ? peers.noShift : peers.shift,
          options,
        },
        settings,
      );
    },
  };
}

export const tables = benchmark(
  "tables",
  "The default fit's loss and doubt on 22 real shifts in time or place, beside the best peer",
  false,
);
export const tablesNoShift = benchmark(
  "tables-no-shift",
  "The same on a random quarter of each task's source rows",
  true,
);
