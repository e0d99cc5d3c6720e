import { expect, test } from "vitest";
import { summariseHarm } from "../src/benchmarks/harm.js";
import { CAUSES, simulateShift } from "../src/harm/simulate.js";

test("the figures count harm from 1.1 times the loss, and the gain only between well separated classes", () => {
  const row = (cause, auto, more) => ({ cause, auto, sourceOnly: 1, coverage: 0.9, expectedInRange: true, ...more });
  const { metrics, byCause } = summariseHarm([
    row("real move", 1.09),
    row("real move", 1.4),
    row("label shift", 0.7, { labelShift: 0.6, separation: 4 }),
    row("label shift", 1, { labelShift: 0.5, separation: 2 }),
  ]);
  expect(metrics).toMatchObject({ shareHarmed: 0.25, worstHarm: 1.4, overlappingGainKept: 0 });
  expect(metrics.labelShiftGainKept).toBeCloseTo(0.75, 9);
  expect(byCause["real move"].shareHarmed).toBe(0.5);
});

test("the shifts have every cause, shape and size, and repeat under their seeds", () => {
  const scenarios = Array.from({ length: 40 }, (_, at) => simulateShift(at + 1).scenario);
  const values = (field) => new Set(scenarios.map((scenario) => scenario[field]));
  expect(values("cause")).toEqual(new Set(CAUSES));
  expect(values("shape")).toEqual(new Set(["normal", "skewed", "clustered", "discrete", "mixed"]));
  expect([values("isLarge").size, Math.min(...values("columns")), Math.max(...values("columns"))]).toEqual([2, 1, 20]);
  expect(simulateShift(7)).toEqual(simulateShift(7));
});
