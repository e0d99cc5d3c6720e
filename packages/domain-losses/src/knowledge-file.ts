import { InputError } from "@shiftwise/core";
import { parse, YAMLError } from "yaml";
import { checkSizes } from "./knowledge-limits.js";
import { parseEntry, type Rule, type RuleEntry } from "./rule-schema.js";

const MAX_RULES = 200;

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
  checkSizes(text, source);
  try {
    // Every value is read as text, so that a column called 2020 or a class called 01 or no stays as typed.
    return parse(text.replace(/^\uFEFF/, ""), { schema: "failsafe", logLevel: "error" });
  } catch (error) {
    // An alias that is undefined, or repeated too often, is a ReferenceError.
    if (!(error instanceof YAMLError || error instanceof ReferenceError)) throw error;
    const problem = error.message.split("\n")[0]!.replace(/:$/, "");
    throw new InputError("BAD_KNOWLEDGE", `${source} is not valid YAML or JSON: ${problem}. Mend it there.`);
  }
}
