/** A list or an object. */
export const isNested = (value: unknown): value is object =>
  typeof value === "object" && value !== null && !(value instanceof Date);

/** The cell for a value of a format that has types. A list or an object becomes its JSON text. */
export function toCell(value: unknown): string | number {
  if (typeof value === "number") return Number.isNaN(value) ? "" : value;
  if (typeof value === "string") return value.trim();
  if (typeof value === "boolean" || typeof value === "bigint") return String(value);
  if (value instanceof Date) return value.toJSON()?.replace("T00:00:00.000Z", "") ?? "";
  if (!isNested(value)) return "";
  return JSON.stringify(value, (_, inner: unknown) => {
    if (typeof inner !== "bigint") return inner;
    return Number.isSafeInteger(Number(inner)) ? Number(inner) : String(inner);
  });
}
