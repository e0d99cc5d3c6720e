import { InputError, type Warning } from "@shiftwise/core";
import { counted } from "./messages.js";
import { cellAt, pack, type PackedText } from "./packed-text.js";

export type DecimalMark = "." | ",";
export type DateOrder = "dmy" | "mdy" | "ymd";

export const COLUMN_TYPES = ["number", "date", "boolean", "category", "text"] as const;
/** As `inspectTable` names them. A model leaves `text` out. */
export type ColumnType = (typeof COLUMN_TYPES)[number];
/** By the column's name. */
export type ColumnTypes = Readonly<Record<string, ColumnType>>;

export type ValueType =
  | { readonly type: "number"; readonly unit: string }
  | { readonly type: "date"; readonly order: DateOrder | null }
  | { readonly type: "boolean" };

/** How a file stores what is read as seconds (`ticks`, `clock`) or as dates (`days`). `epoch` is in days since 1970. */
export type StoredTime =
  | { readonly as: "ticks"; readonly perSecond: number }
  | { readonly as: "clock"; readonly epoch: number }
  | { readonly as: "days"; readonly epoch: number };

/** What is known of a column beyond the text of the cells at hand: from the rest of its file, or from stored types. */
export interface ColumnNotation {
  /** `"unknown"`: nothing in the whole column shows it. */
  readonly decimal?: DecimalMark | "unknown";
  readonly stored?: StoredTime;
  /** The orders that fit the most dates. */
  readonly dateOrders?: readonly DateOrder[];
  /** Whether words are so common that its numbers are categories too. Set only for a chunk of a file. */
  readonly isText?: boolean;
  /** Whether its digits are codes with leading zeros. Absent: the cells at hand decide. */
  readonly isCodes?: boolean;
  /** How the model that reads the table took the column in training: as these categories, or as values of a type. */
  readonly categories?: readonly string[];
  readonly trained?: ValueType;
  /** Whether `NA` was one of its codes in training. Absent: the cells at hand decide. */
  readonly naIsCode?: boolean;
}

/** How a table's cells are spelled, as far as its reader was told or could see. */
export interface Notation {
  readonly decimal?: DecimalMark;
  /** Whether the mark in `1.234` and in `1,234` is decimal, for a column that does not show it. Absent: unknown. */
  readonly likelyDecimal?: { readonly [Mark in DecimalMark]?: DecimalMark };
  readonly dateFormat?: DateOrder;
  readonly missing: readonly string[];
  /** Whether any cell of the file is empty. */
  readonly hasBlanks?: boolean;
  /** The types that were given, under the header's own names. */
  readonly types?: ColumnTypes;
  /** The names that were given a type and are no column here. Another table of the same job may have them. */
  readonly unusedTypes?: readonly string[];
  /** By the column's name. */
  readonly columns?: Readonly<Record<string, ColumnNotation>>;
}

/** The rows below the header that were skipped because every cell is empty. */
export interface EmptyRows {
  readonly count: number;
  /** The first and last line of each of the first few runs of them. */
  readonly runs: readonly (readonly [number, number])[];
}

/** Named columns of text. Cells get their types from an encoder. Plain data: it can be posted to a worker. */
export interface Table {
  /** What messages call it: usually the path. */
  readonly name: string;
  /** As the header spells them, trimmed. */
  readonly columns: readonly string[];
  readonly rows: number;
  /** What reading skipped or assumed, such as a title above the header. */
  readonly warnings: readonly Warning[];
  /** `[rows]`: where each row starts in its source, counted from 1 in units of `lineUnit`. */
  readonly lines: Int32Array;
  readonly lineUnit: "line" | "row" | "record";
  readonly emptyRows?: EmptyRows;
  /** One for each column. Read them with `textColumn`. */
  readonly cells: readonly PackedText[];
  readonly notation: Notation;
}

/** Where a row is, for a message: `line 12`. */
export function placeOf(table: Table, row: number): string {
  return `${table.lineUnit} ${table.lines[row]}`;
}

/** The given rows (counted from 0), in the given order. Messages still name their lines in the file. */
export function selectRows(table: Table, rows: ArrayLike<number>): Table {
  const chosen = Array.from(rows);
  for (const row of chosen) {
    if (!Number.isInteger(row) || row < 0 || row >= table.rows)
      throw new InputError("BAD_ROW", `There is no row [${row}] in ${table.name}, of ${counted(table.rows, "row")}.`);
  }
  return {
    ...table,
    rows: chosen.length,
    lines: Int32Array.from(chosen, (row) => table.lines[row]!),
    cells: table.cells.map((packed) => pack(chosen.map((row) => cellAt(packed, row)))),
  };
}
