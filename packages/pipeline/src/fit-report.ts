import type { Matrix, Warning } from "@shiftwise/core";
import type { Task } from "@shiftwise/datasets";
import type { Expected } from "./calibration/calibration.js";
import type { Diagnosis } from "./diagnosis/diagnose.js";
import type { Candidate } from "./methods/plan.js";
import type { MethodName } from "./methods/registry.js";
import type { PosteriorName } from "./posteriors.js";
import type { RuleReport } from "./rules/report.js";
import type { Baseline } from "./training/baseline.js";
import type { Blend } from "./training/blend.js";
import type { Settings } from "./training/recipe.js";

/** One source domain, or the target, as a latent-domain model sees it. */
export interface DomainReport {
  readonly name: string;
  readonly rows: number;
  readonly isTarget: boolean;
  /** Of its vector z. */
  readonly mean: readonly number[];
  readonly variance: readonly number[];
}

export interface FitReport {
  /** The method that was used: under `auto`, the one that it chose. */
  readonly method: MethodName;
  /** Why `auto` chose as it did, in plain words. */
  readonly reasons: readonly string[];
  readonly candidates: readonly Candidate[];
  /** Unless there are too few rows to hold any out. */
  readonly baseline?: Baseline;
  /** With a target. */
  readonly expected?: Expected;
  /** With a target: how it differs from the source, over the model's inputs. */
  readonly shift?: Omit<Diagnosis, "weights" | "warnings" | "advice" | "onlyIn">;
  readonly posterior: PosteriorName;
  readonly task: Task;
  readonly label: string;
  readonly classes: readonly string[];
  /** How many labelled rows the training table has. Under `hfa`, that is the labelled target. */
  readonly rows: number;
  readonly inputs: readonly string[];
  /** The model's own: what the held-out rows chose, unless the method or an earlier model set it. */
  readonly settings: Settings & Blend;
  /** Whether the training step ran compiled. */
  readonly compiled: boolean;
  readonly rules: readonly RuleReport[];
  /** For a latent-domain model. */
  readonly domains?: readonly DomainReport[];
  readonly warnings: readonly Warning[];
}

/** What a picture of the fit needs besides its report, row by row. */
export interface FitDetail {
  /** Whether the training table was read as the target's, with any offset taken off. */
  readonly trainedOnTarget: boolean;
  /** For the source's labelled rows: those that were trained with, or else the diagnosis's. */
  readonly weights?: { readonly values: Float64Array; readonly used: boolean };
  /** Predictions of trial fits for rows that they did not see. */
  readonly heldOut?: {
    /** Which rows they are, in words. */
    readonly rows: string;
    /** Amounts, or class indices. */
    readonly y: Float64Array;
  } & ({ readonly probabilities: Matrix<Float64Array> } | { readonly mean: Float64Array; readonly sd: Float64Array });
}
