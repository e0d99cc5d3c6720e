// Rows that are made up from what the model file says of each column.
import type { RandomStream } from "@shiftwise/core";
import type { EncodedColumn, TableEncoder } from "@shiftwise/table";
import { scaleOf } from "../encoding/unusual-cells.js";

export type MadeRow = Record<string, string | number | null>;

/** A made row's numbers spread over this many standard deviations, so that some are among the data and some far off. */
const SPREADS = [0.5, 1, 1, 2, 5, 30];
const BLANK_SHARE = 0.05;
/** A sweep stops at these, either side of the mean, and at a random point between each two. */
const STOPS = [0.3, 0.7, 1.2, 2, 3, 6, 20, 100, 1000, 10_000];
/** Dates are encoded as days since 1970. These are in the years 1000 and 9000. */
const DAYS = { first: -350_000, last: 2_500_000, milliseconds: 86_400_000 };

const pick = <Value>(values: readonly Value[], random: RandomStream): Value => values[random.integer(values.length)]!;

/** One cell, and where it lies in standard deviations from the mean, or by its place among the categories. */
export interface Stop {
  readonly cell: string | number;
  readonly place: number;
}

function stopAt(encoder: TableEncoder, { name, type }: EncodedColumn, wanted: number): Stop {
  const { mean, deviation } = scaleOf(encoder, name);
  // Short numbers are easier to read, and to type again.
  const step = 10 ** Math.floor(Math.log10(deviation / 100));
  const rounded = Number((step * Math.round((mean + wanted * deviation) / step)).toPrecision(14));
  if (type !== "date") return { cell: rounded, place: (rounded - mean) / deviation };
  const date = new Date(Math.min(DAYS.last, Math.max(DAYS.first, rounded)) * DAYS.milliseconds);
  return { cell: date.toISOString(), place: (date.getTime() / DAYS.milliseconds - mean) / deviation };
}

const valuesOf = ({ type, categories }: EncodedColumn): readonly string[] | undefined =>
  categories ?? (type === "boolean" ? ["no", "yes"] : type === "presence" || type === "text" ? ["1"] : undefined);

/** The values of a column to try, rising. */
export function sweepOf(encoder: TableEncoder, column: EncodedColumn, random: RandomStream): Stop[] {
  const { mean, deviation } = scaleOf(encoder, column.name);
  const listed = valuesOf(column)?.map((cell, at) => ({
    cell,
    place: column.type === "boolean" ? (at - mean) / deviation : at,
  }));
  if (listed) return listed;
  const fixed = [...STOPS.map((stop) => -stop).reverse(), ...STOPS];
  const places = fixed.flatMap((stop, at) =>
    at === 0 ? [stop] : [stop - (0.1 + 0.8 * random.uniform()) * (stop - fixed[at - 1]!), stop],
  );
  const stops = places.map((place) => stopAt(encoder, column, place));
  return stops.filter(({ place }, at) => at === 0 || place > stops[at - 1]!.place);
}

/** A new row, or `near` with about two of its cells drawn again. */
export function makeRow(encoder: TableEncoder, random: RandomStream, near?: MadeRow): MadeRow {
  const spread = pick(SPREADS, random);
  const cellOf = (column: EncodedColumn): MadeRow[string] => {
    if (near && random.uniform() > 2 / (encoder.columns.length + 1)) return near[column.name]!;
    if (random.uniform() < (column.type === "presence" ? 0.5 : BLANK_SHARE)) return null;
    const listed = valuesOf(column);
    return listed ? pick(listed, random) : stopAt(encoder, column, spread * random.normal()).cell;
  };
  return Object.fromEntries(encoder.columns.map((column) => [column.name, cellOf(column)]));
}
