// Engines may round `Math.exp` and `Math.log` differently. These use only arithmetic, whose bits IEEE 754 fixes.

/** Scores are read as logs only up to this size. */
const MOST_LOG = 80;
const STEPS = 16;

/** Taylor's series, for |x| ≤ 1/32. */
const near = (x: number): number =>
  1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x * (1 / 24 + x * (1 / 120 + x * (1 / 720 + x / 5040))))));

/** exp(k / STEPS), for k from −MOST_LOG × STEPS. */
function tabulate(): Float64Array {
  const middle = MOST_LOG * STEPS;
  const table = new Float64Array(2 * middle + 1).fill(1);
  const half = near(0.5 / STEPS);
  for (let at = 1; at <= middle; at++) {
    table[middle + at] = table[middle + at - 1]! * half * half;
    table[middle - at] = 1 / table[middle + at]!;
  }
  return table;
}
const POWERS = /* @__PURE__ */ tabulate();

/** Right to 12 digits. */
export function exp(value: number): number {
  const x = value > MOST_LOG ? MOST_LOG : value < -MOST_LOG ? -MOST_LOG : value;
  const place = (x * STEPS + (MOST_LOG * STEPS + 0.5)) | 0;
  return POWERS[place]! * near(x - (place / STEPS - MOST_LOG));
}

/** For a finite value above 0. */
export function log(value: number): number {
  let [rest, halvings] = [value, 0];
  for (; rest > Math.SQRT2; halvings++) rest /= 2;
  for (; rest < Math.SQRT1_2; halvings--) rest *= 2;
  const z = (rest - 1) / (rest + 1);
  let series = 0;
  for (let odd = 15; odd > 0; odd -= 2) series = 1 / odd + z * z * series;
  return halvings * Math.LN2 + 2 * z * series;
}
