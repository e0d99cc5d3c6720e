import { type Matrix, refuseUnknown, takeRows } from "@shiftwise/core";
import { groupRows, stackRows, upTo } from "@shiftwise/core/statistics";
import { findColumn, groupCells, selectRows, type Table } from "@shiftwise/table";
import { tallyCells } from "./encoding/cell-warnings.js";
import type { WarnedRows } from "./encoding/encode.js";
import type { DomainGroup } from "./prediction/by-domain.js";
import { conditioned, readsDomains } from "./prediction/fitted.js";
import type { ModelParts } from "./prediction/parts.js";
import {
  checkPredictOptions,
  encodeForPrediction,
  PREDICT_OPTIONS,
  type Predictions,
  type PredictOptions,
  predictTable,
} from "./prediction/predict.js";
import { partsOf, type TableModel } from "./table-model.js";

/** A table that can be read more than once, some rows at a time, as `withChunkedTable` of `@shiftwise/datasets` gives. */
export interface ChunkedTable {
  chunks(): AsyncIterable<Table> | Iterable<Table>;
}

/** Some rows and their predictions. The warnings are those of all the rows so far. */
export interface PredictedChunk {
  readonly table: Table;
  readonly predictions: Predictions;
}

/** Features and classes × rows. It splits a chunk further where a model has very many of either. */
const VALUES_AT_ONCE = 2 ** 19;

async function* runsOf({ encoder, labels }: ModelParts, data: ChunkedTable): AsyncGenerator<Table> {
  const size = Math.ceil(VALUES_AT_ONCE / (encoder.features.length + labels.classes.length));
  for await (const chunk of data.chunks()) {
    if (chunk.rows <= size) yield chunk;
    else
      for (let start = 0; start < chunk.rows; start += size)
        yield selectRows(chunk, upTo(chunk.rows).slice(start, start + size));
  }
}

/** A domain's vector depends on all its rows, so those are gathered first, encoded. The result groups any chunk. */
export async function conditionOnDomains(
  parts: ModelParts,
  data: ChunkedTable,
  domain: string,
): Promise<(table: Table) => DomainGroup[]> {
  const known = new Map<number | string, number>();
  function groupsOf(table: Table): { id: number; rows: number[] }[] {
    const { ids } = groupCells(table, findColumn(table, domain, "the domain"), known);
    return groupRows(ids).map((rows) => ({ id: ids[rows[0]!]!, rows }));
  }
  const gathered = new Map<number, Matrix[]>();
  for await (const table of runsOf(parts, data)) {
    const { x } = encodeForPrediction(parts, table);
    for (const { id, rows } of groupsOf(table))
      (gathered.get(id) ?? gathered.set(id, []).get(id)!).push(takeRows(x, rows));
  }
  const models = new Map<number, ModelParts>();
  for (const [id, pieces] of gathered)
    models.set(id, { ...parts, fitted: conditioned(parts.fitted, stackRows(pieces.splice(0))) });
  return (table) => groupsOf(table).map(({ id, rows }) => ({ rows, model: models.get(id) }));
}

/** The model with tallies, so that each chunk's warnings are those of all the rows so far. */
const withTallies = (parts: ModelParts): ModelParts => ({
  ...parts,
  encoder: parts.encoder.forChunks(),
  tally: tallyCells(parts),
});

/** The chunks that `predictInChunks` predicts, for a caller that runs `predictEncoded` on them elsewhere. */
export async function* encodedChunks(
  parts: ModelParts,
  data: ChunkedTable,
): AsyncGenerator<{ readonly table: Table; readonly rows: WarnedRows }> {
  const summing = withTallies(parts);
  for await (const table of runsOf(parts, data)) yield { table, rows: encodeForPrediction(summing, table) };
}

/** Gives what `model.predict` would for the whole table, a few thousand rows at a time. */
export async function* predictInChunks(
  model: TableModel,
  data: ChunkedTable,
  options: PredictOptions = {},
): AsyncGenerator<PredictedChunk> {
  refuseUnknown("predictInChunks", options, PREDICT_OPTIONS);
  const { domain } = options;
  const parts = partsOf(model);
  checkPredictOptions(parts, options);
  const byDomain = domain !== undefined && readsDomains(parts.fitted);
  const groupsOf = byDomain ? await conditionOnDomains(parts, data, domain) : undefined;
  const summing = withTallies(parts);
  let isAllNew = true;
  for await (const table of runsOf(parts, data)) {
    const predictions = predictTable(summing, table, options, groupsOf?.(table));
    const others = predictions.warnings.filter(({ code }) => code !== "NEW_DOMAINS");
    isAllNew &&= others.length < predictions.warnings.length;
    yield { table, predictions: isAllNew ? predictions : { ...predictions, warnings: others } };
  }
}
