import { InputError, type Warning } from "@shiftwise/core";
import { TextWriter, Uint8ArrayReader, ZipReader } from "@zip.js/zip.js";
import { checkLimit, quote } from "@shiftwise/table/reading";
import type { PartReader } from "./xlsx-book.js";
import { columnNumber } from "./xlsx-cells.js";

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
    columns = Math.max(columns, columnNumber(letters));
  }
  checkLimit(`${name}, up to its farthest cell,`, "cells", rows * columns);
}

/** The library checks neither sizes nor checksums. zip.js stops at an entry's stated size, so a lie fails here too. */
export async function openArchive(bytes: Uint8Array, name: string): Promise<{ part: PartReader; warnings: Warning[] }> {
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
  const part: PartReader = async (path) => {
    const entry = entries.find(({ filename }) => filename === path);
    return entry && !entry.directory ? entry.getData(new TextWriter()) : "";
  };
  return { part, warnings };
}
