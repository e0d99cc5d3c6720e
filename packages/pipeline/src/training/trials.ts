import type { Key } from "@shiftwise/core";
import type { Model } from "@shiftwise/nn";
import type { TableData } from "../inputs/rows.js";
import type { Fits, Order } from "../jobs/fits.js";
import type { Need } from "../jobs/schedule.js";
import type { Recipe } from "../jobs/training.js";
import type { Fold } from "./folds.js";
import type { Outcome } from "./outcomes.js";
import type { Run, Settings } from "./recipe.js";

/** A method with all but its settings and its budget. */
export type Trainer = (data: TableData, run: Run) => Promise<Model>;

/** What all trial fits share. */
export interface Trials {
  readonly fits: Fits;
  readonly data: TableData;
  /** How much each source row speaks for the target. */
  readonly relevance?: Float64Array;
  readonly steps: number;
  readonly key: Key;
  readonly hasRules: boolean;
  /** Gives the callback for the next fit's progress. */
  readonly nextFit: () => Run["onProgress"];
}

export interface Attempt {
  (settings: Settings, folds: readonly Fold[], care?: Run["care"]): Promise<Outcome[]>;
  foresee(need: Need, settings: Settings, folds: readonly Fold[], care?: Run["care"]): void;
}

/** Trials of one recipe: each trains without a fold of the source, and predicts it. */
export function attempts({ fits, data, relevance, steps, key, hasRules, nextFit }: Trials, recipe: Recipe): Attempt {
  const orderOf = (settings: Settings, care: Run["care"] = "sketch"): Order => ({
    recipe,
    data,
    run: { settings, steps, key, care: hasRules ? care : "sketch" },
  });
  async function holdOut(order: Order, fold: Fold): Promise<Outcome> {
    const outcome = await fits.tryOut(order, fold, nextFit);
    return relevance ? { ...outcome, weights: Float64Array.from(fold.heldOut, (row) => relevance[row]!) } : outcome;
  }
  const attempt: Attempt = (settings, folds, care) =>
    Promise.all(folds.map((fold) => holdOut(orderOf(settings, care), fold)));
  attempt.foresee = (need, settings, folds, care) =>
    folds.forEach((fold) => fits.foresee(orderOf(settings, care), need, fold));
  return attempt;
}
