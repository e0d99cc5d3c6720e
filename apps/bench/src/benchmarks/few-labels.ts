import { fitLabels, selectRows, type Table } from "@shiftwise/datasets";
import { fitTable, type FitTableOptions, type FittedTable } from "@shiftwise/pipeline";
import type { Benchmark, Result, Settings } from "../benchmark.js";
import { withRememberingRunner } from "../remembering-runner.js";
import { scoreTask } from "../shift-tasks/score.js";
import { smallestHashes, type Split } from "../shift-tasks/split.js";
import { geometricMean, mean } from "../statistics.js";
import { eachTask, type TaskList } from "../table-tasks/each-task.js";
import peers from "../table-tasks/peers.json" with { type: "json" };
import { chosenTasks, loadTaskTable } from "../table-tasks/tasks.js";

const SIZES = [5, 10, 30, 100];
/** The peers have these sizes, and the doubt is judged at them. */
const JUDGED = [30, 100];
const SUGGESTED = 30;
const DRAWS = 3;

/** One draw of labelled rows, scored on the other rows of the target. */
export interface Trial {
  readonly size: number;
  /** From 0, which is the peers' draw. */
  readonly draw: number;
  readonly loss: number;
  /** The loss of the model that had no labels, and of that model given as `from`, with no source rows. */
  readonly without: number;
  readonly from?: number;
  readonly coverage: number;
  readonly withinRange: boolean;
  /** On the half of the target that is not the pool. */
  readonly suggested?: Readonly<Record<"loss" | "random" | "coverage", number>>;
}

export interface FewLabelRow {
  readonly name: string;
  readonly trials: readonly Trial[];
  /** By size: the loss of the best peer in hindsight, and of LightGBM on the pooled rows. */
  readonly peers?: Readonly<Record<number, Readonly<Record<"loss" | "lightgbm", number>> | undefined>>;
}

export function summariseFewLabels(rows: readonly FewLabelRow[]): Record<string, number> {
  const metrics: Record<string, number> = {};
  type Value = (trials: Trial[], row: FewLabelRow) => number | undefined;
  function add(name: string, sizes: readonly number[], over: (values: number[]) => number, value: Value): void {
    const values = rows.flatMap((row) =>
      sizes.flatMap((size) => {
        const trials = row.trials.filter((trial) => trial.size === size);
        return (trials.length > 0 ? value(trials, row) : undefined) ?? [];
      }),
    );
    if (values.length > 0) metrics[name] = over(values);
  }
  const [most, least] = [(all: number[]): number => Math.max(...all), (all: number[]): number => Math.min(...all)];
  const overPeer =
    (loss: (trial: Trial, row: FewLabelRow) => number): Value =>
    ([first], row) => {
      const best = row.peers?.[first!.size];
      return best && loss(first!, row) / best.loss;
    };
  const meanOf = (trials: Trial[], value: (trial: Trial) => number): number => mean(trials.map(value));
  const harm: Value = (trials) => meanOf(trials, ({ loss }) => loss) / meanOf(trials, ({ without }) => without);
  const coverage: Value = (trials) => meanOf(trials, (trial) => trial.coverage);
  for (const [suffix, sizes] of [["", JUDGED], ...JUDGED.map((size) => [size, [size]] as const)] as const) {
    add(
      `lossRatio${suffix}`,
      sizes,
      geometricMean,
      overPeer(({ loss }) => loss),
    );
    add(`meanCoverage${suffix}`, sizes, mean, coverage);
    add(`worstCoverage${suffix}`, sizes, least, coverage);
    add(`expectedInRange${suffix}`, sizes, mean, (trials) => meanOf(trials, ({ withinRange }) => Number(withinRange)));
  }
  for (const size of JUDGED) {
    add(
      `fromLossRatio${size}`,
      [size],
      geometricMean,
      overPeer(({ from, loss }) => from ?? loss),
    );
    add(
      `unlabelledLossRatio${size}`,
      [size],
      geometricMean,
      overPeer(({ without }) => without),
    );
    add(
      `lightgbmLossRatio${size}`,
      [size],
      geometricMean,
      overPeer((_, row) => row.peers![size]!.lightgbm),
    );
  }
  add("worstHarm", SIZES, most, harm);
  for (const size of SIZES) {
    add(`worstHarm${size}`, [size], most, harm);
    add(`meanHarm${size}`, [size], geometricMean, harm);
  }
  add(
    "suggestGain",
    [SUGGESTED],
    geometricMean,
    (trials) =>
      meanOf(trials, ({ suggested }) => suggested!.loss) / meanOf(trials, ({ suggested }) => suggested!.random),
  );
  add("suggestedCoverage", [SUGGESTED], mean, (trials) => meanOf(trials, ({ suggested }) => suggested!.coverage));
  return metrics;
}

