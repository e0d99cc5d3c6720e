import { InputError } from "@shiftwise/core";
import { stringify } from "yaml";
import { z } from "zod";

type Value = string | number | boolean;
type OneOrMore = Value | readonly Value[];

/** How firmly a rule is enforced. */
export interface Firmness {
  /** Multiplies the rule's weight, and divides the share of rows that may break it. @default 1 */
  readonly strength?: number;
  /** The share of rows that may break the rule; for `parity`, the gap between groups. */
  readonly accept?: number;
  /** A fixed τ, in place of a tuned one. */
  readonly tau?: number;
}

interface OutcomeEntry {
  readonly class?: Value;
  readonly min?: number;
  readonly max?: number;
}

/** One entry of a knowledge file. */
export type RuleEntry = Firmness &
  (
    | { readonly increasing: OneOrMore; readonly class?: Value }
    | { readonly decreasing: OneOrMore; readonly class?: Value }
    | { readonly parity: OneOrMore; readonly class?: Value }
    | { readonly ignore: OneOrMore }
    | { readonly bounds: OutcomeEntry }
    | {
        readonly when: Readonly<Record<string, OneOrMore | { min?: Value; max?: Value; in?: OneOrMore }>>;
        readonly then: OutcomeEntry;
      }
  );

/** What a column's cell must be, as written: only the table shows whether that is a number, a date or a category. */
export interface Condition {
  readonly column: string;
  readonly min?: string;
  readonly max?: string;
  readonly in?: readonly string[];
}

/** A checked rule. An `increasing`, `decreasing` or `parity` entry gives one for each of its columns. */
export interface Rule extends Firmness {
  readonly kind: "increasing" | "decreasing" | "ignore" | "parity" | "bounds" | "when";
  /** Every column that it names. */
  readonly columns: readonly string[];
  readonly conditions?: readonly Condition[];
  readonly class?: string;
  /** The limits on the prediction, for `bounds` and `when`. */
  readonly min?: number;
  readonly max?: number;
  readonly strength: number;
  /** Where it was written, for messages: `Rule 2 of rules.yaml`. */
  readonly place: string;
}

const isMap = (value: unknown): value is object => typeof value === "object" && value !== null && !Array.isArray(value);
const lowerKeys = (value: unknown): unknown =>
  isMap(value)
    ? Object.fromEntries(Object.entries(value).map(([key, each]) => [key.trim().toLowerCase(), each]))
    : value;

const name = z.union([z.string().trim().min(1), z.number(), z.boolean()]).transform(String);
const names = z.union([name.transform((one) => [one]), z.array(name).min(1)]);
const number = z
  .union([z.number(), z.string().trim().min(1)])
  .transform(Number)
  .pipe(z.number());
const firmness = {
  strength: number.pipe(z.number().min(1e-6).max(1e6)).optional(),
  accept: number.pipe(z.number().min(0).max(1)).optional(),
  tau: number.pipe(z.number().min(1e-9).max(1e9)).optional(),
};
const outcome = z.preprocess(
  lowerKeys,
  z
    .strictObject({ class: name.optional(), min: number.optional(), max: number.optional() })
    .refine(({ min, max }) => (min ?? max) !== undefined && (min ?? -Infinity) <= (max ?? Infinity)),
);
const condition = z.union([
  names.transform((values) => ({ in: values })),
  z.preprocess(
    lowerKeys,
    z
      .strictObject({ min: name.optional(), max: name.optional(), in: names.optional() })
      .refine((given) => Object.keys(given).length > 0),
  ),
]);
// As pairs, so that any text can name a column.
const region = z.preprocess(
  (value) => (isMap(value) ? Object.entries(value) : null),
  z.array(z.tuple([name, condition])).min(1),
);

const SCHEMAS = {
  increasing: z.strictObject({ increasing: names, class: name.optional(), ...firmness }),
  decreasing: z.strictObject({ decreasing: names, class: name.optional(), ...firmness }),
  ignore: z.strictObject({ ignore: names, ...firmness }),
  parity: z.strictObject({ parity: names, class: name.optional(), ...firmness }),
  bounds: z.strictObject({ bounds: outcome, ...firmness }),
  when: z.strictObject({ when: region, then: outcome, ...firmness }),
} as const;

const LIMITS = "a min, a max or both in that order, as numbers, and optionally a class: { min: 0.5 }";
const NEEDS: Readonly<Record<string, string>> = {
  strength: "a number from 0.000001 to 1000000, such as 10 for a firmer rule or 0.1 for a softer one",
  accept: "a number from 0 to 1, such as 0.05",
  tau: "a number above 0, such as 0.1",
  class: "one of the label's classes",
  bounds: LIMITS,
  then: LIMITS,
  when: "columns with their limits or values: { lactate: { min: 4 }, ward: [A, B] }",
};

export function parseEntry(written: unknown, place: string): Rule[] {
  function bad(problem: string): InputError {
    const shown = stringify(written ?? null, { collectionStyle: "flow", lineWidth: 0, schema: "core" }).trim();
    return new InputError("BAD_RULE", `${place}, ${shown.slice(0, 120)}, ${problem}.`);
  }
  const entry = lowerKeys(written);
  if (!isMap(entry)) throw bad('is not a rule. Write it as "- increasing: cement", with a space after the colon');
  const known = Object.keys(SCHEMAS) as Rule["kind"][];
  const [kind, other] = known.filter((candidate) => candidate in entry);
  if (!kind) throw bad(`is of no known kind. Use one of ${known.join(", ")}`);
  if (other) throw bad(`has both "${kind}" and "${other}". Start each with a dash of its own`);

  const { data, error } = SCHEMAS[kind].safeParse(entry);
  if (error) {
    const issue = error.issues[0]!;
    const allowed = Object.keys(SCHEMAS[kind].shape).join(", ");
    if (issue.code === "unrecognized_keys" && issue.path.length === 0)
      throw bad(`has the unknown key "${issue.keys[0]}". Use only ${allowed}`);
    const key = String(issue.path[0]);
    throw bad(
      `has ${key in entry ? "a bad" : "no"} "${key}". Give ${NEEDS[key] ?? "a column's name, or a list of names"}`,
    );
  }
  const { strength = 1, accept, tau } = data;
  if (accept !== undefined && tau !== undefined)
    throw bad('has both "accept", which tunes τ, and a fixed "tau". Keep one');
  const common = { kind, strength, accept, tau, place };
  if ("ignore" in data) return [{ ...common, columns: data.ignore }];
  if ("bounds" in data) return [{ ...common, columns: [], ...data.bounds }];
  if ("when" in data) {
    const conditions = data.when.map(([column, limits]) => ({ column, ...limits }));
    return [{ ...common, columns: conditions.map(({ column }) => column), conditions, ...data.then }];
  }
  const columns = "increasing" in data ? data.increasing : "decreasing" in data ? data.decreasing : data.parity;
  return columns.map((column) => ({ ...common, columns: [column], class: data.class }));
}
