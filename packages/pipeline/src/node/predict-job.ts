import type { Warning } from "@shiftwise/core";
import type { Table } from "@shiftwise/datasets";
import type { PredictOptions } from "@shiftwise/model";
import { type ModelParts, predictEncoded, type WarnedRows } from "@shiftwise/model/parts";
import { FORMATS } from "../output/csv.js";

/** What is to be written for each row. */
export interface Writing {
  readonly options: PredictOptions;
  readonly keep: readonly string[];
  readonly format: keyof typeof FORMATS;
}

/** What a thread is given once, at its start. */
export interface PredictSetup extends Writing {
  readonly modelBytes: Uint8Array;
}

export interface PredictJob {
  readonly rows: WarnedRows;
  /** Only if some of its columns are kept. */
  readonly table?: Table;
  readonly header: boolean;
}

/** Some rows' output. The warnings are those of all the rows so far. */
export interface Written {
  readonly text: string;
  readonly warnings: readonly Warning[];
}

export function runPredictJob(
  parts: ModelParts,
  { options, keep, format }: Writing,
  { rows, table, header }: PredictJob,
): Written {
  const predictions = predictEncoded(parts, rows, options);
  return { text: FORMATS[format](predictions, table && { table, keep }, { header }), warnings: predictions.warnings };
}
