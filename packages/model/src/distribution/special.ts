// The special functions behind the families. Libraries that have them would take the package past its 80 KB.
import type { Tensor } from "./cells.js";

export const LOG_ROOT_TWO_PI = 0.5 * Math.log(2 * Math.PI);

const PRECISION = 1e-13;
const MOST_TERMS = 10_000;
/** Past this, Stirling's remainder falls as 1/x to six digits, and its terms would cancel in float32. */
const ASYMPTOTIC = 100;

/** lgamma(x) − ((x − ½) log x − x + log √2π). Densities are written with it, since their large terms then cancel exactly. */
export function stirlingRemainder(x: Tensor): Tensor {
  const near = x.minimum(ASYMPTOTIC);
  // The series needs 4 or more, so lgamma's recurrence is taken four steps up.
  const shifted = near.add(4);
  const inverse = shifted.reciprocal();
  const squared = inverse.square();
  const series = squared
    .div(1260)
    .sub(1 / 360)
    .mul(squared)
    .add(1 / 12)
    .mul(inverse);
  const product = near.add(1).mul(near.add(2)).mul(near.add(3)).mul(squared).mul(inverse);
  const steps = shifted.div(near).log().mul(near.add(0.5)).sub(4).sub(product.log());
  return series.add(steps).mul(near.div(x));
}

export function logGamma(x: number): number {
  let product = 1;
  for (; x < 15; x++) product *= x;
  const squared = 1 / (x * x);
  const series = (1 / 12 - squared * (1 / 360 - squared * (1 / 1260 - squared / 1680))) / x;
  return (x - 0.5) * Math.log(x) - x + LOG_ROOT_TWO_PI + series - Math.log(product);
}

/** `first + a₁ / (b₁ + a₂ / (b₂ + …))`, by Lentz's method. */
function continuedFraction(first: number, a: (term: number) => number, b: (term: number) => number): number {
  let [value, upper, lower] = [first, first, 0];
  for (let term = 1; term < MOST_TERMS; term++) {
    const above = a(term);
    const beside = b(term);
    lower = 1 / (beside + above * lower || 1e-300);
    upper = beside + above / upper || 1e-300;
    value *= upper * lower;
    if (Math.abs(upper * lower - 1) < PRECISION) break;
  }
  return value;
}

/** The regularised lower incomplete gamma function (DLMF 8.7.1 and 8.9.2). */
export function incompleteGamma(shape: number, x: number): number {
  const front = Math.exp(shape * Math.log(x) - x - logGamma(shape));
  if (x > shape + 1)
    return (
      1 -
      front /
        continuedFraction(
          x + 1 - shape,
          (n) => n * (shape - n),
          (n) => x + 2 * n + 1 - shape,
        )
    );
  let sum = 1 / shape;
  for (let [term, n] = [sum, 1]; term > PRECISION * sum && n < MOST_TERMS; n++) sum += term *= x / (shape + n);
  return front * sum;
}

/** The regularised incomplete beta function (DLMF 8.17.22). */
export function incompleteBeta(a: number, b: number, x: number): number {
  if (x > (a + 1) / (a + b + 2) && 1 - x <= (b + 1) / (a + b + 2)) return 1 - incompleteBeta(b, a, 1 - x);
  function numerator(n: number): number {
    const m = n >> 1;
    return (x * (n % 2 === 0 ? m * (b - m) : -(a + m) * (a + b + m))) / ((a + n - 1) * (a + n));
  }
  const front = Math.exp(a * Math.log(x) + b * Math.log1p(-x) + logGamma(a + b) - logGamma(a) - logGamma(b));
  return front / a / continuedFraction(1, numerator, () => 1);
}

/** Where a rising `cdf` reaches the level, to `tolerance` steps. It brackets from the guess, then uses regula falsi (Illinois). */
export function invert(
  cdf: (x: number) => number,
  level: number,
  guess: number,
  step: number,
  tolerance = 1e-9,
): number {
  let [near, nearGap] = [guess, cdf(guess) - level];
  let [far, farGap] = [near, nearGap];
  for (let reach = step; nearGap * farGap > 0 && reach < 1e6 * step; reach *= 2) {
    [far, farGap] = [near, nearGap];
    near -= Math.sign(nearGap) * reach;
    nearGap = cdf(near) - level;
  }
  for (let round = 0; round < 100 && nearGap * farGap < 0 && Math.abs(near - far) > tolerance * step; round++) {
    const next = near - (nearGap * (near - far)) / (nearGap - farGap);
    const gap = cdf(next) - level;
    if (gap * nearGap < 0) [far, farGap] = [near, nearGap];
    else farGap /= 2;
    [near, nearGap] = [next, gap];
  }
  return near;
}

export const normalCdf = (z: number): number => 0.5 + 0.5 * Math.sign(z) * incompleteGamma(0.5, (z * z) / 2);

const NORMAL_QUANTILES = new Map<number, number>();

export function normalQuantile(level: number): number {
  if (NORMAL_QUANTILES.size > 1000) NORMAL_QUANTILES.clear();
  return NORMAL_QUANTILES.get(level) ?? NORMAL_QUANTILES.set(level, invert(normalCdf, level, 0, 1)).get(level)!;
}
