// Each input column's cells, sorted into a few bins.
import { upTo } from "@shiftwise/core/statistics";
import type { EncodedRows, Encoding } from "../encoding/encode.js";

/** The first bins. A strange cell is a number far outside the training range, or none of the known categories. */
export const [BLANK, STRANGE, FIRST_VALUE] = [0, 1, 2];

export interface WatchedColumn {
  readonly name: string;
  /** A text is watched by its effect on the label. Of a date, which always moves, only odd cells count. */
  readonly kind: "number" | "text" | "category" | "presence";
  /** Its value or first effect, or its categories' indicators. */
  readonly features: readonly number[];
  /** A category's further features. */
  readonly effects: readonly number[];
  readonly flag?: number;
  readonly categories: readonly string[];
}

const KINDS = {
  number: "number",
  boolean: "number",
  text: "text",
  category: "category",
  date: "presence",
  presence: "presence",
} as const;

/** All the model's inputs but the time. */
export function watchedColumns({ encoder, stats }: Pick<Encoding, "encoder" | "stats">): WatchedColumn[] {
  const time = stats.time && encoder.features[stats.time.feature]!.column;
  const byName = new Map(encoder.columns.map(({ name }) => [name, [] as number[]]));
  encoder.features.forEach(({ column }, at) => byName.get(column)!.push(at));
  return encoder.columns.flatMap(({ name, type, categories = [] }): WatchedColumn[] => {
    const having = (role: string): number[] => byName.get(name)!.filter((at) => encoder.features[at]!.role === role);
    const features =
      type === "category" ? having("category") : having(type === "text" ? "effect" : "value").slice(0, 1);
    const effects = type === "category" ? having("effect") : [];
    return name === time
      ? []
      : [{ name, kind: KINDS[type], features, effects, flag: having("missing")[0], categories }];
  });
}

export const isOrdered = ({ kind }: WatchedColumn): boolean => kind === "number" || kind === "text";

export const binCount = ({ kind, categories }: WatchedColumn, edges: readonly number[]): number =>
  FIRST_VALUE + (kind === "category" ? categories.length : edges.length + 1);

/** `[rows]`: each one's bin. */
export function binsOf(column: WatchedColumn, edges: readonly number[], { x, gaps, far }: EncodedRows): Int32Array {
  const { kind, features, flag } = column;
  const bins = new Int32Array(x.rows).map((_, row) => {
    const cell = (feature: number): number => x.data[row * x.cols + feature]!;
    if (flag !== undefined && cell(flag) === 1) return BLANK;
    if (kind === "category") return FIRST_VALUE + features.findIndex((feature) => cell(feature) === 1);
    let bin = 0;
    while (bin < edges.length && cell(features[0]!) > edges[bin]!) bin++;
    return FIRST_VALUE + bin;
  });
  if (kind === "category" || kind === "text") return bins;
  for (const gap of gaps) if (gap.features[0] === features[0]) for (const row of gap.rows) bins[row] = BLANK;
  for (const [row, farness] of far.find(({ feature }) => feature === features[0])?.byRow ?? [])
    if (farness >= 1) bins[row] = STRANGE;
  return bins;
}

/** The share of the given rows in each of `count` bins. */
export function sharesOf(bins: Int32Array, count: number, rows: readonly number[] = upTo(bins.length)): number[] {
  const shares = new Array<number>(count).fill(0);
  for (const row of rows) shares[bins[row]!]! += 1 / rows.length;
  return shares;
}
