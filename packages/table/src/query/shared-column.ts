import { booleanValue, readBooleans, withDigits } from "../cells/boolean-column.js";
import { readDates } from "../cells/date-column.js";
import { mergeMissing, missingCells, type MissingCells } from "../cells/missing.js";
import { missingAmong } from "../cells/na-code.js";
import { readNumbers } from "../cells/number-column.js";
import { categoryFinder, categoryKey } from "../cells/same-category.js";
import { joinRoundings } from "../cells/same-number.js";
import { type Level, remembering, seldomRepeat, tallyText } from "../cells/tally.js";
import { countDistinct, trustedValues } from "../cells/values.js";
import { isBinary, typeColumn } from "../cells/column-type.js";
import { quote } from "../table/messages.js";
import { compareText } from "../table/spelling.js";
import { aboutColumn, type Column, columnNamed, givenType } from "../table/columns.js";
import type { ColumnType, Table, ValueType } from "../table/table.js";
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

/** A number column with no more different whole values than this may hold codes. */
const MOST_CODES = 12;
/**
 * A word among numeric codes counts as a code, not a typing error, once it fills this many cells and this share of
 * them.
 */
const COMMON_WORD = { cells: 3, share: 0.02 };

/** The first table that has a value in the column decides its type, as the training table does for a model. */
export function readSharedColumn(tables: readonly Table[], name: string): SharedColumn {
  const written = tables.map((table) => columnNamed(table, name));
  const missing = missingCells(tables.map(({ notation }) => notation.missing).reduce(mergeMissing));
  const lead = written.find(({ cells }) => !cells.every(missing.inValues)) ?? written[0]!;
  const warnings: Warning[] = [];
  const typed = typeColumn(lead, missing, warnings);
  const columns = written.map((column) => (column !== lead && isBinary(typed) ? withDigits(column, missing) : column));
  const common = { name: columns[0]!.name, warnings };
  const given = givenType(lead);
  const coded =
    !given && typed.type === "number" && areCodes(typed.values) && withWordCodes(columns, missing, warnings);
  if (coded) return { ...common, ...readText(coded, missing) };
  if (typed.type !== "text") {
    const values = columns.map((column) => (column === lead ? typed.values : readAs(typed, column, missing)));
    if (values.every((each) => each !== undefined)) {
      const joined = typed.type === "number" && values.length > 1 ? joinRoundings(values) : values;
      return { ...common, type: typed.type, values: joined, categories: [] };
    }
  }
  return {
    ...common,
    ...readText(typed.type === "boolean" ? withWordsOf(lead, columns) : columns, missingAmong(lead, missing), given),
  };
}

/** The columns with false and true spelled as `lead` first spells them. */
function withWordsOf(lead: Column, columns: readonly Column[]): Column[] {
  const words = [0, 1].map((value) => lead.cells.find(remembering((cell) => booleanValue(cell) === value)));
  const respell = remembering((cell) => words[booleanValue(cell) ?? -1] ?? cell);
  return columns.map((column) => ({ ...column, cells: column.cells.map(respell) }));
}

function areCodes(values: Float64Array): boolean {
  const distinct = countDistinct(values, MOST_CODES + 1);
  if (distinct > MOST_CODES) return false;
  const present = values.filter((value) => !Number.isNaN(value));
  return present.length >= 2 * distinct && present.every(Number.isInteger);
}

/** If a common word has joined the number codes: the columns with each number spelled one way, so that 1.0 is 1. */
function withWordCodes(columns: readonly Column[], missing: MissingCells, warnings: Warning[]): Column[] | undefined {
  const readings = columns.map((column) => ({ column, ...readNumbers(column, missing) }));
  if (readings.some(({ values, fault }) => fault || countDistinct(values, MOST_CODES + 1) > MOST_CODES))
    return undefined;
  for (const { column, strays } of readings) {
    const least = Math.max(COMMON_WORD.cells, COMMON_WORD.share * column.cells.length);
    const words = tallyText({ ...column, cells: strays.map((row) => column.cells[row]!) }, missing.inText);
    const word = words.find(({ count }) => count >= least);
    if (!word) continue;
    warnings.push({
      code: "CODES_AS_CATEGORIES",
      message:
        `${aboutColumn(column)} has ${quote(word.text)} in ${word.count} rows beside its number codes, so it is ` +
        "compared as categories. Name the text with --missing if it stands for no value.",
    });
    return readings.map((reading) => {
      const cells = Array.from(reading.values, (value) => (Number.isNaN(value) ? "" : String(value)));
      for (const row of reading.strays) cells[row] = reading.column.cells[row]!;
      return { ...reading.column, cells };
    });
  }
  return undefined;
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

/** The values of all the columns. A later table's join the first's as they would a model's: `keys` says which they join. */
function sharedLevels(
  columns: readonly Column[],
  missing: MissingCells,
): { levels: Level[]; keys: ((own: string) => string)[] } {
  const [first = [], ...later] = columns.map((column) => tallyText(column, missing.inText));
  if (later.length === 0) return { levels: first, keys: [(own) => own] };
  const levels = new Map(first.map((level) => [level.key, level]));
  const find = categoryFinder(first.map(({ text }) => text));
  const keys = later.map((own) => {
    const joined = new Map<string, string>();
    for (const level of own) {
      const known = levels.get(level.key) ?? first[find(level.text) ?? -1];
      if (!known) levels.set(level.key, level);
      else known.count += level.count;
      if (known && known.key !== level.key) joined.set(level.key, known.key);
    }
    return (key: string): string => joined.get(key) ?? key;
  });
  return { levels: [...levels.values()], keys: [(own) => own, ...keys] };
}

function readText(
  columns: readonly Column[],
  missing: MissingCells,
  given?: ColumnType,
): Omit<SharedColumn, "name" | "warnings"> {
  const { levels, keys } = sharedLevels(columns, missing);
  const isText = given === "text" || (given !== "category" && seldomRepeat(levels));
  // Padded, so that "row 9" sorts before "row 10".
  const sorted = levels
    .map((level) => ({
      ...level,
      order: isText ? level.key.replace(/\d+/g, (run) => run.padStart(16, "0")) : level.key,
    }))
    .sort((first, second) => (isText ? 0 : second.count - first.count) || compareText(first.order, second.order));
  const places = new Map(sorted.map(({ key }, place) => [key, place]));
  const placesIn = ({ cells }: Column, at: number): number[] =>
    cells.map(remembering((cell) => (missing.inText(cell) ? NaN : places.get(keys[at]!(categoryKey(cell)))!)));
  return {
    type: isText ? "text" : "category",
    values: columns.map((column, at) => Float64Array.from(placesIn(column, at))),
    categories: isText ? [] : sorted.map(({ text }) => text),
  };
}
