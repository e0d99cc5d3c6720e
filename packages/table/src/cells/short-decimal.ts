const ZERO = 0x30;
const POINT = 0x2e;
const MINUS = 0x2d;
/** A whole number of this many digits is exact in float64, and so is its power of ten. */
const MOST_DIGITS = 15;

/**
 * The value of a cell such as `-12.5` or `7`, or NaN for any other form and for many digits. It equals `Number(cell)`,
 * since one division of exact numbers rounds correctly (Clinger, 1990), and is several times as quick.
 */
export function shortDecimal(cell: string): number {
  const first = cell.charCodeAt(0) === MINUS ? 1 : 0;
  if (cell.length === first || cell.length - first > MOST_DIGITS) return NaN;
  let digits = 0;
  // It stays 0 until the point.
  let divisor = 0;
  for (let at = first; at < cell.length; at++) {
    const code = cell.charCodeAt(at);
    if (code >= ZERO && code <= ZERO + 9) {
      digits = 10 * digits + (code - ZERO);
      divisor *= 10;
    } else if (code === POINT && divisor === 0 && at > first && at < cell.length - 1) divisor = 1;
    else return NaN;
  }
  return (first ? -digits : digits) / (divisor || 1);
}

/** Whether a part of the text is a number such as `-12.5`, below 1,000, whose point can only be a decimal mark. */
export function isSmallFraction(text: string, start: number, end: number): boolean {
  if (end - start < 3 || end - start > MOST_DIGITS) return false;
  const first = start + +(text.charCodeAt(start) === MINUS);
  let others = 0;
  let point = 0;
  // It has no branch, since where the point stands cannot be foreseen.
  for (let at = first; at < end; at++) {
    const isOther = +((text.charCodeAt(at) - ZERO) >>> 0 > 9);
    others += isOther;
    point += isOther * (at - first);
  }
  if (others !== 1 || point < 1 || point > 3 || text.charCodeAt(first + point) !== POINT) return false;
  const decimals = end - first - point - 1;
  // With three decimals, the point may mark thousands.
  return decimals === 3 ? text.charCodeAt(first) === ZERO : decimals > 0;
}
