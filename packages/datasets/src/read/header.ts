import { hasNumber, type SourceRow, usualWidth } from "./delimited.js";
import { followsNotes } from "./notes-above.js";

const MOST_LINES_ABOVE = 50;

const filled = ({ cells }: SourceRow): number => cells.filter((cell) => cell !== "").length;

/** Whether `above` can be titles, export details or group names over the header `row`. In doubt they cannot. */
function canFollow(above: readonly SourceRow[], row: SourceRow, next?: SourceRow): boolean {
  const widest = Math.max(...above.map(filled));
  if (widest >= filled(row)) return false;
  // Years can be column names, but a row with numbers is far more often data.
  if (hasNumber(row)) return widest === 1 && row.followsBlank;
  // A title may hold the separator, but is then shorter than the names and the numbers under them.
  const width = row.cells.length;
  if (next?.cells.length === width && hasNumber(next) && above.every(({ cells }) => cells.length < width)) return true;
  return 2 * widest <= filled(row) || (widest <= 2 && row.followsBlank);
}

/** The place of the header among a file's first rows. */
export function findHeader(rows: readonly SourceRow[]): number {
  const { width } = usualWidth(rows);
  let header = 0;
  for (let at = 1; at < Math.min(rows.length, MOST_LINES_ABOVE + 1); at++) {
    // A header that names every column is final. Data frames leave the first, their row names, unnamed.
    const names = rows[header]!.cells;
    if (names.length >= width && names.slice(1).every((name) => name !== "")) break;
    if (filled(rows[at]!) <= width && canFollow(rows.slice(0, at), rows[at]!, rows[at + 1])) header = at;
  }
  for (let at = header + 1; at < Math.min(rows.length - 1, MOST_LINES_ABOVE + 1); at++)
    if (followsNotes(rows, at)) header = at;
  return header;
}
