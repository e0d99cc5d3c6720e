import { checkOption, InputError, type Warning } from "@shiftwise/core";
import type { Samples } from "../../samples.js";
import { mapSamples } from "../inputs.js";

export interface Term {
  /** What the term adds to the bound, with its factor applied. `null` means unknown, which is not 0. */
  readonly value: number | null;
  /** What must be added because `value` came from a sample. `null` if there is none, or too little was given. */
  readonly finiteSample: number | null;
}

/** An upper bound on a model's risk on the target. */
export interface RiskBound<Name extends string> {
  readonly terms: Readonly<Record<Name, Term>>;
  /** The bound, or `null` while a term is unknown. */
  readonly bound: number | null;
  /** The bound without its unknown terms: the least that it could be, and no limit on the risk. */
  readonly knownPart: number;
  /** Whether the known part already reaches the largest possible loss. */
  readonly vacuous: boolean;
  readonly warnings: readonly Warning[];
}

export interface Evidence {
  /** The model's mean loss on source rows that it was not fitted to. */
  readonly sourceRisk: number;
  /** The sizes of the samples behind the discrepancy. */
  readonly rows?: Samples<number>;
  /** The number of rows behind `sourceRisk`. */
  readonly heldOutRows?: number;
  /** The chance that the finite-sample parts fail, shared equally by the two of them. @default 0.05 */
  readonly delta?: number;
}

export function checkUpTo(name: string, value: number, most: number): number {
  if (checkOption(name, value, "nonNegative") <= most) return value;
  throw new InputError("BAD_OPTION", `${name} is ${value}. Give a number from 0 to ${most}.`);
}

/** The chance of failure that each finite-sample part may spend. */
export const deltaOf = ({ delta = 0.05 }: Evidence): number => checkOption("delta", delta, "fraction") / 2;

export function rowsOf({ rows }: Evidence): Samples<number> | undefined {
  return rows === undefined ? rows : mapSamples(rows, (count, name) => checkOption(`rows.${name}`, count, "count"));
}

/** The finite-sample part is Hoeffding's, for one fixed model. */
export function sourceTerm(evidence: Evidence, maxLoss: number): Term {
  const { sourceRisk, heldOutRows } = evidence;
  const value = checkUpTo("sourceRisk", sourceRisk, maxLoss);
  const confidence = Math.log(1 / deltaOf(evidence));
  if (heldOutRows === undefined) return { value, finiteSample: null };
  checkOption("heldOutRows", heldOutRows, "count");
  return { value, finiteSample: maxLoss * Math.sqrt(confidence / (2 * heldOutRows)) };
}

/** A term that only target labels can reveal. */
export function hiddenTerm(name: string, value: number | null | undefined, most: number): Term {
  return { value: value === undefined || value === null ? null : checkUpTo(name, value, most), finiteSample: null };
}

export const sizeOf = ({ value, finiteSample }: Term): number => (value ?? 0) + (finiteSample ?? 0);

export function assemble<Name extends string>(
  terms: Record<Name, Term>,
  maxLoss: number,
  knownPart = Object.values<Term>(terms).reduce((total, term) => total + sizeOf(term), 0),
): RiskBound<Name> {
  const namesWhere = (holds: (term: Term) => boolean): string =>
    (Object.keys(terms) as Name[]).filter((name) => holds(terms[name])).join(", ");
  const unknown = namesWhere(({ value }) => value === null);
  const bare = namesWhere(({ value, finiteSample }) => value !== null && finiteSample === null);
  const vacuous = knownPart >= maxLoss;
  const warnings: Warning[] = [];
  if (vacuous)
    warnings.push({
      code: "VACUOUS_BOUND",
      message: `The bound is at least ${knownPart.toPrecision(3)} and no loss exceeds ${maxLoss}, so it says nothing.`,
    });
  if (unknown)
    warnings.push({
      code: "UNKNOWN_TERM",
      message: `Unknown without target labels: ${unknown}. The target risk may be as high as ${maxLoss}. Label some target rows.`,
    });
  if (bare)
    warnings.push({
      code: "NO_FINITE_SAMPLE_PART",
      message: `Taken as exact, with no allowance for sampling error: ${bare}.`,
    });
  return { terms, bound: unknown ? null : knownPart, knownPart, vacuous, warnings };
}
