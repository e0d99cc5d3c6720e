import { type Table, tableFromRecords, textColumn } from "@shiftwise/datasets";
import { fitTable, type FitTableOptions, type FittedTable } from "@shiftwise/pipeline";
import type { Benchmark, Result, Settings } from "../benchmark.js";
import { scoreTask } from "../shift-tasks/score.js";
import type { Split } from "../shift-tasks/split.js";
import { geometricMean } from "../statistics.js";
import { eachTask, type TaskList } from "../table-tasks/each-task.js";
import { lossesLeavingOut } from "../table-tasks/left-out.js";
import { chosenTasks, loadTaskTable } from "../table-tasks/tasks.js";

/** Each way's loss, over that of a fit that is not shown the target. */
const WAYS = ["default", "equalShares", "withoutSeparating", "selfTraining"] as const;
type Row = Readonly<Record<(typeof WAYS)[number], number>> & { readonly name: string };

function recordsOf(table: Table): Record<string, unknown>[] {
  const cells = table.columns.map((name) => textColumn(table, name));
  return Array.from({ length: table.rows }, (_, row) =>
    Object.fromEntries(table.columns.map((name, at) => [name, cells[at]![row]])),
  );
}

/** The source, and the half of the target that the model is surest of, with its predictions for labels. */
async function selfLabelled({ train, target }: Split, { model }: FittedTable, domain?: string): Promise<Table> {
  const predicted = await model.predict(target);
  const doubt = predicted.task === "regression" ? predicted.epistemic : predicted.entropy;
  const middle = doubt.toSorted()[target.rows >> 1]!;
  const added = recordsOf(target).flatMap((record, row) =>
    doubt[row]! <= middle
      ? [{ ...record, [model.label]: `${predicted.prediction[row]}`, ...(domain && { [domain]: "the target" }) }]
      : [],
  );
  return tableFromRecords([...recordsOf(train), ...added]);
}

async function tryWays(split: Split, options: FitTableOptions, name: string): Promise<Row> {
  const { train, target, truth } = split;
  const lossOf = async (fitted: FittedTable): Promise<number> => (await scoreTask(fitted, truth)).loss;
  const blind = await lossOf(await fitTable(train, options));
  const usual = await fitTable(train, { ...options, target });
  const own = await lossOf(usual);
  const ruled = JSON.stringify(options.knowledge);
  const drop = (usual.report.shift?.columns ?? []).flatMap((column) =>
    column.separates && !ruled.includes(`"${column.name}"`) ? [column.name] : [],
  );
  const mayDrop = drop.length > 0 && drop.length < usual.model.inputs.length;
  return {
    name,
    default: own / blind,
    equalShares: ((await lossesLeavingOut(usual, truth))?.withEqualShares ?? own) / blind,
    withoutSeparating: (mayDrop ? await lossOf(await fitTable(train, { ...options, target, drop })) : own) / blind,
    selfTraining:
      (await lossOf(await fitTable(await selfLabelled(split, usual, options.domain), { ...options, target }))) / blind,
  };
}

export async function runUnlabelled(list: TaskList, settings: Settings): Promise<Result> {
  const rows = await eachTask(list, settings, (split, options, { name }) =>
    tryWays(split, { ...options, effort: "quick" }, name),
  );
  const metrics = WAYS.flatMap((way): [string, number][] => {
    const ratios = rows.map((row) => row[way]);
    return [
      [way, geometricMean(ratios)],
      [`${way}Worst`, Math.max(...ratios)],
    ];
  });
  return { metrics: Object.fromEntries(metrics), tasks: rows };
}

export const unlabelled: Benchmark = {
  name: "unlabelled",
  summary: "Four ways to use the target's unlabelled rows on the table tasks, over not using them",
  run: (settings) => runUnlabelled({ tasks: chosenTasks(), load: loadTaskTable }, settings),
};
