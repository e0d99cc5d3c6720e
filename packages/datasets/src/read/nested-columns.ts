import type { Warning } from "@shiftwise/core";
import { quoteList } from "@shiftwise/table/reading";

export function nestedColumns(name: string, columns: readonly string[]): Warning[] {
  if (columns.length === 0) return [];
  const message =
    `${name}: the lists or objects in ${quoteList(columns)} are read as text. ` +
    "To learn from their parts, give each a column of its own.";
  return [{ code: "NESTED_COLUMN", message }];
}
