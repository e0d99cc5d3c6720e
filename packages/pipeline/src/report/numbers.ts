/** Beyond these sizes, people too write a power of ten. */
const PLAIN = { least: 1e-7, most: 1e15 };

/** To `digits` significant digits, and as the charts write it: 0.25, 2024 or 2,400,000. */
export function amount(value: number, digits = 3): string {
  const size = Math.abs(value);
  if (size < PLAIN.least || size >= PLAIN.most) return String(Number(value.toPrecision(digits)));
  return value.toLocaleString("en", { maximumSignificantDigits: digits, useGrouping: "min2" });
}
