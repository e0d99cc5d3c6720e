const PEAK_DENSITY = 1 / Math.sqrt(2 * Math.PI);
/** From here on, the continued fraction reaches float64's precision in `FRACTION_TERMS`. */
const FAR = 8;
const FRACTION_TERMS = 20;
const NODES_PER_UNIT = 16;
const TAYLOR_TERMS = 12;

export const normalDensity = (z: number): number => PEAK_DENSITY * Math.exp(-0.5 * z * z);

/**
 * The standard normal CDF, to 12 digits or more in the lower tail too. It goes through Mills's ratio R = tail / density,
 * which is smooth (Marsaglia, 2004). Loading a library's `erfc` would take far longer than loading this package.
 */
export function normalCdf(z: number): number {
  const x = Math.abs(z);
  const node = Math.round(x * NODES_PER_UNIT);
  const ratio = x < FAR ? stepRatio(RATIOS[node]!, node / NODES_PER_UNIT, x) : farRatio(x);
  const tail = x === 0 ? 0.5 : ratio * normalDensity(x);
  return z < 0 ? tail : 1 - tail;
}

/** Laplace's continued fraction, `1 / (x + 1 / (x + 2 / (x + …)))`. */
function farRatio(x: number): number {
  let denominator = x;
  for (let term = FRACTION_TERMS; term > 0; term--) denominator = x + term / denominator;
  return 1 / denominator;
}

/** R at `to` from its value at a near point, by the Taylor series that `R' = xR - 1` gives. */
function stepRatio(ratio: number, from: number, to: number): number {
  const step = to - from;
  let before = ratio;
  let term = (from * ratio - 1) * step;
  let change = term;
  for (let order = 2; order <= TAYLOR_TERMS; order++) {
    const next = (from * term + step * before) * (step / order);
    before = term;
    change += term = next;
  }
  return ratio + change;
}

/** R at evenly spaced nodes from 0 to `FAR`. Stepping downward shrinks rounding errors, where upward would grow them. */
function tabulateRatios(): Float64Array {
  const ratios = new Float64Array(FAR * NODES_PER_UNIT + 1).fill(farRatio(FAR));
  for (let node = ratios.length - 1; node > 0; node--)
    ratios[node - 1] = stepRatio(ratios[node]!, node / NODES_PER_UNIT, (node - 1) / NODES_PER_UNIT);
  return ratios;
}

const RATIOS = /* @__PURE__ */ tabulateRatios();
