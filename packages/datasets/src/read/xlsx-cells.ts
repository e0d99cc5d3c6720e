// Gives a sheet's cells the meaning that its formats and merges show.
import { checkLimit, type StoredTime } from "@shiftwise/table/reading";
import type { Book } from "./xlsx-book.js";
import type { CellFormat } from "./xlsx-formats.js";
import { walkXml } from "./xml.js";

const DAY_MS = 86_400_000;
/** A time of day that lies more days than this from 0 is on a real date. */
const LONGEST_CLOCK = 366;
/** The last day of 9999. */
const LAST_DAY = 2_958_465;
/** No code is padded to more digits. */
const WIDEST_CODE = 30;

/** From 1, for the letters of an address. */
export const columnNumber = (letters: string): number =>
  [...letters].reduce((place, letter) => 26 * place + parseInt(letter, 36) - 9, 0);

/** Counted from 0. */
function placeOf(address: string): { row: number; column: number } {
  const [, letters = "", row] = /^([A-Z]+)(\d+)$/.exec(address) ?? [];
  return { row: Number(row) - 1, column: columnNumber(letters) - 1 };
}

function valueIn(format: CellFormat, stored: number, epoch: number): number | string | Date {
  if (typeof format === "number") {
    const padded = String(stored).padStart(Math.min(format, WIDEST_CODE), "0");
    return /^0\d+$/.test(padded) ? padded : stored;
  }
  if (format === "date" && stored > LAST_DAY) return stored;
  const milliseconds = Math.round(stored * DAY_MS);
  const isSeconds = format === "duration" || (format === "clock" && stored < LONGEST_CLOCK);
  return isSeconds ? milliseconds / 1000 : new Date(milliseconds + epoch * DAY_MS);
}

/** A merged cell holds for each of its rows, but makes no row of one that is otherwise empty. */
function fillMerged(data: unknown[][], ranges: readonly string[], name: string): void {
  const isFilled = data.map((row) => row.some((value) => value !== null));
  let covered = 0;
  for (const range of ranges) {
    const [first, last = first] = range.split(":").map(placeOf);
    const { row: top, column } = first!;
    const value = data[top]?.[column] ?? null;
    const bottom = Math.min(last!.row, data.length - 1);
    if (value === null || !(bottom > top)) continue;
    checkLimit(`${name}, with its merged cells,`, "cells", (covered += bottom - top));
    for (let row = top + 1; row <= bottom; row++) if (isFilled[row]) data[row]![column] = value;
  }
}

/** Mends `data`, the library's reading of the sheet `xml`. Gives how each column that changed kind is stored. */
export function mendCells(
  data: unknown[][],
  xml: string,
  { styles, epoch }: Book,
  name: string,
): Map<number, StoredTime> {
  const stored = new Map<number, StoredTime>();
  const merged: string[] = [];
  if (styles.size === 0 && !xml.includes("mergeCell")) return stored;
  let [row, column, isValue] = [-1, -1, false];
  let format: CellFormat | undefined;
  walkXml(xml, {
    open(tag, attribute) {
      isValue = tag === "v";
      if (tag === "mergeCell") merged.push(attribute("ref") ?? "");
      if (tag === "row") [row, column] = [Number(attribute("r") ?? row + 2) - 1, -1];
      if (tag !== "c" || styles.size === 0) return;
      const address = attribute("r");
      column = address ? placeOf(address).column : column + 1;
      format = styles.get(attribute("s") ?? "0");
      if (format && (attribute("t") ?? "n") !== "n") format = undefined;
    },
    close: () => void (isValue = false),
    text(text) {
      const before = isValue && format ? data[row]?.[column] : undefined;
      if (typeof before !== "number" && !(before instanceof Date)) return;
      const after = (data[row]![column] = valueIn(format!, Number(text), epoch));
      if (before instanceof Date !== after instanceof Date)
        stored.set(column, { as: before instanceof Date ? "clock" : "days", epoch });
    },
  });
  if (merged.length > 0) fillMerged(data, merged, name);
  return stored;
}
