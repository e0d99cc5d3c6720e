import type { ReadOptions } from "@shiftwise/datasets";
import type { FitTableOptions } from "@shiftwise/pipeline";

export type CommonFlags = Omit<ReadOptions, "types"> &
  Pick<FitTableOptions, "backend"> & { readonly type?: ReadOptions["types"] };

export function readOptions({
  delimiter,
  decimal,
  encoding,
  missing,
  dateFormat,
  header,
  sheet,
  type,
}: CommonFlags): ReadOptions {
  return { delimiter, decimal, encoding, missing, dateFormat, header, sheet, types: type };
}
