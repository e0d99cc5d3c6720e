import { InputError } from "@shiftwise/core";

/** Input past these sizes is refused, or for `categories` and `terms` trimmed. Below them, time and memory grow linearly. */
export const LIMITS = {
  /** Of one file, once unpacked. Just under the longest string that V8 holds. */
  bytes: 500_000_000,
  /** Characters in one line of a file. */
  lineLength: 10_000_000,
  /** Of delimited text, with the empty ones. */
  lines: 30_000_000,
  rows: 10_000_000,
  columns: 10_000,
  /** Rows × columns of a table. */
  cells: 100_000_000,
  /** One-hot features of one column. */
  categories: 100,
  /** The levels of one column that get an effect, and likewise its words. */
  terms: 50_000,
  features: 20_000,
  /** Rows × features of an encoded matrix. */
  encodedValues: 500_000_000,
  classes: 1_000,
  /** Of a number in a table. Its square is still finite. */
  magnitude: 1e150,
  /** Standard deviations from the training mean. A float32 network can still square it. */
  deviations: 1e12,
} as const;

const MENDS = {
  bytes: ["bytes", "Split it, or keep a sample of its rows."],
  lineLength: ["characters in one line", "Check that it is a table, with one row on each line."],
  lines: ["lines", "Split it, or remove its empty lines."],
  rows: ["rows", "Split it, or keep a sample of its rows."],
  columns: ["columns", "Check the separator (--delimiter), or keep fewer columns."],
  cells: ["cells", "Split it, or keep fewer rows or columns."],
  features: ["features once encoded", "Leave out columns with many categories (--drop)."],
  encodedValues: ["values once encoded", "Use fewer rows, or leave out columns with many categories (--drop)."],
} as const;

export function checkLimit(name: string, limit: keyof typeof MENDS, size: number): void {
  if (size <= LIMITS[limit]) return;
  const [things, mend] = MENDS[limit];
  const most = LIMITS[limit].toLocaleString("en-US");
  throw new InputError("TOO_LARGE", `${name} has more than ${most} ${things}, which is the limit. ${mend}`);
}
