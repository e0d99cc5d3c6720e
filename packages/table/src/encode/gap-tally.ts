import type { Warning } from "@shiftwise/core";
import { counted, quoteList } from "../table/messages.js";
import { aboutColumn, type Column } from "../table/columns.js";
import { placeOf } from "../table/table.js";
import type { ColumnSpec } from "./spec.js";

/** The rows that stay at zero, by cause. */
export interface Gaps {
  readonly missing: readonly number[];
  readonly unseen: readonly number[];
}

const MOST_VALUES_KEPT = 1000;
const COUNTS_AS: Partial<Record<ColumnSpec["type"], string>> = {
  category: "none of the known categories",
  text: "a text without a known word",
};

/** Counts one column's blank cells and new categories, over one table or many chunks of one. */
export class GapTally {
  private readonly found: Partial<Record<keyof Gaps, { count: number; readonly first: string }>> = {};
  private readonly values = new Set<string>();
  private about = "";

  constructor(private readonly spec: ColumnSpec) {}

  add(column: Column, gaps: Gaps): void {
    this.about = aboutColumn(column);
    for (const cause of ["missing", "unseen"] as const) {
      const rows = gaps[cause];
      if (rows.length > 0)
        (this.found[cause] ??= { count: 0, first: placeOf(column.table, rows[0]!) }).count += rows.length;
    }
    for (const row of gaps.unseen) if (this.values.size < MOST_VALUES_KEPT) this.values.add(column.cells[row]!);
  }

  warnings(): Warning[] {
    const { spec, about, values } = this;
    const { missing, unseen } = this.found;
    const where = ({ count, first }: { count: number; first: string }): string =>
      `in ${counted(count, "row")} (first on ${first})`;
    const treated = `Such a cell counts as ${COUNTS_AS[spec.type] ?? "the training mean"}.`;
    const warnings: Warning[] = [];
    if (missing && !spec.flag)
      warnings.push({
        code: "MISSING_IMPUTED",
        message: `${about} is missing ${where(missing)}, but never was in training. ${treated}`,
      });
    if (unseen) {
      const listed = `${quoteList([...values])}${values.size === MOST_VALUES_KEPT ? " at least" : ""}`;
      const seen = spec.type === "text" || (spec.type === "category" && spec.pooled) ? "rare or not seen" : "not seen";
      warnings.push({
        code: "UNSEEN_CATEGORY",
        message: `${about} has ${listed}, ${seen} in training, ${where(unseen)}. ${treated}`,
      });
    }
    return warnings;
  }
}
