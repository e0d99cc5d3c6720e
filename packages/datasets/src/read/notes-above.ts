// Statistics offices put lines such as "Source","Census" above the header, which can be as wide as the table.
import { isNumber, missingCells, spellDate, spellNumber } from "@shiftwise/table/reading";
import { lengthWithoutBlanks, type SourceRow, usualWidth } from "./delimited.js";

const YEAR = /^(?:1[89]|2[01])\d\d$/;
const STARTS_A_NOTE = /^#|:$|\b(?:source|notes?|title|table|dataset|units?|updated|exported|generated)\b/i;
const { inValues: isMissing } = missingCells([]);

const isValue = (cell: string): boolean => spellNumber(cell) !== undefined || spellDate(cell) !== undefined;
const most = <Item>(items: readonly Item[], test: (item: Item) => boolean): boolean =>
  2 * items.filter(test).length > items.length;

/** Whether the row could be the header of these rows. Data frames leave the first column unnamed. */
function couldHead({ cells }: SourceRow, rows: readonly SourceRow[]): boolean {
  const width = lengthWithoutBlanks(cells);
  const fits = (row: SourceRow): boolean => row.cells.length >= width && lengthWithoutBlanks(row.cells) <= width;
  return !cells.slice(1, width).includes("") && most(rows, fits);
}

/** Whether the numbers among the names are several years, in even steps. */
function namesYears(numbers: readonly string[]): boolean {
  const steps = new Set(numbers.slice(1).map((year, at) => Number(year) - Number(numbers[at])));
  return numbers.length > 1 && steps.size === 1;
}

/** Whether `rows[at]` is the header, and all above it notes. */
export function followsNotes(rows: readonly SourceRow[], at: number): boolean {
  const [above, row, below] = [rows.slice(0, at), rows[at]!, rows.slice(at + 1)];
  if (!row.followsBlank && above.some(({ cells }) => lengthWithoutBlanks(cells) >= lengthWithoutBlanks(row.cells)))
    return false;
  const names = row.cells.slice(0, lengthWithoutBlanks(row.cells));
  const numbers = names.filter(isNumber);
  if (names.length < 2 || !numbers.every((number) => YEAR.test(number)) || !couldHead(row, below)) return false;
  if (new Set(names).size < names.length) return false;
  const under = (place: number): string[] => below.map(({ cells }) => cells[place] ?? "");
  if (names.some((name, place) => name !== "" && under(place).includes(name))) return false;

  // The columns in which a word stands over nothing but values.
  const headed = [...names.keys()].filter((place) => {
    const cells = under(place).filter((cell) => !isMissing(cell));
    return !isMissing(names[place]!) && !isValue(names[place]!) && cells.length > 0 && cells.every(isValue);
  });
  const isSetApart = row.followsBlank && !below[0]!.followsBlank;
  const areNotes = at > 1 || STARTS_A_NOTE.test(above[0]!.cells[0]!);
  const { width } = usualWidth(below);
  if (!above.some((note) => note.cells.length <= width && couldHead(note, below)))
    return headed.length > 0 || namesYears(numbers) || (isSetApart && areNotes);
  // A note could be the header itself, so it takes more.
  const isData = ({ cells }: SourceRow): boolean =>
    headed.every((place) => isNumber(cells[place] ?? "") && !YEAR.test(cells[place]!));
  return isSetApart && headed.length > 0 && areNotes && !above.slice(1).some(isData);
}
