const NAMES_LISTED = 10;

export const figure = (value: number): string => String(Number(value.toPrecision(3)));

export const percent = (share: number): string =>
  share > 0 && share < 0.005 ? "under 1%" : share > 0.995 && share < 1 ? "over 99%" : `${Math.round(100 * share)}%`;

/** `count` is how many there are, if `names` holds only the first few. */
export function quoted(names: readonly string[], count = names.length): string {
  const more = count > NAMES_LISTED ? ` and ${count - NAMES_LISTED} more` : "";
  const listed = names.slice(0, NAMES_LISTED).map((name) => `"${name}"`);
  return `${listed.join(", ")}${more}`;
}
