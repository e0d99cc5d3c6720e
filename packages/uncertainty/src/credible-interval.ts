import type { Intervals } from "./intervals.js";
import { checkMixture, type GaussianMixture, measureRows } from "./mixture.js";
import { checkCoverage } from "./options.js";
import { lowerQuantile } from "./quantile.js";

/** Equal-tailed intervals, from the mixture's true quantiles: skew and several modes are respected. */
export function credibleInterval(mixture: GaussianMixture, coverage = 0.9): Intervals {
  const quantile = lowerQuantile((1 - checkCoverage(coverage)) / 2);
  const checked = checkMixture(mixture);
  const lower = measureRows(checked, "lower end", quantile);
  // The mirror image's lower tail: a small probability keeps the digits that one near 1 loses.
  const upper = measureRows(checked, "upper end", (components, row) => {
    const { means } = components;
    for (let draw = 0; draw < means.length; draw++) means[draw] = -means[draw]!;
    return Math.max(lower[row]!, 0 - quantile(components));
  });
  return { lower, upper };
}
