export { counted, figure, percent } from "@shiftwise/model/parts";

const NAMES_LISTED = 10;

/** `count` is how many there are, if `names` holds only the first few. */
export function quoted(names: readonly string[], count = names.length): string {
  const more = count > NAMES_LISTED ? ` and ${count - NAMES_LISTED} more` : "";
  const listed = names.slice(0, NAMES_LISTED).map((name) => `"${name}"`);
  return `${listed.join(", ")}${more}`;
}
