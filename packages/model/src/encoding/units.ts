/** Of some values as the encoder scales them. */
export interface Sums {
  count: number;
  total: number;
  squares: number;
}

/** A value in the unit that is named is `factor` × the training value + `zero`. */
interface Conversion {
  readonly words: string;
  readonly factor: number;
  readonly zero: number;
}

const both = (first: string, second: string, factor: number, zero = 0): Conversion[] => [
  { words: `${first} where training had ${second}`, factor, zero },
  { words: `${second} where training had ${first}`, factor: 1 / factor, zero: -zero / factor },
];

const CONVERSIONS: readonly Conversion[] = [
  ...both("degrees Fahrenheit", "Celsius", 1.8, 32),
  ...both("kelvins", "degrees Celsius", 1, 273.15),
  ...both("percentages", "fractions", 100),
  ...both("pounds", "kilograms", 2.2046),
  ...both("centimetres", "inches", 2.54),
  ...both("square feet", "square metres", 10.764),
  ...both("grams", "ounces", 28.35),
  ...both("feet", "metres", 3.2808),
  ...both("kilometres", "miles", 1.6093),
  ...[10, 12, 24, 60, 1000, 3600, 1e6].flatMap((factor) => [
    { words: `the training values times ${factor}`, factor, zero: 0 },
    { words: `the training values divided by ${factor}`, factor: 1 / factor, zero: 0 },
  ]),
];

/** Fewer values say little of their spread. */
const LEAST_FOR_SPREAD = 10;

/** In words: the conversion that best brings the values back to the training mean and spread, if any does. */
export function likelyUnit(
  { count, total, squares }: Sums,
  { mean, deviation }: { readonly mean: number; readonly deviation: number },
  isWholeColumn: boolean,
): string | undefined {
  // Where the training values reach to zero, dividing by enough brings any value among them.
  if (count < LEAST_FOR_SPREAD && Math.abs(mean) < 2 * deviation) return undefined;
  const centre = total / count;
  const spread = Math.sqrt(Math.max(0, squares / count - centre ** 2));
  const misses = CONVERSIONS.map(({ factor, zero }) => {
    // A few rows at two or three times the usual values are more likely real.
    if (!isWholeColumn && zero === 0 && Math.abs(Math.log10(factor)) < 0.99) return Infinity;
    const move = ((mean + centre * deviation - zero) / factor - mean) / deviation;
    return Math.hypot(move, count < LEAST_FOR_SPREAD ? 0 : 2 * Math.log(spread / factor));
  });
  const least = Math.min(...misses);
  return least < 0.6 + 1 / Math.sqrt(count) ? CONVERSIONS[misses.indexOf(least)]!.words : undefined;
}
