import { InputError, type Warning } from "@shiftwise/core";
import { matchName, restoreEncoder, type TableEncoder } from "@shiftwise/datasets";
import type { Rule } from "@shiftwise/domain-losses";
import { meeting } from "@shiftwise/model/parts";
import { quoted } from "../wording/words.js";

/** The category that a rule's value names, in any spelling that a cell could have. */
const categoryOf = (value: string, column: string, categories: readonly string[]): string | undefined =>
  categories[meeting(categories, { column, in: [value] }).indexOf(1)];

/** The rule's order, as the encoder spells its categories. */
export function findOrder({ place, order }: Rule, column: string, categories: readonly string[] = []): string[] {
  const bad = (problem: string): InputError => new InputError("BAD_RULE", `${place} ${problem}.`);
  const found = order!.map((value) => {
    const category = categories.length > 0 ? categoryOf(value, column, categories) : undefined;
    if (category !== undefined) return category;
    throw bad(`orders "${value}", which the model does not know as a category of "${column}". Leave it out`);
  });
  if (new Set(found).size < found.length) throw bad(`lists a category of "${column}" twice. Give each once`);
  return found;
}

/**
 * The encoder with an input for every category that a rule orders. One that training lacks then takes its place between
 * its neighbours. A rule whose values the column hardly has is refused, since they are likely misspelled.
 */
export function withOrderedCategories(
  encoder: TableEncoder,
  rules: readonly Rule[],
): { encoder: TableEncoder; warnings: Warning[] } {
  const spec = structuredClone(encoder.spec) as { columns: { name: string; categories?: string[] }[] };
  const warnings: Warning[] = [];
  for (const { order, columns, place } of rules) {
    const wanted = matchName(
      encoder.columns.map(({ name }) => name),
      columns[0] ?? "",
    );
    const { name, categories } = spec.columns.find((each) => each.name === wanted) ?? {};
    if (!order || !categories) continue;
    const lacking = order.filter((value) => categoryOf(value, name!, categories) === undefined);
    if (lacking.length === order.length)
      throw new InputError(
        "BAD_RULE",
        `${place} orders none of the values of "${name}", which has ${quoted(categories)}. List those.`,
      );
    for (const value of lacking) if (categoryOf(value, name!, categories) === undefined) categories.push(value);
    const message = `${place} orders ${quoted(lacking)}, which the training rows seldom or never have in "${name}". Check the spelling.`;
    if (lacking.length > 0) warnings.push({ code: "RULE_UNUSED", message });
  }
  return { encoder: warnings.length > 0 ? { ...restoreEncoder(spec), warnings: encoder.warnings } : encoder, warnings };
}
