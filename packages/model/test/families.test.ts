import { createKey, randomStream } from "@shiftwise/core";
import { describe, expect, test } from "vitest";
import { onNumbers } from "../src/distribution/cells.js";
import { logScale } from "../src/distribution/distribution.js";
import { distributionFor, FAMILIES } from "../src/families/registry.js";
import { linear } from "../src/predictors/linear.js";
import { linked, linkedMean, scaledLink } from "../src/predictors/link.js";
import reference from "./fixtures/families.json";

const of = (family) => distributionFor({ centre: 0, scale: 1, range: { least: 1e-9, top: 1e6, spread: 1 }, ...family });
const one = (value) => Float64Array.of(value);
const near = (value, wanted, share) => expect(Math.abs(value - wanted)).toBeLessThanOrEqual(share * Math.abs(wanted));

describe.each(reference.cases)("$family.name at $label, with mean $mean and noise $noise", (wanted) => {
  const { family, label, mean, noise } = wanted;

  test("has SciPy's log-density and standard deviation", () => {
    expect(-of(family).negLogDensity(one(label), one(mean), one(noise))[0]).toBeCloseTo(wanted.logDensity, 5);
    near(of(family).sd(one(mean), one(noise))[0], wanted.sd, family.name === "count" ? 1e-3 : 1e-7);
  });

  test("has SciPy's quantiles", () => {
    reference.levels.forEach((level, at) => {
      const [quantile] = of(family).quantiles(level, one(mean), one(noise));
      if (family.name === "count") expect(Math.round(quantile) + 0).toBe(wanted.quantiles[at]);
      else near(quantile, wanted.quantiles[at], 1e-5);
    });
  });
});

test("a count with no noise is Poisson's", () => {
  const poisson = 7 * Math.log(5) - 5 - Math.log(5040);
  expect(-of({ name: "count" }).negLogDensity(one(7), one(5), one(0))[0]).toBeCloseTo(poisson, 4);
});

test.each(FAMILIES.filter(({ shape }) => shape))(
  "$name's quantiles are finite and rise, for any mean and noise",
  ({ name }) => {
    const random = randomStream(createKey(1));
    const means = new Float64Array(200).map(() => Math.exp(5 * random.normal()));
    const noises = means.map(() => Math.exp(Math.min(3, 2 * random.normal() - 1)));
    const all = [1e-4, 0.05, 0.5, 0.95, 0.9999].map((level) => of({ name }).quantiles(level, means, noises));
    expect(all.flatMap((each) => [...each]).filter((value) => !Number.isFinite(value))).toEqual([]);
    for (let at = 1; at < all.length; at++)
      expect(all[at].filter((value, row) => value < all[at - 1][row])).toHaveLength(0);
  },
);

test("the own scale is a logarithm among the labels and a line past them, and is undone exactly", () => {
  const { to, from, unit } = logScale(1, 99, 1);
  expect([to(9), to(299), unit(9), unit(1e6)]).toEqual([Math.log(10), Math.log(100) + 2, 10, 100]);
  for (const label of [0, 9, 99, 1e5]) expect(from(to(label))).toBeCloseTo(label, 8);
});

describe("a link", () => {
  const link = { centre: 1, scale: 2, low: -3, high: 3 };
  const line = linear({ rows: 1, cols: 1, data: Float32Array.of(1) }, [0]);
  const x = { rows: 4, cols: 1, data: Float32Array.of(-1e6, 0, 1, 1e6) };

  test("is the exponential among the labels, and neither explodes nor reaches 0 past them", () => {
    const wanted = [Math.exp(-3) / (2e6 - 3), Math.E, Math.exp(3), Math.exp(3) * (1 + Math.log(4e6 - 3) / 2)];
    linked(line, link)
      .predict(x)
      .location.forEach((mean, at) => near(mean, wanted[at], 1e-6));
    onNumbers((output) => linkedMean(link, output), Float64Array.from(x.data)).forEach((mean, at) =>
      near(mean, wanted[at], 1e-12),
    );
    linked(line, scaledLink(link, 3))
      .predict(x)
      .location.forEach((mean, at) => near(mean, 3 * wanted[at], 1e-6));
  });

  test("keeps a direction, but proves no curvature and no limit on a slope", () => {
    expect(linked(line, link).effects(new Map([[0, 1]]))).toEqual([
      { low: 0, high: Infinity, isConvex: false, isConcave: false },
    ]);
  });
});
