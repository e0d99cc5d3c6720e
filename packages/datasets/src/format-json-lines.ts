/** One JSON object on each line. JSON has no infinite numbers, so those are the texts "Infinity" and "-Infinity". */
export function formatJsonLines(
  columns: readonly string[],
  rows: Iterable<readonly (string | number | readonly string[])[]>,
): string {
  // Written key by key: an object would put "2020" first, and treat "__proto__" as more than a name.
  const keys = columns.map((name) => `${JSON.stringify(name)}:`);
  const json = (value: unknown): string =>
    JSON.stringify(value === Infinity || value === -Infinity ? String(value) : (value ?? null));
  return Array.from(rows, (row) => `{${keys.map((key, at) => key + json(row[at])).join(",")}}\n`).join("");
}
