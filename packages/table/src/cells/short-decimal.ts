const ZERO = 0x30;
const POINT = 0x2e;
const MINUS = 0x2d;
/** A whole number of this many digits is exact in float64, and so is its power of ten. */
const MOST_DIGITS = 15;

/**
 * The value of a cell such as `-12.5` or `7`, or NaN for any other form and for many digits. It equals `Number(cell)`,
 * since one division of exact numbers rounds correctly (Clinger, 1990), and is several times as quick. The cell may be
 * a part of a longer text.
 */
export function shortDecimal(text: string, start = 0, end = text.length): number {
  if (start === end) return NaN;
  const first = text.charCodeAt(start) === MINUS ? start + 1 : start;
  if (end === first || end - first > MOST_DIGITS) return NaN;
  let digits = 0;
  // It stays 0 until the point.
  let divisor = 0;
  for (let at = first; at < end; at++) {
    const code = text.charCodeAt(at);
    if (code >= ZERO && code <= ZERO + 9) {
      digits = 10 * digits + (code - ZERO);
      divisor *= 10;
    } else if (code === POINT && divisor === 0 && at > first && at < end - 1) divisor = 1;
    else return NaN;
  }
  return (first > start ? -digits : digits) / (divisor || 1);
}
