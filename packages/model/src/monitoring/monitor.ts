import { InputError, type Matrix, refuseUnknown, rowOf, takeRows, type Warning } from "@shiftwise/core";
import { stackRows, upTo } from "@shiftwise/core/statistics";
import { matchName, type Table } from "@shiftwise/table";
import { readRole } from "../encoding/roles.js";
import { type ChunkedTable, predictInChunks } from "../predict-in-chunks.js";
import type { ModelParts } from "../prediction/parts.js";
import { checkPredictOptions, encodeForPrediction, type PredictOptions, predictRows } from "../prediction/predict.js";
import { positiveClass } from "../scores/evaluate.js";
import { partsOf, type Rows, type TableModel, toTable } from "../table-model.js";
import { watchAmounts } from "./amount-errors.js";
import { watchedColumns } from "./bins.js";
import { watchClasses } from "./class-errors.js";
import { type ColumnFinding, type ColumnTally, watchColumn } from "./column-watch.js";
import type { ErrorWatch } from "./error-watch.js";
import { type Memory, memoryOf } from "./memory.js";
import { takeNotice } from "./notices.js";
import { checkEvery, cutFor, type Every, extentOf, timeFor, timesIn } from "./periods.js";
import type { Monitoring } from "./results.js";
import { addSlopes, slopesFor } from "./slopes.js";
import { excessOfMiss, type PeriodSums, Sums, UNFAMILIAR, verdictAt } from "./verdict.js";

export interface MonitorOptions extends Pick<PredictOptions, "coverage" | "sets" | "domain"> {
  /** A period's length. A number counts rows, in the order given. @default one that suits the rows' span */
  readonly every?: Every;
  /** The column of dates or numbers that says when each row is from. @default the model's */
  readonly time?: string;
}

const OPTIONS = { every: true, time: true, coverage: true, sets: true, domain: true } as const;
const MOST_PERIODS = 5000;
/** A column's effect is averaged over this many rows. */
const BACKGROUND_ROWS = 32;
/** The nats by which chance is kept from showing a move in any column of a period of `USUAL_ROWS`. */
const [NATS, USUAL_ROWS] = [5.5, 200];

interface Tally extends PeriodSums {
  readonly columns: readonly ColumnTally[];
  /** The first and the last time. */
  readonly ends: [number, number];
}

function asChunks(data: Rows | ChunkedTable): ChunkedTable {
  if (typeof (data as Partial<ChunkedTable> | undefined)?.chunks === "function") return data as ChunkedTable;
  const table = toTable(data as Rows);
  return { chunks: () => [table] };
}

function errorWatchFor(parts: ModelParts, { errors }: Memory): ErrorWatch {
  const { labels, calibration, fitted } = parts;
  return labels.task === "regression"
    ? watchAmounts(errors, fitted.family.distribution!, fitted.family.scale)
    : watchClasses(errors, {
        classes: labels.classes,
        baseRates: calibration.baseRates,
        positive: positiveClass(parts),
      });
}

/** Each row's label, or NaN, and its weight. */
function labelsIn({ labels, roles }: ModelParts, table: Table): [Float64Array, Float64Array | undefined] {
  const has = (name?: string): name is string => name !== undefined && matchName(table.columns, name) !== undefined;
  const weight = roles?.weight;
  return [
    has(labels.column) ? labels.encode(table) : new Float64Array(table.rows).fill(NaN),
    has(weight) ? readRole(table, weight, "weight") : undefined,
  ];
}

/**
 * Follows a model through new rows, period by period, with labels for some, all or none. Memory grows with the periods, and not
 * with the rows.
 */
