import { InputError, type Warning } from "@shiftwise/core";
import { likelyDecimals } from "../cells/decimal-mark.js";
import { counted, quote } from "../messages.js";
import type { Table } from "../table/table.js";
import { forEachRow, guessDelimiter, sampleRows, type SourceRow } from "./delimited.js";
import { findHeader } from "./header.js";
import { checkReadOptions, type ReadOptions } from "./options.js";
import { TableBuilder } from "./table-builder.js";
import { toText } from "./text.js";
import { refuseTotalsRow } from "./totals.js";

/** The first line with which a file tells Excel its separator. */
const SEPARATOR_LINE = /^"?sep=([^"\n])"?(?=\n)/i;

function badQuote(name: string, { line, quoteFault }: SourceRow): InputError {
  const fault = quoteFault === "unclosed" ? "is never closed" : "is not closed at the end of its cell";
  return new InputError(
    "BAD_QUOTE",
    `${name}, line ${line}: a quote that opens a cell ${fault}. ` +
      'Close or remove it, and write a quote inside a quoted cell twice ("").',
  );
}

function skippedLines(name: string, above: readonly SourceRow[], header: SourceRow): Warning[] {
  const title = above[0]?.cells.find((cell) => cell !== "");
  if (title === undefined) return [];
  const message =
    `${name}: line ${header.line} is read as the header, ` +
    `and the ${counted(above.length, "line")} of text above it (${quote(title)}) left out.`;
  return [{ code: "LINES_ABOVE_HEADER", message }];
}

/** Reads delimited text with a header, gzipped or not. `name` is what messages call it. */
export function parseCsv(input: Uint8Array | string, options: ReadOptions & { name?: string } = {}): Table {
  const { name = "The table" } = options;
  const { delimiter: given, encoding, decimal, dateFormat, missing = [] } = checkReadOptions(options);
  const whole = toText(input, name, encoding);
  const declared = SEPARATOR_LINE.exec(whole);
  const text = whole.slice(declared?.[0].length);
  const delimiter = given ?? declared?.[1] ?? guessDelimiter(text);

  const headerPlace = findHeader(sampleRows(text, delimiter));
  const top: SourceRow[] = [];
  let builder: TableBuilder | undefined;
  forEachRow(text, delimiter, (row) => {
    if (row.quoteFault) throw badQuote(name, row);
    if (builder) builder.add(row);
    else if (top.push(row) > headerPlace) builder = new TableBuilder(name, row);
    return true;
  });
  if (!builder) throw new InputError("EMPTY_TABLE", `${name} is empty. Give a header line and at least one row.`);

  const built = builder.finish();
  const table: Table = {
    ...built,
    warnings: [...skippedLines(name, top.slice(0, -1), top.at(-1)!), ...built.warnings],
    notation: { decimal, dateFormat, missing: [...missing], likelyDecimal: likelyDecimals(built.cells, delimiter) },
  };
  refuseTotalsRow(table);
  return table;
}
