import { checkOption, type Warning } from "@shiftwise/core";
import type { Table } from "@shiftwise/table";
import { selectBatch } from "@shiftwise/uncertainty";
import { distanceOf } from "../doubt/familiarity.js";
import type { ModelParts } from "./parts.js";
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
export function suggestRows(parts: ModelParts, pool: Table, count: number): Suggestions {
  checkOption("count", count, "count");
  const { family, predictor } = parts.fitted;
  const encoded = encodeForPrediction(parts, pool);
  const byDoubt = family.labelValues(predictRows(parts, encoded), predictor.isSingle);
  const scores = byDoubt
    ? (predictor.labelValues?.(encoded.x) ?? byDoubt)
    : distanceOf(parts.familiarity, "distance", encoded);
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
