import { deriveKey, type Key, permutation } from "@shiftwise/core";
import type { Model } from "@shiftwise/nn";
import { joinRows, pickRows, type TableData } from "../inputs/rows.js";
import type { Fold } from "./folds.js";
import { type Outcome, outcomeOf } from "./outcomes.js";
import type { Run } from "./recipe.js";

/** A method with all but its settings and its budget. */
export type Trainer = (data: TableData, run: Run) => Promise<Model>;

/** What all trial fits share. */
export interface Trials {
  readonly data: TableData;
  /** How much each source row speaks for the target. */
  readonly relevance?: Float64Array;
  readonly steps: number;
  readonly key: Key;
  /** Gives the callback for the next fit's progress. */
  readonly nextFit: () => Run["onProgress"];
}

export interface Trial extends Pick<Run, "settings" | "care"> {
  readonly train: Trainer;
  /** Predicts the held-out rows, for a model that must first see them unlabelled. */
  readonly predictor?: (model: Model, rows: TableData["source"]) => Pick<Model, "predict">;
}

/** A trial trains on no more rows than this, which keeps a copy of a huge table out of memory. */
const MOST_ROWS = 100_000;

/** Trains without each fold of the source, and predicts it. Every trial gets the same keys, so that luck cancels. */
export async function holdOut(
  trials: Trials,
  { train, predictor, ...run }: Trial,
  folds: readonly Fold[],
): Promise<Outcome[]> {
  const { data, relevance, steps, key } = trials;
  const someTarget =
    data.target && data.target.x.rows > MOST_ROWS
      ? pickRows(data.target, permutation(deriveKey(key, "target"), data.target.x.rows).subarray(0, MOST_ROWS))
      : data.target;
  const outcomes: Outcome[] = [];
  for (const [at, { kept, heldOut }] of folds.entries()) {
    const rows = pickRows(data.source, heldOut);
    // Rules bind on the target, so they must bind on its stand-in too.
    const target = someTarget && joinRows(someTarget, rows);
    // A fold lists its rows in random order.
    const fold = { source: pickRows(data.source, kept.subarray(0, MOST_ROWS)), target, features: data.features };
    const model = await train(fold, { steps, ...run, key: deriveKey(key, at), onProgress: trials.nextFit() });
    const weights = relevance && Float64Array.from(heldOut, (row) => relevance[row]!);
    outcomes.push(outcomeOf(await (predictor?.(model, rows) ?? model).predict(rows.x), rows, weights));
  }
  return outcomes;
}
