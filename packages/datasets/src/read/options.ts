import { InputError } from "@shiftwise/core";
import { checkTypeNames, quote } from "@shiftwise/table/reading";
import type { ColumnTypes } from "@shiftwise/table";

/** Each option settles something that a file may leave open. Most files need none. */
export interface ReadOptions {
  /** What separates cells; `"tab"` and `"\\t"` mean a tab. @default whichever of `,` `;` tab `|` fits the file */
  readonly delimiter?: string;
  /** @default what the numbers show */
  readonly decimal?: "." | ",";
  /** A label that `TextDecoder` knows, such as `windows-1252` or `utf-16le`. @default "utf-8" */
  readonly encoding?: string;
  /** More spellings of a missing cell. If `""` is among them, words such as `NA` stay values in text columns. */
  readonly missing?: readonly string[];
  /** The order of day, month and year in dates such as 01/02/2024. @default the only order that fits */
  readonly dateFormat?: "dmy" | "mdy" | "ymd";
  /** With `false`, the first row is data, and the columns are called `column 1`, `column 2`, … @default true */
  readonly header?: boolean;
  /** A workbook's sheet, by its name or its number from 1. @default the only one that holds a table */
  readonly sheet?: string | number;
  /** Such as `{ zip: "category" }`. A model keeps its columns' types. @default what each column's cells show */
  readonly types?: ColumnTypes;
}

function checkChoice(flag: string, value: string | undefined, choices: readonly string[]): void {
  if (value !== undefined && !choices.includes(value))
    throw new InputError("BAD_OPTION", `${flag} is ${quote(String(value))}. Give ${choices.map(quote).join(" or ")}.`);
}

export function checkReadOptions(options: ReadOptions): ReadOptions {
  checkChoice("--decimal", options.decimal, [".", ","]);
  checkChoice("--date-format", options.dateFormat, ["dmy", "mdy", "ymd"]);
  checkTypeNames(options.types);
  const missing: unknown = options.missing ?? [];
  if (!Array.isArray(missing) || missing.some((word) => typeof word !== "string"))
    throw new InputError("BAD_OPTION", `missing must be a list of texts, such as ["-999"].`);

  const delimiter = options.delimiter?.replace(/^(tab|\\t)$/i, "\t");
  if (delimiter !== undefined && !/^[^"\r\n\ufeff\p{L}\d]{1,4}$/u.test(delimiter))
    throw new InputError(
      "BAD_OPTION",
      `--delimiter is ${quote(delimiter)}. Give the character between cells, such as ";" or "tab".`,
    );
  return { ...options, delimiter };
}
