import { readBooleans } from "../cells/boolean-column.js";
import { readDates } from "../cells/date-column.js";
import { mergeMissing, missingCells, type MissingCells } from "../cells/missing.js";
import { readNumbers } from "../cells/number-column.js";
import { remembering, seldomRepeat, tallyText } from "../cells/tally.js";
import { trustedValues } from "../cells/values.js";
import { typeColumn, type ValueType } from "../encode/column-type.js";
import { compareText, valueKey } from "../spelling.js";
import { type Column, columnNamed } from "./columns.js";
import type { Table } from "./table.js";
import type { Warning } from "@shiftwise/core";

/** One column of several tables, read the same way in each. */
export interface SharedColumn {
  /** As the first table spells it. */
  readonly name: string;
  /** `text` is of values that seldom repeat, such as identifiers. */
  readonly type: "number" | "date" | "boolean" | "category" | "text";
  /**
   * `[rows]` for each table, with NaN for a missing cell: the number, the days since 1970, 0 or 1, the place in `categories`
   * or, for text, the place in sort order.
   */
  readonly values: readonly Float64Array[];
  /** Commonest first, as first spelled. Empty for the other types. */
  readonly categories: readonly string[];
  readonly warnings: readonly Warning[];
}

/** The first table that has a value in the column decides its type, as the training table does for a model. */
export function readSharedColumn(tables: readonly Table[], name: string): SharedColumn {
  const columns = tables.map((table) => columnNamed(table, name));
  const missing = missingCells(tables.map(({ notation }) => notation.missing).reduce(mergeMissing));
  const lead = columns.find(({ cells }) => !cells.every(missing.inValues)) ?? columns[0]!;
  const warnings: Warning[] = [];
  const typed = typeColumn(lead, missing, warnings);
  const common = { name: columns[0]!.name, warnings };
  if (typed.type !== "text") {
    const values = columns.map((column) => (column === lead ? typed.values : readAs(typed, column, missing)));
    if (values.every((each) => each !== undefined)) return { ...common, type: typed.type, values, categories: [] };
  }
  return { ...common, ...readText(columns, missing) };
}

/** Nothing if yes and no are joined by another word, which makes them categories. */
function readAs(type: ValueType, column: Column, missing: MissingCells): Float64Array | undefined {
  if (type.type === "boolean") {
    const { values, strays } = readBooleans(column, missing);
    return strays.length === 0 ? values : undefined;
  }
  const reading =
    type.type === "number"
      ? readNumbers(column, missing, type.unit)
      : readDates(column, missing, type.order ?? undefined);
  return trustedValues(column, reading, reading.expected);
}

function readText(columns: readonly Column[], missing: MissingCells): Omit<SharedColumn, "name" | "warnings"> {
  const levels = tallyText({ ...columns[0]!, cells: columns.flatMap(({ cells }) => cells) }, missing.inText);
  const isText = seldomRepeat(levels);
  // Padded, so that "row 9" sorts before "row 10".
  const sorted = levels
    .map((level) => ({
      ...level,
      order: isText ? level.key.replace(/\d+/g, (run) => run.padStart(16, "0")) : level.key,
    }))
    .sort((first, second) => (isText ? 0 : second.count - first.count) || compareText(first.order, second.order));
  const places = new Map(sorted.map(({ key }, place) => [key, place]));
  const placeOf = remembering((cell) => (missing.inText(cell) ? NaN : places.get(valueKey(cell))!));
  return {
    type: isText ? "text" : "category",
    values: columns.map(({ cells }) => Float64Array.from(cells.map(placeOf))),
    categories: isText ? [] : sorted.map(({ text }) => text),
  };
}
