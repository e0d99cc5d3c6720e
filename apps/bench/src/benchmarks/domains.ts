import { fitEncoder, fitLabels, selectRows, type Table, textColumn } from "@shiftwise/datasets";
import { fitTable, type FitTableOptions, type TableModel } from "@shiftwise/pipeline";
import type { Benchmark, Result, Settings } from "../benchmark.js";
import { smallestHashes, type Split } from "../shift-tasks/split.js";
import { geometricMean, mean } from "../statistics.js";
import { eachTask, type TaskList } from "../table-tasks/each-task.js";
import { fitMixedLinear, type Grouped } from "../table-tasks/mixed-linear.js";
import { chosenTasks, loadTaskTable } from "../table-tasks/tasks.js";

const LEAST_PROBABILITY = 1e-6;

/** Losses on held-out rows of the training domains, with and without their domain, and on the target. */
interface DomainRow extends Readonly<Record<"named" | "unnamed" | "target" | "mixedSeen" | "mixedTarget", number>> {
  readonly name: string;
  readonly coverage: number;
}

/** The mixed model's loss on any labelled rows. */
function mixedLinearLoss(train: Table, { label, domain, task }: FitTableOptions): (rows: Table) => number {
  const encoder = fitEncoder(
    train,
    train.columns.filter((name) => name !== label && name !== domain),
  );
  const labels = fitLabels(train, label, task);
  const names = [...new Set(textColumn(train, domain!))];
  const grouped = (rows: Table): Grouped => ({
    x: encoder.encode(rows).x,
    domains: rows.columns.includes(domain!)
      ? textColumn(rows, domain!).map((name) => names.indexOf(name))
      : new Int32Array(rows.rows).fill(-1),
  });
  const [known, y] = [grouped(train), labels.encode(train)];
  const models =
    labels.classes.length === 0
      ? [fitMixedLinear(known, y, false)]
      : labels.classes.map((_, at) =>
          fitMixedLinear(
            known,
            y.map((own) => Number(own === at)),
            true,
          ),
        );
  return (rows) => {
    const [means, truth] = [models.map((model) => model(grouped(rows))), [...labels.encode(rows)]];
    if (models.length === 1) return Math.sqrt(mean(truth.map((own, row) => (own - means[0]![row]!) ** 2)));
    const chanceOf = (own: number, row: number): number =>
      (means[own]?.[row] ?? 0) / means.reduce((sum, each) => sum + each[row]!, 0);
    return mean(truth.map((own, row) => -Math.log(Math.max(LEAST_PROBABILITY, chanceOf(own, row)))));
  };
}

async function scoresOf(model: TableModel, rows: Table, domain?: string): Promise<{ loss: number; coverage: number }> {
  const scores = await model.evaluate(rows, { domain });
  return { loss: scores.task === "regression" ? scores.rmse : scores.logLoss, coverage: scores.coverage };
}

async function tryDomains({ train, target, truth }: Split, options: FitTableOptions, name: string): Promise<DomainRow> {
  const rows = Array.from({ length: train.rows }, (_, row) => row);
  const held = new Set(smallestHashes(rows, train.rows >> 2, "seen"));
  const [kept, seen] = [false, true].map((is) =>
    selectRows(
      train,
      rows.filter((row) => held.has(row) === is),
    ),
  ) as [Table, Table];
  const { model } = await fitTable(kept, { ...options, target });
  const [mixed, { loss: named, coverage }] = [
    mixedLinearLoss(kept, options),
    await scoresOf(model, seen, options.domain),
  ];
  return {
    ...{
      name,
      named,
      coverage,
      unnamed: (await scoresOf(model, seen)).loss,
      target: (await scoresOf(model, truth)).loss,
    },
    ...{ mixedSeen: mixed(seen), mixedTarget: mixed(truth) },
  };
}

export async function runDomains(list: TaskList, settings: Settings): Promise<Result> {
  const effort = settings.quick ? "quick" : undefined;
  const rows = await eachTask(list, settings, (split, options, { name }) =>
    tryDomains(split, { ...options, effort }, name),
  );
  const gains = rows.map(({ named, unnamed }) => named / unnamed);
  const metrics = {
    seenGain: geometricMean(gains),
    worstSeenGain: Math.max(...gains),
    seenCoverage: mean(rows.map(({ coverage }) => coverage)),
    seenOverMixed: geometricMean(rows.map(({ named, mixedSeen }) => named / mixedSeen)),
    targetOverMixed: geometricMean(rows.map(({ target, mixedTarget }) => target / mixedTarget)),
  };
  return { metrics, tasks: rows };
}

export const domains: Benchmark = {
  name: "domains",
  summary: "What the default fit gains from a row's domain on the table tasks, beside a mixed-effects linear model",
  run: (settings) => runDomains({ tasks: chosenTasks().filter(({ domain }) => domain), load: loadTaskTable }, settings),
};
