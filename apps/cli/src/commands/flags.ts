import type { ReadOptions } from "@shiftwise/datasets";
import type { FitTableOptions } from "@shiftwise/pipeline";

export type CommonFlags = ReadOptions & Pick<FitTableOptions, "backend">;

export function readOptions({
  delimiter,
  decimal,
  encoding,
  missing,
  dateFormat,
  header,
  sheet,
}: CommonFlags): ReadOptions {
  return { delimiter, decimal, encoding, missing, dateFormat, header, sheet };
}
