const DIGITS = 8;
/** All that float64 holds exactly. */
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** Leaves out digits that are only rounding noise. It equals `Number(value.toPrecision(8))`, and is far quicker. */
export function rounded(value: number): number {
  const size = Math.abs(value);
  let power = 0;
  while (power < POWERS_OF_TEN.length - 1 && size * POWERS_OF_TEN[power]! < POWERS_OF_TEN[DIGITS - 1]!) power++;
  const scaled = size * POWERS_OF_TEN[power]!;
  const whole = Math.round(scaled);
  // Near a half, the product's own rounding could decide the last digit.
  const isClear =
    scaled >= POWERS_OF_TEN[DIGITS - 1]! && scaled < POWERS_OF_TEN[DIGITS]! && Math.abs(scaled - whole) < 0.499;
  if (isClear) return (Math.sign(value) * whole) / POWERS_OF_TEN[power]!;
  return value === 0 ? 0 : Number(value.toPrecision(DIGITS));
}
