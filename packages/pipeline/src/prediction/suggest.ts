import { checkOption, type Warning } from "@shiftwise/core";
import type { Table } from "@shiftwise/datasets";
import { aadaScores, hasAadaCritic } from "@shiftwise/transfer/adapt";
import { acquisitionScores, DEFAULT_ACQUISITION, selectBatch } from "@shiftwise/uncertainty";
import type { TableModelParts } from "../parts.js";
import { encodeForPrediction, predictRows } from "./predict.js";

export interface Suggestions {
  /** Rows of the pool, from 0, in the order in which to label them. */
  readonly rows: readonly number[];
  /** How much each is wanted by itself. A row that resembles an earlier one comes later than its score says. */
  readonly scores: readonly number[];
  readonly warnings: readonly Warning[];
}

/**
 * Classes are scored by how close the two likeliest are, and amounts by the model's own doubt or, where a single network
 * has none, by distance from the training rows. An `aada` model has a score of its own.
 */
export async function suggestRows(parts: TableModelParts, pool: Table, count: number): Promise<Suggestions> {
  checkOption("count", count, "count");
  const encoded = encodeForPrediction(parts, pool);
  const { predicted, signals } = await predictRows(parts, encoded);
  const { posterior, members } = parts.model;
  const isSingle = posterior.pointMasses === true && members.length === 1;
  const scores =
    hasAadaCritic(parts.model) && !(isSingle && predicted.task === "regression")
      ? (await aadaScores(parts.model, encoded.x)).scores
      : predicted.task === "classification"
        ? acquisitionScores([predicted.probabilities], DEFAULT_ACQUISITION)
        : isSingle
          ? Float64Array.from(signals.distance!)
          : predicted.epistemic;
  const rows = selectBatch(scores, { count, features: encoded.x });
  const short = {
    code: "SMALL_POOL",
    message: `${pool.name} has only ${pool.rows} rows, so all of them are suggested.`,
  };
  return {
    rows,
    scores: rows.map((row) => scores[row]!),
    warnings: [...encoded.warnings, ...(count > pool.rows ? [short] : [])],
  };
}