/** All the target's rows are given without labels, so that every fit has the same model of the source. */
async function tryLabels(
  { train, target, truth }: Split,
  given: FitTableOptions,
  sizes: readonly number[],
  draws: number,
): Promise<Trial[]> {
  const options = { ...given, target };
  const source = await fitTable(train, options);
  const rows = Array.from({ length: truth.rows }, (_, row) => row);
  // A class that the source lacks cannot be learned.
  const labels = fitLabels(train, given.label, given.task).encode(truth);
  const known = (chosen: readonly number[]): Table =>
    selectRows(
      truth,
      chosen.filter((row) => given.task === "regression" || labels[row]! >= 0),
    );
  const fitWith = (chosen: readonly number[]): Promise<FittedTable> =>
    fitTable(train, { ...options, labelledTarget: known(chosen) });
  const others = (chosen: readonly number[]): Table =>
    selectRows(
      truth,
      rows.filter((row) => !chosen.includes(row)),
    );

  async function trySuggested(random: FittedTable, pool: readonly number[]): Promise<Trial["suggested"]> {
    const { rows: places } = await source.model.suggest(selectRows(target, pool), { count: SUGGESTED });
    const { loss, coverage } = await scoreTask(await fitWith(places.map((at) => pool[at]!)), others(pool));
    return { loss, coverage, random: (await scoreTask(random, others(pool))).loss };
  }

  const trials: Trial[] = [];
  for (let draw = 0; draw < draws; draw++)
    for (const size of sizes.filter((each) => truth.rows >= 3 * each)) {
      const drawn = (count: number): number[] => smallestHashes(rows, count, draw ? `labelled ${draw}` : "labelled");
      const [fitted, rest] = [await fitWith(drawn(size)), others(drawn(size))];
      const { loss, coverage, withinRange = false } = await scoreTask(fitted, rest);
      // A model keeps its family, which may not allow the new labels.
      const goesOn = draw === 0 && JUDGED.includes(size) && fitted.report.family === source.report.family;
      const from = goesOn && (await fitTable(known(drawn(size)), { label: given.label, from: source.model }));
      trials.push({
        ...{ size, draw, loss, coverage, withinRange, without: (await scoreTask(source, rest)).loss },
        ...(from && { from: (await scoreTask(from, rest)).loss }),
        ...(size === SUGGESTED && { suggested: await trySuggested(fitted, drawn(truth.rows >> 1)) }),
      });
    }
  return trials;
}

export async function runFewLabels(
  list: TaskList,
  recorded: Readonly<Record<string, FewLabelRow["peers"]>>,
  settings: Settings,
): Promise<Result> {
  const { quick, validate, seeds = quick ? 1 : DRAWS } = settings;
  const rows = await eachTask(list, settings, async (split, options, { name }): Promise<FewLabelRow> => {
    const trials = await withRememberingRunner((runner) =>
      tryLabels(
        split,
        { ...options, runner, ...(quick && { effort: "quick" }) },
        quick ? [5, SUGGESTED] : SIZES,
        seeds,
      ),
    );
    return { name, trials, peers: validate ? undefined : recorded[name] };
  });
  return { metrics: summariseFewLabels(rows), tasks: rows };
}

export const fewLabels: Benchmark = {
  name: "few-labels",
  summary:
    "The default fit with 5 to 100 labelled target rows on the 22 table tasks, beside the best peer and no labels",
  run: (settings) => runFewLabels({ tasks: chosenTasks(), load: loadTaskTable }, peers.fewLabels, settings),
};
