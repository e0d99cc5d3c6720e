import fc from "fast-check";
import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { bulkRange, histogram, presentValues, roundBins } from "../src/histogram.js";
import { reportToHtml } from "../src/index.js";
import { fullReport, times } from "./reports.js";

const bare = { title: "title", verdict: { headline: "headline" } };
const select = (report, selector) => [...parseHTML(reportToHtml(report)).document.querySelectorAll(selector)];
const texts = (report, selector) => select(report, selector).map(({ textContent }) => textContent);

test("the verdict comes first, and absent sections are left out", () => {
  expect(texts(fullReport(), "h1, h2")).toEqual([
    ...["headline", "What to do next", "Warnings", "Shifted columns", "Class shares", "Weights", "Candidates"],
    ...["Calibration", "Rules", "Least familiar rows", "Latent domains"],
  ]);
  expect(texts(bare, "h1, h2")).toEqual(["headline"]);
});

test("a page stays small for a million rows, and for hundreds of everything else", () => {
  expect(reportToHtml(fullReport({ rows: 1_000_000, count: 2 })).length).toBeLessThan(60_000);
  const html = reportToHtml(fullReport({ count: 500 }));
  expect(html.length).toBeLessThan(300_000);
  expect(html).toContain("And 488 more, not shown.");
});

test("rounded values fill their bins evenly, and a far outlier does not squeeze them", () => {
  const values = presentValues([...times(1000, (at) => (at % 100) / 10), null, NaN]);
  const { range, count } = roundBins(bulkRange([values]), 10);
  expect(histogram(values, range, count).map(({ share }) => share)).toEqual(times(10, () => 0.1));
  expect(bulkRange([presentValues([...values, 1e9])])[1]).toBeLessThan(20);
});

test("any finite or missing values can be drawn", () => {
  const values = fc.array(fc.option(fc.oneof(fc.double(), fc.integer(), fc.double({ min: 1, max: 1 + 1e-14 }))), {
    maxLength: 30,
    size: "max",
  });
  fc.assert(
    fc.property(values, values, (source, target) => {
      const html = reportToHtml({ ...bare, shift: { columns: [{ name: "x", source, target }] } });
      expect(html).not.toMatch(/NaN|undefined|Infinity/);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test("the weights' summary is exact", () => {
  const report = { ...bare, weights: { values: [...times(18, () => 1), 11, 11] } };
  expect(texts(report, "section > p")[0]).toBe("The heaviest 2 of the 20 rows carry 55% of the weight.");
});

test("the map of domains keeps the two directions in which they differ most, on one scale", () => {
  const means = [-4, 4].flatMap((far) => [-1, 1].map((near) => [0.01 * far * near, near, 0, far]));
  const vectors = means.map((mean, at) => ({ name: `site ${at}`, isTarget: false, mean }));
  const dots = select({ ...bare, domains: { vectors } }, "circle");
  const [across, down] = ["cx", "cy"].map((axis) => {
    const places = dots.map((dot) => Number(dot.getAttribute(axis)));
    return Math.max(...places) - Math.min(...places);
  });
  expect(across / down).toBeCloseTo(4, 1);
});

test.each([
  [{ title: "title" }, /lacks its title or verdict/],
  [{ ...bare, weights: { values: [1, -1, 3] } }, /weights\.values/],
  [{ ...bare, domains: { vectors: [[1], [1, 2]].map((mean) => ({ name: "a", mean })) } }, /differ in length/],
])("bad report %# is refused", (report, message) => expect(() => reportToHtml(report)).toThrow(message));
