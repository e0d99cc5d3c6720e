import type { Tensor, Tensors } from "@shiftwise/backend";
import { mapValues, within } from "../records.js";

/** Columns as the table had them, whether or not the network sees them: `[n]` values, and 1 where one is missing. */
export type RawColumns = Readonly<Record<string, { readonly values: Tensor; readonly missing: Tensor }>>;

/** Groups of rows: one for each of these values of a raw column. */
export interface Strata {
  readonly column: string;
  readonly values: readonly number[];
}

export type StreamName = "source" | "target" | "labelledTarget";

/** One step's rows from one data set. */
export interface Stream {
  /** `[n, inputs]`. */
  readonly x: Tensor;
  /** As the likelihood encodes them. The `target` stream never has any. */
  readonly y?: Tensor;
  /** `[n]`, averaging 1 over the data set. Absent if all rows count alike. */
  readonly weights?: Tensor;
  /** `[n]`, whole numbers from 0. */
  readonly domains?: Tensor;
  readonly columns: RawColumns;
  /** For a network with `byDomain`: the rows are K domains × M rows, domain after domain. */
  readonly sets?: {
    /** `[K, M]`: 0 where a row only repeats another, to fill the batch. Its weight is 0 too. */
    readonly mask: Tensor;
    /**
     * `[K]`: weights under which the batch's per-domain losses sum to an unbiased estimate of their total over all
     * domains, divided by N.
     */
    readonly shares: Tensor;
  };
}

export type Batch = { readonly source: Stream } & { readonly [Name in StreamName]?: Stream };

/** The fields of `PreparedRows`, as tensors, in the form that terms see. */
export function toStream(fields: Tensors): Stream {
  return {
    x: fields.x!,
    y: fields.y,
    weights: fields.weights?.flatten(),
    domains: fields.domains?.flatten(),
    columns: mapValues(within("values", fields), (values, name) => ({
      values: values.flatten(),
      missing: fields[`missing/${name}`]!.flatten(),
    })),
  };
}
