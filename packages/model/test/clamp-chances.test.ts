import { createKey, randomStream } from "@shiftwise/core";
import { expect, test } from "vitest";
import { clampChances } from "../src/rules/clamp-chances.js";

function clamped(limits, free) {
  const chances = Float64Array.from(free);
  clampChances(chances, limits);
  return [...chances];
}

test.each([
  [{ min: [0, 0.1], max: [1, 0.9] }, [0.3, 0.7], [0.3, 0.7]],
  [{ min: [0, 0.1], max: [1, 0.9] }, [0, 1], [0.1, 0.9]],
  [{ min: [0.4, 0, 0], max: [1, 1, 1] }, [0.1, 0.6, 0.3], [0.4, 0.4, 0.2]],
  // Raising the first class brings the second back inside, or takes the third outside.
  [{ min: [0.4, 0, 0], max: [1, 0.5, 1] }, [0.1, 0.6, 0.3], [0.4, 0.4, 0.2]],
  [{ min: [0.4, 0, 0.25], max: [1, 1, 1] }, [0.1, 0.6, 0.3], [0.4, 0.35, 0.25]],
])("under %j, %j becomes %j", (limits, free, expected) => {
  expect(clamped(limits, free)).toEqual(expected.map((chance) => expect.closeTo(chance, 12)));
});

test("any chances end inside any limits and sum to 1, and a class that gains on all others does not fall", () => {
  const random = randomStream(createKey(1));
  const four = (draw) => Array.from({ length: 4 }, draw);
  const shares = (weights) => weights.map((weight) => weight / weights.reduce((sum, each) => sum + each));
  for (let turn = 0; turn < 500; turn++) {
    const limits = { min: four(() => 0.25 * random.uniform()), max: four(() => 0.25 + 0.3 * random.uniform()) };
    const weights = four(() => Math.exp(3 * random.normal()));
    const chances = clamped(limits, shares(weights));
    expect(chances.reduce((sum, chance) => sum + chance)).toBeCloseTo(1, 12);
    expect(chances.filter((chance, at) => chance < limits.min[at] || chance > limits.max[at])).toEqual([]);
    const later = weights.map((weight, at) => (at === 0 ? weight : weight * random.uniform()));
    expect(clamped(limits, shares(later))[0]).toBeGreaterThan(chances[0] - 1e-12);
  }
});
