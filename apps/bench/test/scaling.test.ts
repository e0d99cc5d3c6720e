import { expect, test } from "vitest";
import { scaling } from "../src/benchmarks/scaling.js";

test("scaling gives each command's growth, from what its own process used", async () => {
  const { metrics, usual, tenfold } = await scaling.run({ quick: true, validate: false, log: () => {} });
  for (const name of ["fit", "predict", "diagnose", "monitor", "explain"]) {
    expect(usual[name].megabytes).toBeGreaterThan(30);
    expect(tenfold[name].megabytes).toBeLessThan(1000);
    expect(metrics[`${name}TimeGrowth`]).toBe(tenfold[name].seconds / usual[name].seconds);
    expect(metrics[`${name}MemoryGrowth`]).toBeLessThan(12);
  }
});
