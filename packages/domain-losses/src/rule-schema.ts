import { InputError } from "@shiftwise/core";
import {
  type Fields,
  type Firmness,
  kindOf,
  RULE_KINDS,
  type RuleKind,
  type RuleKindName,
  type Statement,
} from "@shiftwise/model/parts";
import { stringify } from "yaml";
import * as z from "zod";

type Value = string | number | boolean;
type OneOrMore = Value | readonly Value[];

/** How each type of field may be written. */
interface Written {
  readonly columns: OneOrMore;
  readonly limits: { readonly class?: Value; readonly min?: number; readonly max?: number };
  readonly slope: Written["limits"] & { readonly column: Value };
  readonly region: Readonly<Record<string, OneOrMore | { min?: Value; max?: Value; in?: OneOrMore }>>;
}

type EntryOf<Keys extends Record<string, keyof Fields>> = { readonly [Key in keyof Keys]: Written[Keys[Key]] };

/** One entry of a knowledge file. */
export type RuleEntry = Firmness & { readonly class?: Value; readonly order?: readonly Value[] } & {
    [Name in RuleKindName]: EntryOf<(typeof RULE_KINDS)[Name]["keys"]>;
  }[RuleKindName];

/** A checked rule. An `increasing`, `decreasing` or `parity` entry gives one for each of its columns. */
export interface Rule extends Statement, Firmness {
  readonly kind: RuleKindName;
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
const limits = { class: name.optional(), min: number.optional(), max: number.optional() };
const areOrdered = ({ min, max }: { min?: number; max?: number }): boolean =>
  (min ?? max) !== undefined && (min ?? -Infinity) <= (max ?? Infinity);
const outcome = z.preprocess(lowerKeys, z.strictObject(limits).refine(areOrdered));
const slope = z.preprocess(lowerKeys, z.strictObject({ column: name, ...limits }).refine(areOrdered));
const order = z.array(name).min(2);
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

/** How each type of field is read, and what an error asks for. */
const FIELDS: Readonly<Record<keyof Fields, { readonly schema: z.ZodType; readonly needs: string }>> = {
  columns: { schema: names, needs: "a column's name, or a list of names" },
  limits: {
    schema: outcome,
    needs: "a min, a max or both in that order, as numbers, and optionally a class: { min: 0.5 }",
  },
  slope: { schema: slope, needs: "a column, and a min, a max or both in that order: { column: dose, min: 0, max: 2 }" },
  region: {
    schema: region.transform((pairs) => pairs.map(([column, limits]) => ({ column, ...limits }))),
    needs: "columns with their limits or values: { lactate: { min: 4 }, ward: [A, B] }",
  },
};

const NEEDS: Readonly<Record<string, string>> = {
  strength: "a number from 0.000001 to 1000000, such as 10 for a firmer rule or 0.1 for a softer one",
  accept: "a number from 0 to 1, such as 0.05",
  tau: "a number above 0, such as 0.1",
  order: "two or more of the column's categories, from the lowest: [C, B, A]",
  class: "one of the label's classes",
};

function schemaOf({ keys, takesOrder }: RuleKind): z.ZodObject {
  const own = Object.fromEntries(Object.entries(keys).map(([key, field]) => [key, FIELDS[field].schema]));
  return z.strictObject({
    ...own,
    class: name.optional(),
    ...(takesOrder && { order: order.optional() }),
    ...firmness,
  });
}

export function parseEntry(written: unknown, place: string): Rule[] {
  function bad(problem: string): InputError {
    const shown = stringify(written ?? null, { collectionStyle: "flow", lineWidth: 0, schema: "core" }).trim();
    return new InputError("BAD_RULE", `${place}, ${shown.slice(0, 120)}, ${problem}.`);
  }
  const entry = lowerKeys(written);
  if (!isMap(entry)) throw bad('is not a rule. Write it as "- increasing: cement", with a space after the colon');
  const known = Object.keys(RULE_KINDS) as RuleKindName[];
  const [kind, other] = known.filter((candidate) => candidate in entry);
  if (!kind) throw bad(`is of no known kind. Use one of ${known.join(", ")}`);
  if (other) throw bad(`has both "${kind}" and "${other}". Start each with a dash of its own`);

  const ruleKind = kindOf({ kind });
  const schema = schemaOf(ruleKind);
  const { data, error } = schema.safeParse(entry);
  if (error) {
    const issue = error.issues[0]!;
    const allowed = Object.keys(schema.shape).join(", ");
    if (issue.code === "unrecognized_keys" && issue.path.length === 0)
      throw bad(`has the unknown key "${issue.keys[0]}". Use only ${allowed}`);
    const key = String(issue.path[0]);
    throw bad(`has ${key in entry ? "a bad" : "no"} "${key}". Give ${NEEDS[key] ?? FIELDS[ruleKind.keys[key]!].needs}`);
  }
  const { strength = 1, accept, tau, ...beside } = data as Firmness & Pick<Statement, "class" | "order">;
  if (accept !== undefined && tau !== undefined)
    throw bad('has both "accept", which tunes τ, and a fixed "tau". Keep one');
  const statements = ruleKind.parse(data as Parameters<RuleKind["parse"]>[0]);
  if (beside.order && statements.length > 1)
    throw bad('has one "order" for several columns. Give each an entry of its own');
  return statements.map((statement) => {
    if (new Set([statement.class, beside.class, undefined]).size > 2) throw bad("names two classes. Keep one");
    const common = { kind, strength, accept, tau, place, ...(beside.order && { order: beside.order }) };
    return { ...common, ...statement, class: statement.class ?? beside.class };
  });
}
