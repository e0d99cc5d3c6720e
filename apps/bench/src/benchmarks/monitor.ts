import { createKey, deriveKey, randomStream } from "@shiftwise/core";
import { tableFromRecords } from "@shiftwise/datasets";
import {
  type AmountPredictions,
  type ClassPredictions,
  fitTable,
  type FitTableOptions,
  monitor,
} from "@shiftwise/pipeline";
import type { Benchmark, Result, Settings } from "../benchmark.js";
import { confidenceBased, directLoss } from "../monitoring/estimators.js";
import { CHANGES, LABELS, monthOf } from "../monitoring/streams.js";
import { eachSeed } from "../seeds.js";
import type { Split } from "../shift-tasks/split.js";
import { geometricMean, mean } from "../statistics.js";
import { eachTask, type TaskList } from "../table-tasks/each-task.js";
import { inTimeOrder, stretchOf, tasksInTime } from "../table-tasks/in-time.js";
import { loadTaskTable } from "../table-tasks/tasks.js";

/** Each kind of label is fitted `fits` times on two years, and each fit meets `runs` further years. */
const STREAMS = { fits: 3, runs: 20, trainedMonths: 24, trainedRows: 125, rows: 200 };
const QUICK = { kinds: 1, runs: 3 };
const PERIODS = 12;
/** The baselines' reference is this last share of the training rows. */
const REFERENCE = 0.2;

/** The share of stable years with any alert, and of changed first months with an alert that names the rule. */
type Alerts = Readonly<Record<keyof typeof CHANGES, number>> & { readonly name: string };

async function alertsOn(name: string, seed: number, { quick }: Settings): Promise<Alerts> {
  const { trainedMonths, trainedRows, rows } = STREAMS;
  const random = randomStream(deriveKey(createKey(seed), name));
  const months = (
    first: number,
    count: number,
    size: number,
    change: keyof typeof CHANGES,
  ): Record<string, unknown>[] =>
    Array.from({ length: count }, (_, at) => monthOf(first + at, size, LABELS[name]!, CHANGES[change], random)).flat();
  const train = tableFromRecords(months(0, trainedMonths, trainedRows, "none"));
  const { model } = await fitTable(train, { label: "y", time: "date", seed, ...(quick && { effort: "quick" }) });
  const runs = quick ? QUICK.runs : STREAMS.runs;
  const shares = { none: 0, level: 0, slope: 0 };
  for (let run = 0; run < runs; run++) {
    const stable = await monitor(model, months(trainedMonths, PERIODS, rows, "none"), { every: "month" });
    shares.none += Number(stable.periods.some(({ alert }) => alert)) / runs;
    for (const change of ["level", "slope"] as const) {
      const { periods } = await monitor(model, months(trainedMonths + (run % PERIODS), 1, rows, change), {
        every: "month",
      });
      shares[change] += Number(periods[0]!.causes.includes("the rule changed")) / runs;
    }
  }
  return { name, ...shares };
}

export async function runAlerts(settings: Settings): Promise<Result> {
  const { quick, seeds = quick ? 1 : STREAMS.fits, seedRunner, log } = settings;
  const names = Object.keys(LABELS).slice(0, quick ? QUICK.kinds : undefined);
  const streams = await eachSeed({ seeds: seeds * names.length, seedRunner }, async (count) => {
    // Other seeds keep the streams on which settings are chosen apart from those that are reported.
    const found = await alertsOn(names[count % names.length]!, count + (settings.validate ? 1000 : 0), settings);
    log(JSON.stringify(found));
    return found;
  });
  const over = (change: keyof typeof CHANGES): number => mean(streams.map((each) => each[change]));
  const metrics = {
    falseAlertRuns: over("none"),
    caught: (over("level") + over("slope")) / 2,
    caughtLevel: over("level"),
    caughtSlope: over("slope"),
  };
  return { metrics, streams };
}

/** Each estimate's mean distance from a period's real score, as a share of the mean score. */
type Errors = Readonly<Record<"own" | "noChange" | "nanny" | "inBand", number>>;

async function estimateErrors({ train, truth }: Split, options: FitTableOptions): Promise<Errors> {
  const [source, later] = [inTimeOrder(train, options.time!), inTimeOrder(truth, options.time!)];
  const [earlier, table] = [stretchOf(source, 0, 1 - REFERENCE), stretchOf(source, 1 - REFERENCE, 1)];
  const [{ model }, { model: twin }] = [await fitTable(train, options), await fitTable(earlier, options)];
  const every = Math.ceil(later.rows / PERIODS);
  const { periods } = await monitor(model, later, { every });
  const [predictions, predicted, scores] = [
    await twin.predict(table),
    await model.predict(later),
    await twin.evaluate(table),
  ];
  const isAmount = scores.task === "regression";
  const byRow = isAmount
    ? directLoss(
        { table, predictions: predictions as AmountPredictions },
        { table: later, predictions: predicted as AmountPredictions },
        model,
      )
    : confidenceBased(
        { table, predictions: predictions as ClassPredictions },
        predicted as ClassPredictions,
        model.label,
      );
  const errorOf = (estimate: (place: number) => number): number =>
    mean(periods.map(({ actual }, at) => Math.abs(estimate(at) - actual!))) /
    mean(periods.map(({ actual }) => actual!));
  return {
    own: errorOf((at) => periods[at]!.expected.value),
    noChange: errorOf(() => (isAmount ? scores.rmse : scores.accuracy)),
    nanny: errorOf((at) => mean(byRow.slice(at * every, (at + 1) * every)) ** (isAmount ? 0.5 : 1)),
    inBand: mean(periods.map(({ actual, expected }) => Number(expected.low <= actual! && actual! <= expected.high))),
  };
}

export async function runEstimates(list: TaskList, settings: Settings): Promise<Result> {
  const tasks = await eachTask(list, settings, async (split, options, { name, time }) => ({
    ...{ name, ...(await estimateErrors(split, { ...options, time, ...(settings.quick && { effort: "quick" }) })) },
  }));
  const metrics = {
    estimateError: mean(tasks.map(({ own }) => own)),
    noChangeError: mean(tasks.map(({ noChange }) => noChange)),
    nannyError: mean(tasks.map(({ nanny }) => nanny)),
    errorOverNoChange: geometricMean(tasks.map(({ own, noChange }) => own / noChange)),
    errorOverNanny: geometricMean(tasks.map(({ own, nanny }) => own / nanny)),
    inBand: mean(tasks.map(({ inBand }) => inBand)),
  };
  return { metrics, tasks };
}

export const monitorBenchmark: Benchmark = {
  name: "monitor",
  summary:
    "False and true alerts on generated streams, and the score without labels on real ones, beside NannyML's methods",
  async run(settings) {
    const estimates = await runEstimates({ tasks: tasksInTime(), load: loadTaskTable }, settings);
    const alerts = await runAlerts(settings);
    return { ...alerts, ...estimates, metrics: { ...alerts.metrics, ...estimates.metrics } };
  },
};
