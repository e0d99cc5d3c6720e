import { columnOf } from "@shiftwise/core/statistics";
import { type RuleKind, tally } from "./kind.js";

export function describeLimits({ min, max }: { min?: number | string; max?: number | string }): string {
  return [min === undefined ? [] : `at least ${min}`, max === undefined ? [] : `at most ${max}`].flat().join(" and ");
}

/** `bounds: { min: 0 }`. φ is how far outside the limits the prediction lies. */
export const bounds: RuleKind<{ bounds: "limits" }> = {
  keys: { bounds: "limits" },
  about: "limits",
  parse: (entry) => [{ columns: [], ...entry.bounds }],
  describe: (rule) => `bounds: ${describeLimits(rule)}`,
  loss: ({ output, min, max }, losses, { margin }) => ({ loss: losses.bounds({ output, min, max, margin }) }),
  check({ output = 0, min = -Infinity, max = Infinity }, response, { x }) {
    const [low, high] = [response.standardise(min), response.standardise(max)];
    return tally(columnOf(response.means(x), output).map((mean) => Math.max(0, low - mean, mean - high)));
  },
};
