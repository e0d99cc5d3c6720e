const PEAK_DENSITY = 1 / Math.sqrt(2 * Math.PI);
/** From here on, the continued fraction reaches float64's precision in `FRACTION_TERMS`. */
const FAR = 8;
const FRACTION_TERMS = 20;
const NODES_PER_UNIT = 16;
const TAYLOR_TERMS = 12;

export const normalDensity = (z: number): number => PEAK_DENSITY * Math.exp(-0.5 * z * z);

/**
 * The standard normal CDF, to 12 digits or more in the lower tail too. It goes through Mills's ratio R = tail / density,
 * which is smooth (Marsaglia, 2004). stdlib's `erfc`, against which it is tested, would add 10 KB gzipped to a deployed
 * model's bundle.
 */
export function normalCdf(z: number): number {
  const x = Math.abs(z);
  const node = Math.floor(x * NODES_PER_UNIT + 0.5);
  const ratio = x < FAR ? sumSeries(SERIES, node, x - node / NODES_PER_UNIT) : farRatio(x);
  const tail = x === 0 ? 0.5 : ratio * normalDensity(z);
  return z < 0 ? tail : 1 - tail;
}

/** Laplace's continued fraction, `1 / (x + 1 / (x + 2 / (x + …)))`. */
function farRatio(x: number): number {
  let denominator = x;
  for (let term = FRACTION_TERMS; term > 0; term--) denominator = x + term / denominator;
  return 1 / denominator;
}

/**
 * R's Taylor coefficients, from `R' = xR - 1`, at evenly spaced nodes from 0 to `FAR`: `[nodes, TAYLOR_TERMS]`. Each
 * node's value comes from the series of the next. Stepping downward shrinks rounding errors, where upward would grow them.
 */
function tabulateSeries(): Float64Array {
  const last = FAR * NODES_PER_UNIT;
  const series = new Float64Array((last + 1) * TAYLOR_TERMS);
  for (let node = last, ratio = farRatio(FAR); node >= 0; node--) {
    const [x, first] = [node / NODES_PER_UNIT, node * TAYLOR_TERMS];
    series[first] = ratio;
    series[first + 1] = x * ratio - 1;
    for (let order = 2; order < TAYLOR_TERMS; order++)
      series[first + order] = (x * series[first + order - 1]! + series[first + order - 2]!) / order;
    ratio = sumSeries(series, node, -1 / NODES_PER_UNIT);
  }
  return series;
}

/** R at `step` from a node. */
function sumSeries(series: Float64Array, node: number, step: number): number {
  let sum = 0;
  for (let first = node * TAYLOR_TERMS, at = first + TAYLOR_TERMS - 1; at >= first; at--)
    sum = sum * step + series[at]!;
  return sum;
}

const SERIES = /* @__PURE__ */ tabulateSeries();
