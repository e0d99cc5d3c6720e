import { expect, test } from "vitest";
import { createPace } from "../src/threads/pace.js";

/** Which of 20,000 steps are shared, on a machine where a step takes 1 ms alone. */
function sharedSteps(sharedMs: (step: number) => number, isIdle: (step: number) => boolean = () => true): boolean[] {
  let now = 0;
  const pace = createPace(() => () => isIdle(now));
  return Array.from({ length: 20_000 }, (_, step) => {
    const { shares } = pace;
    now = step;
    pace.record(shares ? sharedMs(step) : 1);
    return shares;
  });
}

const shareOf = (steps: boolean[]): number => steps.filter(Boolean).length / steps.length;

test("nearly all steps are shared where that is faster", () => {
  expect(shareOf(sharedSteps(() => 0.6))).toBeGreaterThan(0.95);
});

test.each([0.95, 1.5, 10])("hardly any are where a shared step takes %s times as long", (ms) => {
  expect(shareOf(sharedSteps(() => ms))).toBeLessThan(0.05);
});

test("none is while no core is idle, however fast that would be", () => {
  const steps = sharedSteps(
    () => 0.6,
    (step) => step < 5000,
  );
  expect(shareOf(steps.slice(8000))).toBe(0);
});

test("the choice follows the machine both ways", () => {
  const steps = sharedSteps((step) => (step > 5000 && step < 12_000 ? 2 : 0.6));
  expect(shareOf(steps.slice(5100, 12_000))).toBeLessThan(0.05);
  expect(shareOf(steps.slice(14_000))).toBeGreaterThan(0.95);
});
