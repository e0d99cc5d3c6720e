import { InputError, type Warning } from "@shiftwise/core";
import { TextWriter, Uint8ArrayReader, ZipReader } from "@zip.js/zip.js";
import readWorkbook from "read-excel-file/universal";
import { checkLimit } from "../limits.js";
import { quote, quoteList } from "../messages.js";
import { matchName } from "../table/columns.js";
import { unlessDamaged } from "./damaged.js";
import { Grid } from "./grid.js";
import type { Cell, Reader } from "./row-packer.js";
import { toCell } from "./stored-value.js";

interface Sheet {
  readonly sheet: string;
  readonly data: readonly (readonly unknown[])[];
}

const ROWS_BETWEEN_PAUSES = 1024;
/** The opening tag of a row or a cell: its column's letters, its row, and a slash if it is empty. */
const ADDRESS = /<(?:\w+:)?(?:c|row)\s(?:[^<>]*?\s)?r=["']([A-Z]*)(\d+)["'][^<>]*?(\/?)>/g;

const ERROR_CELL = /\st=["']e["'][^<>]*>(?:<f[^<>]*>(?:[^<>]*<\/f>)?)?<v>(#(?!N\/A)[^<>]*)/;
/** A program that writes workbooks does not work formulas out. One that gave empty text has the type "str". */
const UNSAVED_CELL = /<c\s(?![^<>]*\st=["']str["'])[^<>]*><f[^<>]*>(?:[^<>]*<\/f>)?(?:<v\s*\/>|<v><\/v>)?<\/c>/;

/** The library fills in the whole rectangle up to a sheet's farthest cell. */
function checkExtent(xml: string, name: string): void {
  let [rows, columns] = [0, 0];
  for (const [, letters, row, empty] of xml.matchAll(ADDRESS)) {
    checkLimit(name, "rows", Number(row));
    if (empty || !letters) continue;
    rows = Math.max(rows, Number(row));
    columns = Math.max(
      columns,
      [...letters].reduce((place, letter) => 26 * place + parseInt(letter, 36) - 9, 0),
    );
  }
  checkLimit(`${name}, up to its farthest cell,`, "cells", rows * columns);
}

/** The library checks neither sizes nor checksums. zip.js stops at an entry's stated size, so a lie fails here too. */
async function checkArchive(bytes: Uint8Array, name: string): Promise<Warning[]> {
  const entries = await new ZipReader(new Uint8ArrayReader(bytes), {
    checkCrc32: true,
    useWebWorkers: false,
  }).getEntries();
  if (!entries.some(({ filename }) => filename === "xl/workbook.xml"))
    throw new InputError(
      "UNKNOWN_FORMAT",
      `${name} is a zip file but not an xlsx workbook. Unzip it, or save the table as xlsx or CSV.`,
    );
  const size = entries.reduce((sum, { uncompressedSize }) => sum + uncompressedSize, 0);
  checkLimit(`${name}, unpacked,`, "bytes", size);
  let error: string | undefined;
  let hasUnsaved = false;
  for (const entry of entries) {
    const xml = entry.directory ? "" : await entry.getData(new TextWriter());
    checkExtent(xml, name);
    error ??= ERROR_CELL.exec(xml)?.[1];
    hasUnsaved ||= UNSAVED_CELL.test(xml);
  }
  const warnings: Warning[] = [];
  if (error !== undefined)
    warnings.push({
      code: "FAILED_FORMULA",
      message: `${name} has a formula that failed (${quote(error)}). Such a cell is read as missing.`,
    });
  if (hasUnsaved)
    warnings.push({
      code: "UNSAVED_FORMULA",
      message: `${name} has a formula with no saved value, which is read as missing. Open and save it in a spreadsheet.`,
    });
  return warnings;
}

const filled = (row: Sheet["data"][number]): number => row.filter((value) => value !== null).length;

function namedSheet(sheets: readonly Sheet[], wanted: string, name: string): Sheet {
  const names = sheets.map(({ sheet }) => sheet);
  const matched = matchName(names, wanted);
  const sheet = sheets[matched === undefined ? Number(wanted) - 1 : names.indexOf(matched)];
  if (sheet) return sheet;
  throw new InputError(
    "MISSING_SHEET",
    `${name} has no sheet ${quote(wanted)}. Give --sheet one of ${quoteList(names, 30)}, or its number from 1.`,
  );
}

/** Empty sheets, and a cover or notes in one column, are no rivals to a table. */
function onlyTable(sheets: readonly Sheet[], name: string): Sheet | undefined {
  const used = sheets.filter(({ data }) => data.some(filled));
  const tables = used.filter(({ data }) => data.filter((row) => filled(row) > 1).length > 1);
  const rivals = tables.length > 0 ? tables : used;
  if (rivals.length <= 1) return rivals[0];
  const names = rivals.map(({ sheet }) => sheet);
  throw new InputError(
    "AMBIGUOUS_SHEET",
    `${name} has a table on each of the sheets ${quoteList(names, 30)}. Choose one with --sheet.`,
  );
}

/** A time is stored as a fraction of a day, and the library rounds down: 12:30 may come as 12:29:59.999. */
function sheetCell(value: unknown): Cell {
  const isShort = value instanceof Date && value.getUTCMilliseconds() === 999;
  return toCell(isShort ? new Date(value.getTime() + 1) : value);
}

export async function openWorkbook(bytes: Uint8Array, name: string, wanted?: string | number): Promise<Reader> {
  const warnings: Warning[] = [];
  const sheets = await unlessDamaged(name, "an xlsx workbook", async () => {
    warnings.push(...(await checkArchive(bytes, name)));
    // A sheet that is one chart has no data.
    return (await readWorkbook(bytes)).map(({ sheet, data = [] }): Sheet => ({ sheet, data }));
  });
  const chosen = wanted === undefined ? onlyTable(sheets, name) : namedSheet(sheets, String(wanted), name);
  const { sheet = "", data = [] } = chosen ?? {};
  const hasOthers = wanted === undefined && sheets.some((other) => other !== chosen && other.data.some(filled));
  const message = `${name}: the sheet ${quote(sheet)} is read, and the others left out. --sheet chooses another.`;
  if (hasOthers) warnings.push({ code: "OTHER_SHEETS", message });

  return function* (rows) {
    const grid = new Grid(rows, "row");
    for (const [at, values] of data.entries()) {
      grid.addStored(values.map(sheetCell), at + 1);
      if (at % ROWS_BETWEEN_PAUSES === 0) yield;
    }
    const heading = grid.finish();
    rows.close({
      ...heading,
      warnings: [...warnings, ...heading.warnings],
    });
  };
}
