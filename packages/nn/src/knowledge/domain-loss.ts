import { type Tensor, type TensorKey, tf } from "@shiftwise/backend";
import { counted, InputError, type Spec } from "@shiftwise/core";
import type { RawColumns, Strata } from "../data/stream.js";
import type { Hypothesis } from "../hypothesis.js";
import type { Probe } from "./auto-tau.js";

/**
 * Knowledge, as a loss φ: `[n]`, or one value for a rule about groups of rows. Never negative, and zero where `h` agrees
 * with the knowledge. Any such function will do, so long as it reads no tensor's values.
 */
export interface DomainLoss {
  (h: Hypothesis, x: Tensor, key: TensorKey, columns: RawColumns): Tensor;
  /** What reports and errors call it. */
  readonly label?: string;
  readonly spec?: Spec;
  /** A row counts as obeying while φ is at most this. */
  readonly tolerance?: number;
  /** For a φ without units: the τ from which automatic tuning starts. */
  readonly tau?: number;
  /** For a rule about some rows only: `[n]`, 1 for those. Shares of violating rows are shares of them. */
  readonly applies?: (columns: RawColumns) => Tensor;
  /** Input columns that `near` does not jitter, because the rule also reads their raw values and the two must agree. */
  readonly pinned?: readonly string[];
  /** For a rule about groups' means, which a batch tells best if it has as many rows of each. */
  readonly strata?: Strata;
  /** For a rule about groups, whose φ on a batch has sampling error. Each result is a scalar. */
  readonly sampling?: (...args: Parameters<DomainLoss>) => {
    /**
     * An unbiased estimate of φ², which may be negative. Training on φ itself would penalise sampling error too, and so
     * push the predictions towards a constant.
     */
    readonly unbiasedSquare: Tensor;
    /** φ minus a margin for sampling error. */
    readonly beyondChance: Tensor;
  };
}

/** Evaluates a rule on some rows, as the fields of a `Probe`. */
export function probe(loss: DomainLoss, ...args: Parameters<DomainLoss>): Record<keyof Probe, Tensor> {
  const [, x, , columns] = args;
  const values = applyLoss(loss, ...args);
  return {
    values,
    judged: loss.sampling?.(...args).beyondChance.reshape([1]) ?? values,
    applies: loss.applies?.(columns) ?? tf.ones([x.shape[0]]),
  };
}

export function labelOf(loss: DomainLoss): string {
  return loss.label ?? (loss.name || "domain loss");
}

/** Calls φ and checks its shape, since a wrong one would be averaged without complaint. */
export function applyLoss(loss: DomainLoss, ...[h, x, key, columns]: Parameters<DomainLoss>): Tensor {
  const values = loss(h, x, key, columns);
  if (values.size !== 1 && (values.size !== x.shape[0] || values.shape[0] !== x.shape[0]))
    throw new InputError(
      "BAD_DOMAIN_LOSS",
      `"${labelOf(loss)}" returned shape [${values.shape.join(", ")}] for ${counted(x.shape[0], "row")}. ` +
        "Return one value per row, or one for all: sum over the other axes.",
    );
  return values.reshape([values.size]);
}
