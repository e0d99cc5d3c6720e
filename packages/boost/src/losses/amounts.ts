import { checkOption, InputError } from "@shiftwise/core";
import { atShare, mean } from "@shiftwise/core/statistics";
import type { Loss } from "./loss.js";
import { exp, log } from "./portable.js";

/** For a mean with normal errors. */
export const squaredError = (): Loss => ({
  outputs: 1,
  start: (y, weights) => [mean(y, weights)],
  derive(scores, y, slopes, curvatures) {
    for (let row = 0; row < y.length; row++) slopes[row] = scores[row]! - y[row]!;
    curvatures.fill(1);
  },
  value: (scores, y, row) => (scores[row]! - y[row]!) * (scores[row]! - y[row]!),
  means: (scores) => [scores[0]!],
});

/** For errors with heavy tails: a square within `width` of the label, and a straight line beyond (Charbonnier et al., 1994). */
export function huber(width: number): Loss {
  checkOption("width", width, "positive");
  const stretch = (error: number): number => Math.sqrt(1 + (error / width) * (error / width));
  return {
    ...squaredError(),
    start: (y, weights) => [atShare(y.filter((_, row) => weights[row]! > 0).sort(), 0.5)],
    derive(scores, y, slopes, curvatures) {
      for (let row = 0; row < y.length; row++) {
        const error = scores[row]! - y[row]!;
        // That of a parabola above the loss. The loss's own is too small far out, and would overshoot.
        curvatures[row] = 1 / stretch(error);
        slopes[row] = error * curvatures[row]!;
      }
    },
    value: (scores, y, row) => stretch(scores[row]! - y[row]!),
  };
}

/**
 * For a mean that is above 0, with a variance in proportion to mean^power (Wedderburn, 1974): 1 is Poisson's loss, and 2 the
 * gamma's. The score is the log of the mean.
 */
export function tweedie(power: number): Loss {
  if (!(power >= 1 && power <= 2)) throw new InputError("BAD_OPTION", `power is ${power}. Give a number from 1 to 2.`);
  const integral = (score: number, rate: number): number => (rate === 0 ? score : exp(rate * score) / rate);
  return {
    outputs: 1,
    support: { words: "0 or more", has: (label) => label >= 0 },
    mostStep: 2,
    start: (y, weights) => [log(mean(y, weights) || 1e-30)],
    derive(scores, y, slopes, curvatures) {
      for (let row = 0; row < y.length; row++) {
        const expected = exp(scores[row]!);
        const factor = power === 1 ? 1 : exp((1 - power) * scores[row]!);
        slopes[row] = factor * (expected - y[row]!);
        // Fisher's, which is never near 0 for a small label.
        curvatures[row] = factor * expected;
      }
    },
    value: (scores, y, row) => integral(scores[row]!, 2 - power) - y[row]! * integral(scores[row]!, 1 - power),
    means: (scores) => [exp(scores[0]!)],
  };
}
