import { checkOption } from "@shiftwise/core";
import { type ChunkedTable, findColumn, groupCells, selectRows, type Table } from "@shiftwise/datasets";
import { createModel, type Model } from "@shiftwise/nn";
import { condition } from "@shiftwise/transfer/latent-domain";
import { tallyCells } from "../inputs/cell-tally.js";
import { joinRows, pickRows } from "../inputs/rows.js";
import { groupRows } from "../inputs/domains.js";
import { readsDomains } from "../methods/networks.js";
import { refuseUnknown } from "../options.js";
import type { TableModelParts } from "../parts.js";
import type { RuledRows } from "../rules/columns.js";
import { upTo } from "../statistics.js";
import { partsOf, type TableModel } from "../table-model.js";
import type { DomainGroup } from "./by-domain.js";
import {
  encodeForPrediction,
  PREDICT_OPTIONS,
  type Predictions,
  type PredictOptions,
  predictTable,
} from "./predict.js";

/** Some rows and their predictions. The warnings are those of all the rows so far. */
export interface PredictedChunk {
  readonly table: Table;
  readonly predictions: Predictions;
}

/** Features and classes × rows. It splits a chunk further where a model has very many of either. */
const VALUES_AT_ONCE = 2 ** 19;
/** A model keeps the weights that it has drawn. Past this many domains, they are drawn again for each chunk. */
const MOST_KEPT_DRAWN = 64;

async function* runsOf({ encoder, labels }: TableModelParts, data: ChunkedTable): AsyncGenerator<Table> {
  const size = Math.ceil(VALUES_AT_ONCE / (encoder.features.length + labels.classes.length));
  for await (const chunk of data.chunks()) {
    if (chunk.rows <= size) yield chunk;
    else
      for (let start = 0; start < chunk.rows; start += size)
        yield selectRows(chunk, upTo(chunk.rows).slice(start, start + size));
  }
}

/** A domain's vector depends on all its rows, so those are gathered first, encoded. The result groups any chunk. */
async function conditionOnDomains(
  parts: TableModelParts,
  data: ChunkedTable,
  domain: string,
): Promise<(table: Table) => DomainGroup[]> {
  const known = new Map<number | string, number>();
  function groupsOf(table: Table): { id: number; rows: number[] }[] {
    const { ids } = groupCells(table, findColumn(table, domain, "the domain"), known);
    return groupRows(ids).map((rows) => ({ id: ids[rows[0]!]!, rows }));
  }
  const gathered = new Map<number, RuledRows[]>();
  for await (const table of runsOf(parts, data)) {
    const { x } = encodeForPrediction(parts, table);
    for (const { id, rows } of groupsOf(table))
      (gathered.get(id) ?? gathered.set(id, []).get(id)!).push(pickRows({ x, columns: {} }, rows));
  }
  const models = new Map<number, Model>();
  for (const [id, pieces] of gathered)
    models.set(id, await condition(parts.model, joinRows(pieces.shift()!, ...pieces.splice(0)).x));
  return (table) =>
    groupsOf(table).map(({ id, rows }) => ({
      rows,
      model: id < MOST_KEPT_DRAWN ? models.get(id) : createModel(models.get(id)!),
    }));
}

/** Gives what `model.predict` would for the whole table, a few thousand rows at a time. */
export async function* predictInChunks(
  model: TableModel,
  data: ChunkedTable,
  options: PredictOptions = {},
): AsyncGenerator<PredictedChunk> {
  refuseUnknown("predictInChunks", options, PREDICT_OPTIONS);
  const { coverage = 0.9, domain } = options;
  checkOption("coverage", coverage, "fraction");
  const parts = partsOf(model);
  const byDomain = domain !== undefined && readsDomains(parts.model);
  const groupsOf = byDomain ? await conditionOnDomains(parts, data, domain) : undefined;
  const summing = { ...parts, encoder: parts.encoder.forChunks(), tally: tallyCells(parts) };
  for await (const table of runsOf(parts, data))
    yield { table, predictions: await predictTable(summing, table, { coverage, domain }, groupsOf?.(table)) };
}
