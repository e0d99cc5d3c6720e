import { InputError } from "@shiftwise/core";
import { parse, stringify, YAMLError } from "yaml";
import { z } from "zod";

const MAX_CHARACTERS = 1_000_000;
const MAX_RULES = 200;

// YAML is read with every value as text, so that a column called 2020 or a class called 01 or no stays as typed.
const name = z.union([z.string().trim().min(1), z.number(), z.boolean()]).transform(String);
const names = z.union([name.transform((one) => [one]), z.array(name).min(1)]);
const strength = z.union([z.number(), z.string()]).transform(Number).pipe(z.number().min(1e-6).max(1e6)).optional();

const SCHEMAS = {
  increasing: z.strictObject({ increasing: names, class: name.optional(), strength }),
  decreasing: z.strictObject({ decreasing: names, class: name.optional(), strength }),
  ignore: z.strictObject({ ignore: names, strength }),
} as const;

const NEEDS: Readonly<Record<string, string>> = {
  strength: "a number from 0.000001 to 1000000, such as 10 for a firmer rule or 0.1 for a softer one",
  class: "one of the label's classes",
};

interface Common {
  /** Multiplies the rule's weight in training. @default 1 */
  readonly strength?: number;
}

type OneOrMore = string | readonly string[];

/** One entry of a knowledge file. */
export type RuleEntry =
  | (Common & { readonly increasing: OneOrMore; readonly class?: string | number | boolean })
  | (Common & { readonly decreasing: OneOrMore; readonly class?: string | number | boolean })
  | (Common & { readonly ignore: OneOrMore });

/** A checked rule. An `increasing` or `decreasing` entry gives one for each of its columns. */
export interface Rule {
  readonly kind: keyof typeof SCHEMAS;
  readonly columns: readonly string[];
  readonly class?: string;
  readonly strength: number;
  /** Where it was written, for messages: `Rule 2 of rules.yaml`. */
  readonly place: string;
}

/** Reads a knowledge file's YAML or JSON, or checks a list of entries. `source` is what errors call it. */
export function parseKnowledge(input: string | readonly RuleEntry[], source = "the knowledge"): Rule[] {
  const entries: unknown = typeof input === "string" ? parseText(input, source) : input;
  if (!Array.isArray(entries))
    throw new InputError(
      "BAD_KNOWLEDGE",
      `Found no list of rules in ${source}. Start each rule with a dash, as in "- increasing: cement".`,
    );
  const rules = entries
    .slice(0, MAX_RULES + 1)
    .flatMap((entry, at) => parseEntry(entry, `Rule ${at + 1} of ${source}`));
  if (rules.length > MAX_RULES)
    throw new InputError(
      "TOO_LARGE",
      `There are more than ${MAX_RULES} rules in ${source}. Keep the ones that matter.`,
    );
  return rules;
}

function parseText(text: string, source: string): unknown {
  if (text.length > MAX_CHARACTERS)
    throw new InputError("TOO_LARGE", `${source} has over ${MAX_CHARACTERS} characters. Is it the knowledge file?`);
  try {
    return parse(text.replace(/^\uFEFF/, ""), { schema: "failsafe", logLevel: "error" });
  } catch (error) {
    // An alias that is undefined, or repeated too often, is a ReferenceError.
    if (!(error instanceof YAMLError || error instanceof ReferenceError)) throw error;
    const problem = error.message.split("\n")[0]!.replace(/:$/, "");
    throw new InputError("BAD_KNOWLEDGE", `${source} is not valid YAML or JSON: ${problem}. Mend it there.`);
  }
}

function parseEntry(written: unknown, place: string): Rule[] {
  function bad(problem: string): InputError {
    const shown = stringify(written ?? null, { collectionStyle: "flow", lineWidth: 0, schema: "core" }).trim();
    return new InputError("BAD_RULE", `${place}, ${shown.slice(0, 120)}, ${problem}.`);
  }
  if (typeof written !== "object" || written === null || Array.isArray(written))
    throw bad('is not a rule. Write it as "- increasing: cement", with a space after the colon');
  const entry = Object.fromEntries(Object.entries(written).map(([key, value]) => [key.trim().toLowerCase(), value]));
  const known = Object.keys(SCHEMAS) as Rule["kind"][];
  const [kind, other] = known.filter((candidate) => candidate in entry);
  if (!kind) throw bad(`is of no known kind. Use one of ${known.join(", ")}`);
  if (other) throw bad(`has both "${kind}" and "${other}". Start each with a dash of its own`);

  const { data, error } = SCHEMAS[kind].safeParse(entry);
  if (error) {
    const issue = error.issues[0]!;
    const allowed = Object.keys(SCHEMAS[kind].shape).join(", ");
    if (issue.code === "unrecognized_keys") throw bad(`has the unknown key "${issue.keys[0]}". Use only ${allowed}`);
    const key = String(issue.path[0]);
    throw bad(`has a bad "${key}". Give ${NEEDS[key] ?? "a column's name, or a list of names"}`);
  }
  const common = { kind, strength: data.strength ?? 1, place };
  if ("ignore" in data) return [{ ...common, columns: data.ignore }];
  const columns = "increasing" in data ? data.increasing : data.decreasing;
  return columns.map((column) => ({ ...common, columns: [column], class: data.class }));
}
