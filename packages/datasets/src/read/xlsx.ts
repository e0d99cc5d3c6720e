import { InputError, type Warning } from "@shiftwise/core";
import readWorkbook from "read-excel-file/universal";
import { quote, quoteList, toCell } from "@shiftwise/table/reading";
import { matchName } from "@shiftwise/table";
import { unlessDamaged } from "./damaged.js";
import { Grid } from "./grid.js";
import type { Cell, Reader } from "./row-packer.js";
import { openArchive } from "./xlsx-archive.js";
import { readBook, type SheetEntry } from "./xlsx-book.js";
import { mendCells } from "./xlsx-cells.js";

interface Sheet extends SheetEntry {
  readonly sheet: string;
  readonly data: unknown[][];
}

const ROWS_BETWEEN_PAUSES = 1024;

const filled = (row: Sheet["data"][number]): number => row.filter((value) => value !== null).length;

const namesOf = (sheets: readonly Sheet[]): string =>
  quoteList(
    sheets.map(({ sheet }) => sheet),
    30,
  );
const isShown = ({ state }: Sheet): boolean => state === "visible";

/** A very hidden sheet is a program's own. It has no number, and is read only by its name. */
function namedSheet(sheets: readonly Sheet[], wanted: string, name: string): Sheet {
  const names = sheets.map(({ sheet }) => sheet);
  const matched = matchName(names, wanted);
  const numbered = sheets.filter(({ state }) => state !== "veryHidden");
  const sheet = matched === undefined ? numbered[Number(wanted) - 1] : sheets[names.indexOf(matched)];
  if (sheet) return sheet;
  throw new InputError(
    "MISSING_SHEET",
    `${name} has no sheet ${quote(wanted)}. Give --sheet one of ${namesOf(numbered)}, or its number from 1.`,
  );
}

/** Hidden and empty sheets, and a cover or notes in one column, are no rivals to a table. */
function onlyTable(sheets: readonly Sheet[], name: string): Sheet | undefined {
  const all = sheets.filter(({ data }) => data.some(filled));
  const used = all.filter(isShown);
  if (used.length === 0 && all.length > 0)
    throw new InputError(
      "MISSING_SHEET",
      `${name} has cells only on hidden sheets (${namesOf(all)}). To read one, name it with --sheet.`,
    );
  const tables = used.filter(({ data }) => data.filter((row) => filled(row) > 1).length > 1);
  const rivals = tables.length > 0 ? tables : used;
  if (rivals.length <= 1) return rivals[0];
  throw new InputError(
    "AMBIGUOUS_SHEET",
    `${name} has a table on each of the sheets ${namesOf(rivals)}. Choose one with --sheet.`,
  );
}

/** A time is stored as a fraction of a day, and the library rounds down: 12:30 may come as 12:29:59.999. */
function sheetCell(value: unknown): Cell {
  const isShort = value instanceof Date && value.getUTCMilliseconds() === 999;
  return toCell(isShort ? new Date(value.getTime() + 1) : value);
}

function remarksOn(chosen: Sheet, sheets: readonly Sheet[], name: string, wanted?: string | number): Warning[] {
  const about = `${name}: the sheet ${quote(chosen.sheet)} is read`;
  if (!isShown(chosen) && !matchName([chosen.sheet], String(wanted)))
    return [
      { code: "HIDDEN_SHEET", message: `${about}, which is hidden. Give --sheet a name to be sure of the sheet.` },
    ];
  const others = sheets.filter((other) => other !== chosen && other.state !== "veryHidden" && other.data.some(filled));
  if (wanted !== undefined || others.length === 0) return [];
  const message = `${about}, and the others (${namesOf(others)}) left out. --sheet chooses another.`;
  return [{ code: "OTHER_SHEETS", message }];
}

export async function openWorkbook(bytes: Uint8Array, name: string, wanted?: string | number): Promise<Reader> {
  const { data, stored, warnings } = await unlessDamaged(name, "an xlsx workbook", async () => {
    const { part, warnings } = await openArchive(bytes, name);
    const book = await readBook(part);
    // A sheet that is one chart has no data.
    const sheets = (await readWorkbook(bytes)).map(({ sheet, data = [] }, at): Sheet => ({
      sheet,
      data,
      ...book.sheets[at]!,
    }));
    const chosen = wanted === undefined ? onlyTable(sheets, name) : namedSheet(sheets, String(wanted), name);
    if (chosen) warnings.push(...remarksOn(chosen, sheets, name, wanted));
    const { data = [], path } = chosen ?? {};
    return { data, stored: mendCells(data, await part(path), book, name), warnings };
  });

  return function* (rows) {
    const grid = new Grid(rows, "row");
    for (const [at, values] of data.entries()) {
      grid.addStored(values.map(sheetCell), at + 1);
      if (at % ROWS_BETWEEN_PAUSES === 0) yield;
    }
    const heading = grid.finish();
    rows.close({
      ...heading,
      columns: heading.columns.map((column) => ({ ...column, stored: stored.get(column.index) })),
      warnings: [...warnings, ...heading.warnings],
    });
  };
}
