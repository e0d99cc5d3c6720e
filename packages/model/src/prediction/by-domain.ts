import type { Matrix } from "@shiftwise/core";
import { groupRows } from "@shiftwise/core/statistics";
import { findColumn, groupCells, type Table } from "@shiftwise/table";
import { type EncodedRows, pickEncoded } from "../encoding/encode.js";
import type { Quantile } from "../rules/limits.js";
import { conditioned, type Fitted, readsDomains } from "./fitted.js";
import type { CalibratedFit } from "./parts.js";

export interface DomainGroup {
  readonly rows: readonly number[];
  /** Conditioned already, where the domain has more rows than these. */
  readonly fitted?: Fitted;
}

/** The groups of rows that a latent-domain model must be conditioned on, if it is one and a column is named. */
export function domainGroups({ fitted }: CalibratedFit, table: Table, domain?: string): DomainGroup[] | undefined {
  if (domain === undefined) return undefined;
  const column = findColumn(table, domain, "the domain");
  if (!readsDomains(fitted) || table.rows === 0) return undefined;
  return groupRows(groupCells(table, column).ids).map((rows) => ({ rows }));
}

/** Runs `predict` on each group under its own domain's vector, and puts the rows back in order. */
export function predictByGroup<Result extends object>(
  model: CalibratedFit,
  all: EncodedRows,
  groups: readonly DomainGroup[],
  predict: (model: CalibratedFit, rows: EncodedRows) => Result,
): Result {
  const merged: Record<string, unknown> = {};
  for (const { rows, fitted } of groups) {
    const own = pickEncoded(all, rows);
    const result = predict({ ...model, fitted: fitted ?? conditioned(model.fitted, own.x) }, own);
    for (const [field, values] of Object.entries(result))
      merged[field] = scatter(field, values, merged[field], rows, all.x.rows);
  }
  return merged as Result;
}

/** Fields that describe the whole are the same for every group. */
function scatter(field: string, values: unknown, earlier: unknown, rows: readonly number[], total: number): unknown {
  if (field === "task" || field === "classes") return values;
  if (field === "quantiles")
    return (values as Quantile[]).map(({ level, values: own }, at) => ({
      level,
      values: scatter("values", own, (earlier as Quantile[] | undefined)?.[at]!.values, rows, total),
    }));
  if (field === "probabilities") {
    const { cols, data } = values as Matrix;
    const whole = (earlier ?? { rows: total, cols, data: new Float64Array(total * cols) }) as Matrix;
    rows.forEach((row, at) => whole.data.set(data.subarray(at * cols, (at + 1) * cols), row * cols));
    return whole;
  }
  const whole = (earlier ?? (values instanceof Float64Array ? new Float64Array(total) : new Array(total))) as unknown[];
  rows.forEach((row, at) => (whole[row] = (values as unknown[])[at]));
  return whole;
}
