import type { Key, Warning } from "@shiftwise/core";
import type { Table, Task } from "@shiftwise/datasets";
import type { BoundRule } from "@shiftwise/model/parts";
import type { FitOptions, Model, Network, TrainingData } from "@shiftwise/nn";
import type { TableData } from "../data/rows.js";
import type { Run } from "../learners/learner.js";
import type { Changes } from "../learners/network.js";
import type { FitRequest } from "../learners/trainer.js";
import type { PreparedTable, TableOptions } from "../tables/prepare.js";
import type { Adaptation, Problem } from "./problem.js";

/** What a method trains a network with. */
export interface MethodContext {
  /** One fit, under the table's rules. */
  readonly learn: (data: TrainingData, run: Run, changes?: Changes) => Promise<Model>;
  /** The network with the curves that keep the exact rules. `labels` are those that set the fit's scale. */
  readonly constrain: (network: Network, hidden: readonly number[], labels: Float64Array) => Network;
  /** Learns a part that depends on the source alone, and keeps it for the table's other fits. */
  readonly once: <Part>(
    make: (options: Pick<FitOptions, "signal" | "onWarning"> & { seed: Key }) => Promise<Part>,
  ) => Promise<Part>;
  readonly warn: (warning: Warning) => void;
  readonly rules: readonly BoundRule[];
  /** The model that the user gave or, for a method that `needsStart`, one of the source. */
  readonly start?: FitRequest["start"];
}

/** A way to carry a model to the target. It changes the rows in `adapt`, a network's training in `train`, or both. */
export interface Method {
  readonly needs?: readonly ("target" | "labelledTarget" | "domain")[];
  /** If it is defined for one kind of label only. */
  readonly task?: Task;
  readonly takesEstimator?: boolean;
  /** Reads the tables in a way of its own. */
  readonly prepare?: (table: Table, options: TableOptions) => PreparedTable;
  /** Refuses tables that it cannot work with. */
  readonly check?: (tables: PreparedTable, name: string) => void;
  /** New rows or weights, once for the table. */
  readonly adapt?: (problem: Problem) => Adaptation;
  /** New terms, a network or a start, for each fit. Without it, any learner fits the rows as they are. */
  readonly train?: (context: MethodContext, data: TableData, run: Run) => Promise<Model>;

  /** For a method that `train`s only to pick its rows: those rows as the source, for a learner that is no network. */
  readonly rows?: (data: TableData) => TableData;

  /** It adapts nothing and reads no target label: the default fit of the source, which others are compared with. */
  readonly isBaseline?: boolean;
  /** It can go on from a fitted model. */
  readonly continues?: boolean;
  /** It leaves the source to `auto`, and then updates that model. */
  readonly updates?: boolean;
  /** If it is given none, one is fitted to the source for it. */
  readonly needsStart?: boolean;
  /** It takes the source's rule to hold at the target, and at most changes where the fit is best. */
  readonly keepsRule?: boolean;
  /** It makes the two domains' features alike, which does harm if their class shares differ. */
  readonly aligns?: boolean;
  /** The model describes the labelled target, and no longer the source. */
  readonly leavesSource?: boolean;
  /** The source's held-out rows say nothing about its error. */
  readonly isApartFromSource?: boolean;
  /** Its term acts on the layer between the features and the output, which leaves no room for the curves of exact rules. */
  readonly needsPlainHead?: boolean;
  /** It trains on labels that are not the table's, and may lie outside a family's support. */
  readonly hasOtherLabels?: boolean;
  /** The model infers each domain from its rows. It can be tried on held-out domains, and trains as one job. */
  readonly readsDomains?: boolean;
}
