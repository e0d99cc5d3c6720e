import type { Warning } from "@shiftwise/core";
import { columnOf } from "@shiftwise/core/statistics";
import type { Table, TableEncoder } from "@shiftwise/table";
import { pickRuled, type RuledRows, ruledRows } from "../rules/rows.js";
import type { BoundRule } from "../rules/rule.js";
import { type CellTally, tallyCells } from "./cell-warnings.js";
import type { ColumnStats } from "./column-stats.js";
import { type Roles, withExposure } from "./roles.js";
import { applyTransforms, type CellAmounts, type Transform } from "./transforms.js";
import { farValues, rareBlanks, type Unknowns } from "./unusual-cells.js";

/** What turns a table into a predictor's rows. */
export interface Encoding {
  readonly encoder: TableEncoder;
  readonly transforms: readonly Transform[];
  readonly stats: ColumnStats;
  readonly rules: readonly BoundRule[];
  readonly roles?: Roles;
  /** Carries the warnings on from the earlier chunks of a table. */
  readonly tally?: CellTally;
}

export interface EncodedRows extends RuledRows {
  readonly gaps: readonly Unknowns[];
  /** What the soft clip took off each outlying value. */
  readonly clipped: readonly CellAmounts[];
  /** How far each value lies outside the training range, from 0 to 1. */
  readonly far: readonly CellAmounts[];
  /** For a model with a time: how far each row lies past its last label, as the encoder scales time. */
  readonly ages?: Float64Array;
}

/** With the warnings about their table and its cells. It is plain data, which another thread can be sent. */
export interface WarnedRows extends EncodedRows {
  readonly warnings: Warning[];
}

/** For rows that a model trained on, none of whose cells is new to it. */
export const asEncoded = (rows: RuledRows): EncodedRows => ({ ...rows, gaps: [], clipped: [], far: [] });

/** For any rows but the source's. */
export function encodeRows(encoding: Encoding, table: Table): WarnedRows {
  const { encoder, transforms, stats, rules, tally = tallyCells(encoding) } = encoding;
  const { x, gaps, warnings } = encoder.encode(table);
  const [far, blanks] = [farValues(encoding, { x, gaps }), rareBlanks(stats, x, encoder.features)];
  tally.add(table, x, far, blanks);
  const { time } = stats;
  // A row with no time is taken to be from now. No time is a mistake that others could stand in for.
  const isOther = (feature?: number): boolean => feature !== time?.feature;
  for (const { features, rows } of gaps)
    if (!isOther(features[0])) for (const row of rows) x.data[row * x.cols + time!.feature] = time!.end;
  const reworded = ({ code, message }: Warning): Warning => ({
    code,
    message:
      time && message.includes(`"${encoder.features[time.feature]!.column}" is`)
        ? message.replace("the training mean", "now")
        : message,
  });
  const ages = time && columnOf(x, time.feature).map((value) => value - Math.fround(time.end));
  const clipped = applyTransforms(transforms, x, encoder.features, "target");
  const ruled = rules.length > 0 ? ruledRows(encoder.asTrained(table), x, rules) : { x, columns: {} };
  return {
    ...withExposure(ruled, table, encoding.roles),
    gaps: [...gaps.map((gap) => ({ ...gap, doubt: gap.effectDoubt ?? 1 })), ...blanks].filter(({ features }) =>
      isOther(features[0]),
    ),
    clipped,
    far: far.filter(({ feature }) => isOther(feature)),
    ages,
    warnings: [...table.warnings, ...warnings.map(reworded), ...tally.warnings()],
  };
}

/** Many small groups may be picked from one table, whose gaps are then read once. */
const gapRows = new WeakMap<Unknowns, Set<number>>();

/** A copy of the given rows, which may repeat. */
export function pickEncoded(all: EncodedRows, rows: ArrayLike<number>): EncodedRows {
  const listed = Array.from(rows);
  const gaps = all.gaps.map((gap) => {
    const blank = gapRows.get(gap) ?? gapRows.set(gap, new Set(gap.rows)).get(gap)!;
    return { ...gap, rows: listed.flatMap((row, at) => (blank.has(row) ? [at] : [])) };
  });
  const pick = ({ feature, byRow }: CellAmounts): CellAmounts => ({
    feature,
    byRow: new Map(listed.flatMap((row, at) => (byRow.has(row) ? [[at, byRow.get(row)!]] : []))),
  });
  const ages = all.ages && Float64Array.from(rows, (row) => all.ages![row]!);
  return { ...pickRuled(all, rows), gaps, ages, clipped: all.clipped.map(pick), far: all.far.map(pick) };
}