export async function monitor(
  model: TableModel,
  rows: Rows | ChunkedTable,
  options: MonitorOptions = {},
): Promise<Monitoring> {
  const { every, coverage = 0.9, sets, domain } = refuseUnknown("monitor", options, OPTIONS);
  const [parts, data] = [partsOf(model), asChunks(rows)];
  checkEvery(every);
  checkPredictOptions(parts, { coverage, sets });
  const extent = await extentOf(parts, data, timeFor(parts, options.time, every));
  const [cut, memory] = [cutFor(extent, every), memoryOf(parts)];
  const watch = errorWatchFor(parts, memory);
  const columns = memory.columns
    ? watchedColumns(parts).map((own, at) => watchColumn(parts, own, memory.columns![at]!))
    : [];
  const slopes = slopesFor(parts, watch);
  const tallies = new Map<number, Tally>();
  function tallyOf(period: number): Tally {
    if (tallies.has(period)) return tallies.get(period)!;
    if (tallies.size === MOST_PERIODS)
      throw new InputError(
        "TOO_MANY_PERIODS",
        `The rows make over ${MOST_PERIODS} periods. Give --every a longer one, or give fewer rows.`,
      );
    const sums = {
      all: new Sums(),
      forecast: new Sums(),
      errors: new Sums(),
      excesses: new Sums(),
      slopes: new Float64Array(slopes.size),
    };
    return tallies
      .set(period, { ...sums, columns: columns.map((each) => each.start()), ends: [Infinity, -Infinity] })
      .get(period)!;
  }
  const notices = takeNotice(parts);
  const [sampled, stride] = [[] as Matrix[], Math.ceil(extent.rows / BACKGROUND_ROWS)];
  let [done, warnings] = [0, [] as readonly Warning[]];
  for await (const { table, predictions } of predictInChunks(model, data, { coverage, sets, domain })) {
    const times = extent.time && timesIn(parts, table, extent.time.column).values;
    const [y, weights] = labelsIn(parts, table);
    const encoded = encodeForPrediction(parts, table);
    const ifReal =
      encoded.far.length > 0 && predictions.task === "regression"
        ? predictRows(parts, { ...encoded, far: [] })
        : predictions;
    const own = upTo(table.rows).map((row) => {
      const [time, label, weight] = [times?.[row] ?? 0, y[row]!, weights?.[row] ?? 1];
      if (Number.isNaN(time) && cut.time !== undefined) return void notices.ofBlankTime(table, row);
      if (weight === 0) return undefined;
      const tally = tallyOf(cut.periodOf(time, done + row));
      if (!Number.isNaN(time))
        [tally.ends[0], tally.ends[1]] = [Math.min(tally.ends[0], time), Math.max(tally.ends[1], time)];
      tally.all.add([Number(predictions.unfamiliar[row]! > UNFAMILIAR.score)]);
      tally.forecast.add(watch.forecast(predictions, row, ifReal), weight);
      if (Number.isNaN(label)) return tally;
      notices.ofLabel(table, predictions, row, label);
      const isCovered = watch.isCovered(predictions, row, label);
      tally.errors.add([Number(isCovered), ...watch.errors(predictions, row, label)], weight);
      addSlopes(tally.slopes, slopes, rowOf(encoded.x, row), watch.residuals(predictions, row, label));
      tally.excesses.add([...watch.excesses(predictions, row, label), ...excessOfMiss(isCovered, coverage)]);
      return tally;
    });
    columns.forEach((column, at) => column.add(encoded, (row) => own[row]?.columns[at]));
    const picked = upTo(table.rows).filter((row) => (done + row) % stride === 0);
    if (picked.length > 0) sampled.push(takeRows(encoded.x, picked));
    [done, warnings] = [done + table.rows, predictions.warnings];
  }

  const inOrder = [...tallies].sort(([first], [second]) => first - second);
  const all = inOrder.map(([, tally]) => tally);
  const judge = { watch, slopes, coverage, heldOut: memory.errors?.rows ?? Infinity };
  const background = stackRows(sampled);
  function findingsIn(some: readonly Tally[]): ColumnFinding[] {
    const span = Math.max(...some.map(({ ends }) => ends[1])) - Math.min(...some.map(({ ends }) => ends[0]));
    // A short stretch of the training rows moved further than a long one, so the next shorter is the fair match.
    const shorter = memory.durations.findIndex((duration) => duration <= span);
    const stretch = shorter < 0 ? memory.durations.length - 1 : shorter;
    // Smaller periods come more often, and so give chance more tries.
    const nats = NATS + Math.log(columns.length * Math.max(1, USUAL_ROWS / some.at(-1)!.all.rows));
    return columns.flatMap(
      (column, at) =>
        column.judge(
          some.map((each) => each.columns[at]!),
          { nats, background, stretch },
        ) ?? [],
    );
  }
  const periods = inOrder.map(([period], place) => ({
    start: cut.startOf(period),
    ...verdictAt(all, place, findingsIn, judge),
  }));
  return {
    ...{ label: model.label, time: cut.time, every: cut.every, coverage, periods },
    warnings: [...warnings, ...notices.warnings(memory, periods, cut.time)],
  };
}
