import type { Table } from "@shiftwise/datasets";
import { type Evaluation, fitTable, type TableModel, update } from "@shiftwise/pipeline";
import type { Benchmark, Result, Settings } from "../benchmark.js";
import { geometricMean, mean } from "../statistics.js";
import { eachTask, type TaskList } from "../table-tasks/each-task.js";
import { inTimeOrder, stretchOf, tasksInTime } from "../table-tasks/in-time.js";
import recorded from "../table-tasks/replay-peers.json" with { type: "json" };
import { loadTaskTable } from "../table-tasks/tasks.js";

const PERIODS = { usual: 20, quick: 4 };

/** The loss of LightGBM, refitted before each period on all the labels so far: tuned, and with its defaults. */
type Peers = Readonly<Record<string, { readonly tuned: number; readonly plain: number }>>;

interface LongRun {
  /** RMSE or log loss. */
  readonly loss: number;
  readonly coverage: number;
  /** The mean width or set size. */
  readonly size: number;
  readonly intervalScore?: number;
}

function overAll(periods: readonly Evaluation[]): LongRun {
  const rows = periods.reduce((sum, each) => sum + each.rows, 0);
  const over = (value: (scores: Evaluation) => number): number =>
    periods.reduce((sum, each) => sum + (each.rows * value(each)) / rows, 0);
  const isAmount = periods[0]!.task === "regression";
  const loss = over((scores) => (scores.task === "regression" ? scores.rmse ** 2 : scores.logLoss));
  return {
    loss: isAmount ? Math.sqrt(loss) : loss,
    coverage: over(({ coverage }) => coverage),
    size: over((scores) => (scores.task === "regression" ? scores.meanWidth : scores.meanSetSize)),
    ...(isAmount && { intervalScore: over((scores) => (scores.task === "regression" ? scores.intervalScore : 0)) }),
  };
}

/** Each period is predicted, and then its labels are given to `update`. `rows` are in the order of their time. */
export async function replay(
  start: TableModel,
  rows: Table,
  periods: number,
): Promise<Record<"updated" | "fixed", LongRun> & { refits: number }> {
  const scores: Evaluation[] = [];
  let [model, refits] = [start, 0];
  for (let period = 0; period < periods; period++) {
    const own = stretchOf(rows, period / periods, (period + 1) / periods);
    scores.push(await model.evaluate(own));
    const updated = await update(model, own);
    [model, refits] = [updated.model, refits + Number(updated.report.refit !== null)];
  }
  return { updated: overAll(scores), fixed: overAll([await start.evaluate(rows)]), refits };
}

export async function runReplay(list: TaskList, peers: Peers, settings: Settings): Promise<Result> {
  const { quick, validate } = settings;
  const rows = await eachTask(list, settings, async ({ train, truth }, options, { name, time }) => {
    const { model } = await fitTable(train, { ...options, time });
    const replayed = await replay(model, inTimeOrder(truth, time!), quick ? PERIODS.quick : PERIODS.usual);
    return { name, ...replayed, lightgbm: quick || validate ? undefined : peers[name] };
  });
  const [amounts, classes] = [true, false].map((isAmount) =>
    rows.filter(({ updated }) => (updated.intervalScore !== undefined) === isAmount),
  );
  const coverages = (some: typeof rows): number[] => some.map(({ updated }) => updated.coverage);
  const over = (peer: "tuned" | "plain"): number =>
    geometricMean(rows.map(({ updated, lightgbm }) => updated.loss / lightgbm![peer]));
  const metrics = {
    lossOverStatic: geometricMean(rows.map(({ updated, fixed }) => updated.loss / fixed.loss)),
    worstOverStatic: Math.max(...rows.map(({ updated, fixed }) => updated.loss / fixed.loss)),
    ...(rows.every(({ lightgbm }) => lightgbm) && {
      lossOverLightgbm: over("tuned"),
      lossOverPlainLightgbm: over("plain"),
    }),
    ...(amounts!.length > 0 && {
      leastCoverage: Math.min(...coverages(amounts!)),
      mostCoverage: Math.max(...coverages(amounts!)),
      staticCoverageGap: mean(amounts!.map(({ fixed }) => Math.abs(fixed.coverage - 0.9))),
      intervalScoreOverStatic: geometricMean(
        amounts!.map(({ updated, fixed }) => updated.intervalScore! / fixed.intervalScore!),
      ),
    }),
    ...(classes!.length > 0 && { leastClassCoverage: Math.min(...coverages(classes!)) }),
  };
  return { metrics, tasks: rows };
}

export const replayBenchmark: Benchmark = {
  name: "replay",
  summary: "Each task in time in 20 periods, predicted and then updated, beside a static model and a refitted LightGBM",
  run: (settings) => runReplay({ tasks: tasksInTime(), load: loadTaskTable }, recorded, settings),
};
