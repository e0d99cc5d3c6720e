import { type Feature, type Key, permutation } from "@shiftwise/core";
import { joined, stackRows } from "@shiftwise/core/statistics";
import { pickRuled, type RuledRows, WEIGHT } from "@shiftwise/model/parts";

export interface LabelledRows extends RuledRows {
  readonly y: Float64Array;
  readonly weights?: Float64Array;
  /** Whole numbers from 0. */
  readonly domains?: Float64Array;
  /** Rows with the same number are copies or of one subject, and are held out together. */
  readonly groups?: Float64Array;
}

/** The tables' rows, encoded. */
export interface TableData {
  readonly source: LabelledRows;
  readonly target?: RuledRows;
  readonly labelledTarget?: LabelledRows;
  /** For `hfa`: labelled rows in columns of their own. */
  readonly foreign?: Pick<LabelledRows, "x" | "y">;
  readonly features: readonly Feature[];
}

const PER_ROW = ["y", "weights", "domains", "groups"] as const;

/** The given rows of every field. */
export function pickRows<Rows extends RuledRows & Partial<LabelledRows>>(all: Rows, rows: ArrayLike<number>): Rows {
  const fields = PER_ROW.flatMap((name) =>
    all[name] ? [[name, Float64Array.from(rows, (row) => all[name]![row]!)]] : [],
  );
  return { ...all, ...pickRuled(all, rows), ...(Object.fromEntries(fields) as Partial<LabelledRows>) };
}

export const withWeights = (data: TableData, weights?: Float64Array): TableData => ({
  ...data,
  source: { ...data.source, weights },
});

/** The user's weights for the rows, times any others. */
export function weightsOf({ columns }: Pick<RuledRows, "columns">, others?: Float64Array): Float64Array | undefined {
  return columns[WEIGHT]?.map((weight, row) => weight * (others?.[row] ?? 1)) ?? others;
}

/** All the rows, or a random `most` of them. */
export const sampleRows = <Rows extends RuledRows>(all: Rows, most: number, key: Key): Rows =>
  all.x.rows <= most ? all : pickRows(all, permutation(key, all.x.rows).subarray(0, most));

/** The rules' columns for rows that have no cells to read: they are in no group and no region. */
export const inNoRule = ({ columns }: RuledRows, rows: number): RuledRows["columns"] =>
  Object.fromEntries(Object.keys(columns).map((name) => [name, new Float64Array(rows).fill(NaN)]));

/** All the rows in turn, without their labels. */
export function joinRows(...given: readonly [RuledRows, ...(RuledRows | undefined)[]]): RuledRows {
  const parts = given.filter((part) => part !== undefined);
  const { x, columns } = given[0];
  // Some tables may lack the weights.
  const ones = (part: RuledRows): Float64Array => new Float64Array(part.x.rows).fill(1);
  if (parts.length === 1) return { x, columns };
  return {
    x: stackRows(parts.map((part) => part.x)),
    columns: Object.fromEntries(
      Object.keys(columns).map((name) => [name, joined(parts.map((part) => part.columns[name] ?? ones(part)))]),
    ),
  };
}
