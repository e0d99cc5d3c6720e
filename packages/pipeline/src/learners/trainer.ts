import type { StoredFit } from "@shiftwise/model/parts";
import type { Fold } from "../data/folds.js";
import type { TableData } from "../data/rows.js";
import type { Outcome } from "../tasks/task.js";
import type { Run } from "./learner.js";
import type { LearnerName } from "./registry.js";

/** One fit, as plain data. */
export interface FitRequest {
  readonly learner: LearnerName;
  /** The method that trains it, if that differs from the learner's own way. */
  readonly method?: string;
  readonly data: TableData;
  readonly run: Run;
  /** The model that the method starts from, and whether the user gave it. */
  readonly start?: { readonly fit: StoredFit; readonly isGiven: boolean };
  /** For a quick fit with the default posterior, and without the table's rules. */
  readonly isUnconstrained?: boolean;
  /** Marks the long fit at the end, by which progress is told. */
  readonly isLast?: boolean;
}

/** Runs the fits for one table. The same request always gives the same result, wherever and however often it runs. */
export interface Trainer {
  train(request: FitRequest): Promise<StoredFit>;
  /** Trains without a fold of the source, and predicts it. */
  tryOut(request: FitRequest, fold: Fold): Promise<Outcome>;
}
