import { createKey, randomStream } from "@shiftwise/core";
import { expect, test } from "vitest";
import { runDigits } from "../src/benchmarks/mnist-usps.js";

/** An upright or a level bar, across the central `box` pixels of a square image. */
function bars(rows, side, box) {
  const random = randomStream(createKey(rows));
  const y = Int32Array.from({ length: rows }, (_, row) => row % 2);
  const data = Float32Array.from({ length: rows * side * side }, (_, at) => {
    const places = [at % side, Math.floor(at / side) % side].map((pixel) => Math.abs(pixel + 0.5 - side / 2) / box);
    const label = y[Math.floor(at / side / side)];
    return (places[label] < 0.15 && places[1 - label] < 0.5 ? 0.9 : 0) + 0.1 * random.uniform();
  });
  return { x: { rows, cols: side * side, data }, y, height: side, width: side };
}

test("accuracies are those on cropped images, and gains those on plain ones", async () => {
  const usps = async () => ({ train: bars(60, 16, 16), test: bars(40, 16, 16) });
  const { metrics, plain, cropped } = await runDigits(bars(100, 28, 20), usps, { quick: true, log: () => {} });
  for (const method of ["sourceOnly", "dann", "wdgrl"]) expect(metrics[method], method).toBeGreaterThan(0.9);
  for (const method of ["importance", "dann", "wdgrl", "tat", "tlda", "coral", "mmd"]) {
    expect(metrics[method]).toBe(cropped.mean[method]);
    expect(metrics[`${method}Gain`]).toBeCloseTo(plain.mean[method] - metrics.plainSourceOnly, 10);
  }
});
