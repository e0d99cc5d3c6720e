import type { Warning } from "@shiftwise/core";
import type { EmptyRows } from "@shiftwise/table/reading";
import type { Table } from "@shiftwise/table";

/** More than can lie above a header. */
const MOST_RUNS_KEPT = 200;
const MOST_RUNS_NAMED = 50;

/** Notes the empty rows that a reader skips. Its memory is bounded. */
export class EmptyRowTally {
  private readonly runs: [first: number, last: number][] = [];
  private count = 0;
  private open?: { readonly first: number; last: number; lastWithCells: number };

  /** `hasCells`: the row has separators, and is more than a line end. */
  add(line: number, hasCells: boolean): void {
    this.open ??= { first: line, last: line, lastWithCells: 0 };
    this.open.last = line;
    if (hasCells) this.open.lastWithCells = line;
  }

  /** A row that holds something has come. */
  endRun(last = this.open?.last ?? 0): void {
    if (!this.open) return;
    const { first } = this.open;
    this.open = undefined;
    if (last < first) return;
    this.count += last - first + 1;
    if (this.runs.length < MOST_RUNS_KEPT) this.runs.push([first, last]);
  }

  /** Those below the header. Bare line ends after the last row are no rows. */
  finish(headerLine: number): EmptyRows | undefined {
    this.endRun(this.open?.lastWithCells);
    const count = this.count - rowsIn(this.runs.filter(([first]) => first < headerLine));
    const runs = this.runs.filter(([first]) => first > headerLine).slice(0, MOST_RUNS_NAMED);
    return count > 0 ? { count, runs } : undefined;
  }
}

const rowsIn = (runs: EmptyRows["runs"]): number => runs.reduce((sum, [first, last]) => sum + last - first + 1, 0);

/** For whoever writes a result for each row: the empty rows that have none, so that results pasted beside the file slip. */
export function skippedRows({ name, lineUnit, emptyRows }: Pick<Table, "name" | "lineUnit" | "emptyRows">): Warning[] {
  if (!emptyRows) return [];
  const { count, runs } = emptyRows;
  const named = runs.map(([first, last]) =>
    last > first + 1 ? `${first} to ${last}` : [...new Set([first, last])].join(", "),
  );
  const more = count > rowsIn(runs) ? ` and ${count - rowsIn(runs)} more` : "";
  const [rows, are] = count === 1 ? [lineUnit, "is empty, and has"] : [`${lineUnit}s`, "are empty, and have"];
  const message =
    `${name}: ${rows} ${named.join(", ")}${more} ${are} no prediction. Before you paste predictions beside the file, ` +
    "remove its empty rows, or match rows by a column that --keep copies.";
  return [{ code: "EMPTY_ROWS_SKIPPED", message }];
}
