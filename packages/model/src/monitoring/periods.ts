// How rows are cut into periods.
import { InputError } from "@shiftwise/core";
import { findColumn, readTimes, type Table, type Times } from "@shiftwise/table";
import type { ChunkedTable } from "../predict-in-chunks.js";
import type { ModelParts } from "../prediction/parts.js";
import type { Monitoring, Period } from "./results.js";

export type Every = Monitoring["every"];

export interface Cut extends Pick<Monitoring, "time" | "every"> {
  /** Periods rise with the time. `row` counts from 0. */
  periodOf(time: number, row: number): number;
  startOf(period: number): Period["start"];
}

/** What a first pass finds. */
interface Extent {
  readonly rows: number;
  readonly time?: Pick<Times, "isDate"> & { readonly column: string; readonly span: number; readonly isWhole: boolean };
}

/** Left to itself, `monitor` cuts about `wanted` periods, and counts no fewer rows than `leastRows` into one. */
const PERIODS = { wanted: 12, leastRows: 200, days: { month: 90, week: 21 } };
const DAY_MS = 86_400_000;
/** 1 January 1970 lay this many days after a Monday. */
const AFTER_MONDAY = 3;

const dateOf = (days: number): Date => new Date(Math.round(days * DAY_MS));
const spelled = (date: Date): string => date.toISOString().split("T")[0]!;

const CALENDAR: Readonly<Record<Exclude<Every, number>, Pick<Cut, "periodOf" | "startOf">>> = {
  day: { periodOf: Math.floor, startOf: (day) => spelled(dateOf(day)) },
  week: {
    periodOf: (days) => Math.floor((days + AFTER_MONDAY) / 7),
    startOf: (week) => spelled(dateOf(7 * week - AFTER_MONDAY)),
  },
  month: {
    periodOf: (days) => 12 * (dateOf(days).getUTCFullYear() - 1970) + dateOf(days).getUTCMonth(),
    startOf: (month) => spelled(new Date(Date.UTC(1970, month))),
  },
};

/** The model's time column, unless another is `given`. */
export const timeColumnOf = ({ encoder, stats }: ModelParts, given?: string): string | undefined =>
  given ?? (stats.time && encoder.features[stats.time.feature]!.column);

/** The column as the model reads it, if it is an input. */
export const timesIn = ({ encoder }: ModelParts, table: Table, column: string): Times =>
  readTimes(encoder.asTrained(table), column);

/** A model without a time may still read one date, which then serves for periods of the calendar. */
export function timeFor(parts: ModelParts, time?: string, every?: Every): string | undefined {
  const dates = parts.encoder.columns.filter(({ type }) => type === "date");
  return timeColumnOf(parts, time) ?? (typeof every === "string" && dates.length === 1 ? dates[0]!.name : undefined);
}

export async function extentOf(parts: ModelParts, data: ChunkedTable, name?: string): Promise<Extent> {
  let [rows, first, last, isDate, isWhole, column, title] = [0, Infinity, -Infinity, false, true, name, "The table"];
  for await (const table of data.chunks()) {
    [rows, title] = [rows + table.rows, table.name];
    if (name === undefined) continue;
    column = findColumn(table, name, "the time");
    const times = timesIn(parts, table, name);
    isDate ||= times.isDate;
    for (const time of times.values.filter((each) => !Number.isNaN(each)))
      [first, last, isWhole] = [Math.min(first, time), Math.max(last, time), isWhole && Number.isInteger(time)];
  }
  if (rows === 0) throw new InputError("EMPTY_TABLE", `${title} has no rows. Give some.`);
  if (column !== undefined && first > last)
    throw new InputError("BAD_TIME", `No row of ${title} has a time in "${column}". Fill it in.`);
  return { rows, time: column === undefined ? undefined : { column, span: last - first, isDate, isWhole } };
}

/** The least of 1, 2, 5, 10, 20, … times a power of ten that reaches `size`. */
function roundUp(size: number): number {
  const power = 10 ** Math.floor(Math.log10(size));
  return Number(([1, 2, 5, 10].find((each) => each * power >= size)! * power).toPrecision(1));
}

export function checkEvery(every: unknown): void {
  const isNamed = typeof every === "string" && Object.hasOwn(CALENDAR, every);
  if (every === undefined || isNamed || (Number.isInteger(every) && (every as number) > 0)) return;
  throw new InputError(
    "BAD_OPTION",
    `every is ${JSON.stringify(every)}. Give a number of rows, or "day", "week" or "month".`,
  );
}

export function cutFor({ rows, time }: Extent, given?: Every): Cut {
  if (typeof given === "string" && !time?.isDate)
    throw new InputError(
      "BAD_OPTION",
      `Periods of a ${given} need dates, and ${time ? `"${time.column}" holds numbers. Leave out --every` : "the model has no time column. Name one with --time"}, or give --every a number of rows.`,
    );
  if (typeof given === "number" || !time) {
    const every = (given as number | undefined) ?? Math.max(PERIODS.leastRows, roundUp(rows / (2 * PERIODS.wanted)));
    return { every, periodOf: (_, row) => Math.floor(row / every), startOf: (period) => period * every + 1 };
  }
  const { column, span, isDate, isWhole } = time;
  if (isDate) {
    const every = given ?? (span >= PERIODS.days.month ? "month" : span >= PERIODS.days.week ? "week" : "day");
    return { time: column, every, ...CALENDAR[every] };
  }
  const every = Math.max(Number(isWhole), roundUp(span / (2 * PERIODS.wanted) || 1));
  const exact = (value: number): number => Number(value.toPrecision(15));
  return {
    time: column,
    every,
    periodOf: (value) => Math.floor(exact(value / every)),
    startOf: (period) => exact(period * every),
  };
}
