import { createKey, randomStream } from "@shiftwise/core";
import { rotateImages, tableFromRecords } from "@shiftwise/datasets";
import { expect, test } from "vitest";
import { anglePlot } from "../src/benchmarks/angle-plot.js";
import { hiddenRule } from "../src/benchmarks/hidden-rule.js";
import { alongFirstComponent, runRotated } from "../src/benchmarks/rotated-mnist.js";
import { compareDetectors } from "../src/benchmarks/unseen-anomalies.js";
import { splitDomains } from "../src/benchmarks/unseen-domains.js";

const QUICK = { quick: true, validate: false, log: () => {} };

test("the plot is an SVG document with a mark for each point", async () => {
  const svg = await anglePlot([0, 15, 30].map((angle) => ({ heldOut: 15, angle, z: angle / 10, sd: 0.2 })));
  expect(svg).toMatch(/^<svg [^>]*xmlns=.*15° held out/s);
  expect(svg.match(/<path [^>]*fill="#d1495b"/g)).toHaveLength(1);
});

test("points on a line are placed along it, rising with the angle", () => {
  const vectors = [1, 0, -1].map((at) => ({
    mean: Float64Array.of(7 + 3 * at, -4 * at),
    variance: Float64Array.of(4, 4),
  }));
  const { places, correlation } = alongFirstComponent(vectors, [0, 15, 30]);
  expect(correlation).toBeCloseTo(1);
  expect(places).toEqual([-5, 0, 5].map((z) => ({ z: expect.closeTo(z), sd: expect.closeTo(2) })));
});

test("on turned strokes, z follows the angle", async () => {
  const random = randomStream(createKey(1));
  const [rows, side] = [60, 8];
  const y = Int32Array.from({ length: rows }, (_, row) => row % 2);
  // A line across the middle, which class 1 has only the left half of.
  const data = Float32Array.from({ length: rows * side * side }, (_, at) => {
    const [line, column, label] = [Math.floor(at / side) % side, at % side, y[Math.floor(at / side ** 2)]];
    return 0.3 * random.uniform() + Number((line === 3 || line === 4) && (!label || column < 4));
  });
  const upright = { x: { rows, cols: side * side, data }, y, height: side, width: side };
  const { metrics } = await runRotated(
    [0, 15, 30, 45, 60, 75].map((degrees) => ({ ...rotateImages(upright, degrees), degrees })),
    QUICK,
  );
  expect(metrics.accuracy).toBeGreaterThan(0.9);
  expect(metrics.angleCorrelation).toBeGreaterThan(0.8);
});

test("latent domains find the hidden rule, and pooling does not", async () => {
  const { metrics } = await hiddenRule.run(QUICK);
  expect(metrics.accuracy).toBeGreaterThan(0.8);
  expect(metrics.pooling).toBeLessThan(0.7);
});

test("whole domains are held out, and validation never meets the test's", () => {
  const records = Array.from({ length: 80 }, (_, row) => ({ site: row % 8, dose: Math.sin(row), outcome: row % 8 }));
  const data = { table: tableFromRecords(records), label: "outcome", domain: "site" };
  const sites = (domains) => domains.flatMap(({ y }) => [...new Set(y)]);
  const [forTest, forValidation] = [false, true].map((validate) => splitDomains(data, 1, validate));
  expect([...sites(forTest.unseen), ...sites(forTest.sources)].sort()).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
  expect([...sites(forValidation.unseen), ...sites(forValidation.sources)]).toEqual(sites(forTest.sources));
  expect(forTest.unseen[0].x.cols).toBe(1);
});

test("a pooled autoencoder cannot tell another domain's rows, and a conditioned one can", async () => {
  const figures = await compareDetectors(createKey(1), true);
  expect(figures["latentDomain.foreign"]).toBeGreaterThan(0.9);
  expect(figures["pooling.foreign"]).toBeLessThan(0.75);
});
