import { InputError } from "@shiftwise/core";
import { checkLimit, counted, fold, isNested, quote, quoteList, toCell } from "@shiftwise/table/reading";
import { Grid } from "./grid.js";
import { JsonValues } from "./json-values.js";
import type { Cell, RowPacker } from "./row-packer.js";
import { nestedColumns } from "./nested-columns.js";

/** The records in a file of one object: a list under some key, or whole columns. Else the object is itself the record. */
function recordsIn(whole: object, name: string): Iterable<object> {
  const { columns, data } = whole as Record<string, unknown>;
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) return [columns, ...data];

  const entries: [string, unknown][] = Object.entries(whole);
  const lists = entries.filter(([, value]) => Array.isArray(value) && isNested(value[0]) && value.every(isNested));
  if (lists.length === 1) return lists[0]![1] as object[];
  if (lists.length > 1)
    throw new InputError(
      "BAD_RECORD",
      `${name} has several lists of records (${quoteList(lists.map(([key]) => key))}). Save one in a file of its own.`,
    );
  if (entries.length === 0 || !entries.every(([, value]) => isNested(value))) return [whole];

  const wholeColumns = entries as [string, Record<string, unknown>][];
  const rowNames = Object.keys(wholeColumns[0]![1]);
  for (const [key, cells] of wholeColumns)
    if (Object.keys(cells).length !== rowNames.length || !rowNames.every((row) => Object.hasOwn(cells, row)))
      throw new InputError(
        "RAGGED_ROW",
        `${name}: column ${quote(key)} does not have the ${counted(rowNames.length, "row")} of the first column. ` +
          "Give each column a value in every row, null if it is missing.",
      );
  return rowNames.map((row) => Object.fromEntries(wholeColumns.map(([key, cells]) => [key, cells[row]])));
}

/** Reads JSON or JSON Lines that comes in pieces. Records are objects, or lists of cells under a header. */
export class JsonParser {
  private readonly values: JsonValues;
  private readonly names: string[] = [];
  private readonly places = new Map<string, number>();
  private readonly foldedPlaces = new Map<string, number>();
  private readonly nested = new Set<string>();
  private grid?: Grid;
  /** The first object outside a list, until it is known whether others follow. */
  private lone?: { readonly value: object; readonly line: number };
  private count = 0;

  constructor(private readonly rows: RowPacker) {
    this.values = new JsonValues(rows.name, (value, line) => {
      if (this.lone) this.add(this.lone.value, this.lone.line);
      this.lone = this.count === 0 && !this.values.isList ? { value, line } : undefined;
      if (!this.lone) this.add(value, line);
    });
  }

  push(text: string): void {
    this.values.push(text);
  }

  end(): void {
    const { name } = this.rows;
    this.values.end();
    if (this.lone) for (const record of recordsIn(this.lone.value, name)) this.add(record);
    if (!this.grid && this.names.length === 0)
      throw new InputError("EMPTY_TABLE", `${name} is empty. Give at least one record with a column in it.`);
    const columns = this.names.map((column, index) => ({ name: column, index }));
    const lineUnit = this.lone || this.values.isList ? "record" : "line";
    this.rows.close(this.grid?.finish() ?? { columns, warnings: nestedColumns(name, [...this.nested]), lineUnit });
  }

  /** A list is often all on one line, so its records are counted instead. */
  private add(record: object, line?: number): void {
    this.count++;
    const [unit, place] = line && !this.values.isList ? ["line", line] : ["record", this.count];
    const refuse = (code: string, problem: string): InputError =>
      new InputError(code, `${this.rows.name}, ${unit} ${place}: ${problem}`);
    if (Array.isArray(record) && this.count === 1) this.grid = new Grid(this.rows, "record");
    if (Array.isArray(record) !== !!this.grid)
      throw refuse(
        "BAD_RECORD",
        "lists and objects are mixed. Give an object of column names and values for each row.",
      );
    if (this.grid) return this.grid.addStored((record as unknown[]).map(toCell), place);

    const cells: Cell[] = [];
    for (const [key, value] of Object.entries(record)) {
      const index = this.places.get(key) ?? this.placeFor(key, record);
      if (cells[index] !== undefined)
        throw refuse("DUPLICATE_COLUMN", `${quote(this.names[index]!)} is given twice, in two spellings. Rename one.`);
      cells[index] = toCell(value);
      if (isNested(value)) this.nested.add(this.names[index]!);
    }
    this.rows.add(cells, place);
  }

  /** Another case or stray spaces in a later record's key name the same column. */
  private placeFor(key: string, record: object): number {
    const { names } = this;
    let index = this.foldedPlaces.get(fold(key));
    if (index === undefined || (Object.hasOwn(record, names[index]!) && names[index] !== key.trim())) {
      index = names.push(key.trim() || `column ${names.length + 1}`) - 1;
      checkLimit(this.rows.name, "columns", names.length);
      this.foldedPlaces.set(fold(key), index);
    }
    this.places.set(key, index);
    return index;
  }
}
