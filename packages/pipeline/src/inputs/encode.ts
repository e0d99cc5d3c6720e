import type { Warning } from "@shiftwise/core";
import type { Table, TableEncoder } from "@shiftwise/datasets";
import type { BoundRule } from "../rules/bind.js";
import { type RuledRows, ruledRows } from "../rules/columns.js";
import { type CellTally, tallyCells } from "./cell-tally.js";
import { type CellAmounts, farValues, rareBlanks, type Unknowns } from "./odd-cells.js";
import { pickRows } from "./rows.js";
import type { Seen } from "./seen.js";
import { tame, type Taming } from "./taming.js";

/** What turns a table into the network's rows. */
export interface Encoding {
  readonly encoder: TableEncoder;
  readonly taming: Taming;
  readonly seen: Seen;
  readonly rules: readonly BoundRule[];
  /** Carries the warnings on from the earlier chunks of a table. */
  readonly tally?: CellTally;
}

export interface EncodedRows extends RuledRows {
  readonly gaps: readonly Unknowns[];
  /** How far each outlying value was pulled in. */
  readonly pulled: readonly CellAmounts[];
  /** How far each value lies outside the training range, from 0 to 1. */
  readonly far: readonly CellAmounts[];
}

/** For rows that a model trained on. */
export const asEncoded = (rows: RuledRows): EncodedRows => ({ ...rows, gaps: [], pulled: [], far: [] });

/** For any rows but the source's. */
export function encodeRows(encoding: Encoding, table: Table): EncodedRows & { warnings: Warning[] } {
  const { encoder, taming, seen, rules, tally = tallyCells(encoding) } = encoding;
  const { x, gaps, warnings } = encoder.encode(table);
  const [far, blanks] = [farValues(encoding, { x, gaps }), rareBlanks(seen, x, encoder.features)];
  tally.add(table, x, far, blanks);
  const pulled = tame(taming, x, encoder.features, "target");
  return {
    ...ruledRows(encoder.asTrained(table), x, rules),
    gaps: [...gaps.map((gap) => ({ ...gap, doubt: 1 })), ...blanks],
    pulled,
    far,
    warnings: [...table.warnings, ...warnings, ...tally.warnings()],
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
  return { ...pickRows(all, rows), gaps, pulled: all.pulled.map(pick), far: all.far.map(pick) };
}
