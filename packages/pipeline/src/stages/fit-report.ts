import type { Warning } from "@shiftwise/core";
import type { Task } from "@shiftwise/datasets";
import type { TableModel } from "@shiftwise/model";
import type { Expected, HeldOut } from "../calibration/evidence.js";
import type { Diagnosis } from "../diagnosis/diagnose.js";
import type { Settings } from "../learners/learner.js";
import type { PosteriorName } from "../learners/posteriors.js";
import type { MethodName } from "../methods/registry.js";
import type { RuleReport } from "../rules/report.js";
import type { Baseline } from "../selection/baseline.js";
import type { Candidate } from "../selection/plan.js";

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
  /** The network's, or `bagging` for trees alone. */
  readonly posterior: PosteriorName | "bagging";
  /** The label's distribution: `categorical` for classes. */
  readonly family: string;
  readonly task: Task;
  readonly label: string;
  readonly classes: readonly string[];
  /** How many labelled rows the training table has. Under `hfa`, that is the labelled target. */
  readonly rows: number;
  readonly inputs: readonly string[];
  /** The column that was given or taken as the time. */
  readonly time?: string;
  /** The model's own: what the held-out rows chose, unless the method or an earlier model set it. */
  readonly settings: Pick<Settings, "hidden" | "klWeight" | "noise"> & {
    /** The shares of the linear model and of the trees in the blend. The network has the rest. */
    readonly linear: number;
    readonly trees: number;
    /** Below 1 if held-out domains showed that effects carry over only in part. */
    readonly trust: number;
  };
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
  /** Whether the model reads the labelled target's columns, which differ from the training table's. */
  readonly readsTargetColumns: boolean;
  /** Whether it takes an offset off the target's rows. */
  readonly removesOffset: boolean;
  /** For the source's labelled rows: those that were trained with, or else the diagnosis's. */
  readonly weights?: { readonly values: Float64Array; readonly used: boolean };
  readonly heldOut?: HeldOut;
}

export interface FittedTable {
  readonly model: TableModel;
  readonly report: FitReport;
  readonly detail: FitDetail;
}
