import type { Warning } from "@shiftwise/core";
import type { Gap, Table, TableEncoder } from "@shiftwise/datasets";
import type { BoundRule } from "../rules/bind.js";
import { type RuledRows, ruledRows } from "../rules/columns.js";
import { tame, type Taming } from "./taming.js";

/** What turns a table into the network's rows. */
export interface Encoding {
  readonly encoder: TableEncoder;
  readonly taming: Taming;
  readonly rules: readonly BoundRule[];
}

export interface EncodedRows extends RuledRows {
  readonly gaps: readonly Gap[];
  /** How far each row's outlying values were pulled in. */
  readonly pulled: Float64Array;
}

/** For any rows but the source's. */
export function encodeRows({ encoder, taming, rules }: Encoding, table: Table): EncodedRows & { warnings: Warning[] } {
  const { x, gaps, warnings } = encoder.encode(table);
  const pulled = tame(taming, x, encoder.features, "target");
  return { ...ruledRows(table, x, rules), gaps, pulled, warnings: [...table.warnings, ...warnings] };
}
