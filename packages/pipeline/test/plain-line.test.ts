import { logLoss, squaredError, tweedie } from "@shiftwise/boost";
import { toMatrix } from "@shiftwise/core";
import { verify } from "@shiftwise/model";
import { describe, expect, test } from "vitest";
import { fitTable } from "../src/index.js";
import { fitLine } from "../src/learners/plain-line.js";
import { asTable, records } from "./tables.js";

/** `make` gives a row's cells, and then its label. */
function line(count, make, loss, options = {}) {
  const rows = records(1, count, make);
  const x = toMatrix(rows.map((row) => row.slice(0, -1)));
  const labels = { y: Float64Array.from(rows, (row) => row.at(-1)), loss, weights: options.weights };
  const { kernel, bias } = fitLine(x, labels, { curves: [], classes: 0, precision: 1, ...options });
  return [...kernel, ...bias];
}
const near = (values, within) => values.map((value) => expect.closeTo(value, -Math.log10(2 * within)));
const withColumns = (label) => (normal, random) => ((a, b) => [a, b, label(a, b, random)])(normal(), normal());

describe("the plain line", () => {
  test("finds an exact line, along columns that go together", () => {
    const make = (normal) => ((a, b) => [a, a + b, 2 * a - (a + b) + 3])(normal(), normal());
    expect(line(200, make, squaredError())).toEqual(near([2, -1, 3], 0.005));
  });

  test("counts a row as often as its weight says", () => {
    let row = 0;
    const make = withColumns((a) => (row++ % 2 ? a : -a));
    const weights = Float64Array.from({ length: 2000 }, (_, at) => (at % 2 ? 3 : 1));
    expect(line(2000, make, squaredError(), { weights })).toEqual(near([0.5, 0, 0], 0.06));
  });

  test("shrinks a slope as the ridge's closed form does", () => {
    // With x = ±1, and y = x plus a noise of variance 1, the slope b has b (1 + precision / n × (1 + (1 − b)²)) = 1.
    let row = 0;
    const make = () => ((x, noise) => [x, x + noise])(row % 2 ? 1 : -1, row++ % 4 < 2 ? 1 : -1);
    expect(line(100, make, squaredError(), { precision: 80 })).toEqual(near([0.5, 0], 0.005));
  });

  test("finds the log of a mean, whatever the tail", () => {
    const make = withColumns((a, b, random) => -Math.exp(0.8 * a - 0.3 * b + 1) * Math.log(random.uniform()));
    expect(line(5000, make, tweedie(1.5))).toEqual(near([0.8, -0.3, 1], 0.06));
  });

  test("gives the second of two classes its log-odds", () => {
    const make = withColumns((a, b, random) => Number(random.uniform() < 1 / (1 + Math.exp(-2 * a + b + 1))));
    expect(line(8000, make, logLoss(2), { classes: 2 })).toEqual(near([0, 2, 0, -1, 0, -1], 0.12));
  });

  test("finds the gaps between the logits of three", () => {
    const gumbel = (random) => -Math.log(-Math.log(random.uniform()));
    const make = withColumns((a, b, random) => {
      const scores = [0, a, -b].map((logit) => logit + gumbel(random));
      return scores.indexOf(Math.max(...scores));
    });
    const found = line(8000, make, logLoss(3), { classes: 3 });
    const gaps = found.map((value, at) => value - found[at - (at % 3)]);
    expect(gaps).toEqual(near([0, 1, 0, 0, 0, -1, 0, 0, 0], 0.12));
  });

  test("stops a slope at 0 where a rule is against the labels", () => {
    const curves = [0, 1].map((feature) => ({ features: [feature], weights: [1], output: 0, min: 0 }));
    const [first, second] = line(
      2000,
      withColumns((a, b) => a - b),
      squaredError(),
      { curves },
    );
    expect([first, second]).toEqual([expect.closeTo(1, 1), 0]);
  });
});

describe("a quick fit", () => {
  const rows = (seed, count, bend = 2) =>
    records(seed, count, (normal, random) => {
      const [a, b, grade] = [normal(), normal(), random.integer(3)];
      return { a, b, grade: "CBA"[grade], y: 2 * a + bend * Math.abs(a) + b + grade + 0.1 * normal() };
    });
  const quick = (count, options, bend) =>
    fitTable(asTable(rows(1, count, bend)), { label: "y", effort: "quick", ...options });
  const learnersIn = ({ report }) => report.candidates.map(({ name }) => name);

  test("has trees and a line, and proves its rules", async () => {
    const knowledge = [{ increasing: "b" }, { increasing: "grade", order: ["C", "B", "A"] }];
    const fitted = await quick(1000, { knowledge });
    expect(learnersIn(fitted)).toEqual(["forest of boosted trees", "linear model", "blend"]);
    expect(verify(fitted.model).rules.map(({ status }) => status)).toEqual(["proved", "proved"]);
  });

  test("takes neither its family nor its doubt from trees that the line beats", async () => {
    const { model, report } = await quick(2000, {}, 0);
    const { rmse, meanWidth } = await model.evaluate(asTable(rows(2, 500, 0)));
    expect([learnersIn({ report })[0], report.family]).toEqual(["network", "normal"]);
    expect(rmse).toBeLessThan(0.15);
    expect(meanWidth).toBeLessThan(0.5);
  });

  test.each([
    ["few rows", 200, {}],
    ["a rule that trees cannot keep", 1000, { knowledge: [{ convex: "a" }] }],
    ["another posterior", 1000, { posterior: "map" }],
  ])("keeps its network for %s", async (_, count, options) => {
    expect(learnersIn(await quick(count, options))).toContain("network");
  });
});
