import type { Matrix } from "@shiftwise/core";
import { groupRows } from "@shiftwise/core/statistics";
import { findColumn, groupCells, type Table } from "@shiftwise/table";
import { type EncodedRows, pickEncoded } from "../encoding/encode.js";
import { corrected } from "../predictors/correction.js";
import type { Quantile } from "../rules/limits.js";
import { assemble, conditioned, readsDomains } from "./fitted.js";
import type { CalibratedFit, ModelParts } from "./parts.js";

export interface DomainGroup {
  readonly rows: readonly number[];
  /** The model for these rows. Without it, the model is conditioned on them. */
  readonly model?: CalibratedFit;
}

/** The model for the seen domain at this place. */
export function inSeenDomain(parts: ModelParts, place: number): ModelParts {
  const { stored, family, predictor } = parts.fitted;
  const { names, drift, noiseScales, contents } = parts.domains!;
  const { data } = contents.tensors.weights!;
  const size = data.length / names.length;
  const weights = { shape: [size], data: data.subarray(place * size, (place + 1) * size) };
  const own = corrected(predictor, { ...contents, tensors: { ...contents.tensors, weights } });
  return {
    ...parts,
    fitted: assemble(stored, family, own),
    calibration: { ...parts.calibration, drift, noiseScale: parts.calibration.noiseScale * (noiseScales[place] ?? 1) },
  };
}

/** For each row, the place of its domain among `names`, or −1. */
export function placesAmong(names: readonly string[], table: Table, column: string): Float64Array {
  const known = new Map<number | string, number>();
  const { ids } = groupCells(table, column, known);
  // A file that has only "01" reads it as a number.
  const places = [...known.keys()].map((key) =>
    names.includes(`${key}`) ? names.indexOf(`${key}`) : names.findIndex((name) => Number(name) === key),
  );
  return ids.map((id) => places[id] ?? -1);
}

/** The groups of rows that the model predicts apart, if a column is named. */
export function domainGroups(parts: ModelParts, table: Table, domain?: string): DomainGroup[] | undefined {
  if (domain === undefined) return undefined;
  const column = findColumn(table, domain, "the domain");
  if (table.rows === 0) return undefined;
  if (readsDomains(parts.fitted)) return groupRows(groupCells(table, column).ids).map((rows) => ({ rows }));
  const places = parts.domains && placesAmong(parts.domains.names, table, column);
  return (
    places &&
    groupRows(places).map((rows) => ({
      rows,
      model: places[rows[0]!]! < 0 ? parts : inSeenDomain(parts, places[rows[0]!]!),
    }))
  );
}

/** Runs `predict` on each group under its own domain's vector, and puts the rows back in order. */
export function predictByGroup<Result extends object>(
  model: CalibratedFit,
  all: EncodedRows,
  groups: readonly DomainGroup[],
  predict: (model: CalibratedFit, rows: EncodedRows) => Result,
): Result {
  const merged: Record<string, unknown> = {};
  for (const { rows, model: given } of groups) {
    const own = pickEncoded(all, rows);
    const result = predict(given ?? { ...model, fitted: conditioned(model.fitted, own.x) }, own);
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
