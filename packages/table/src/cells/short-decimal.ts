const [ZERO, POINT, MINUS] = [0x30, 0x2e, 0x2d];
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
