import { readFileSync } from "node:fs";
import { tf, useBackend } from "@shiftwise/backend";
import { distributionFor } from "@shiftwise/model/parts";
import { describe, expect, test } from "vitest";
import { fitTable, inspectModel, loadModel, verify } from "../src/index.js";
import { POSTERIORS } from "../src/learners/posteriors.js";
import { fitBriefly, fitWithoutTrials } from "./short-fit.js";
import { asTable, codes, mean, records } from "./tables.js";

const reference = JSON.parse(readFileSync(new URL("../../model/test/fixtures/families.json", import.meta.url), "utf8"));

test.each(reference.cases)("$family.name at $label has SciPy's gradients in float32", async (wanted) => {
  await useBackend();
  const { shape, settings } = distributionFor({
    centre: 0,
    scale: 1,
    range: { least: 1, top: 1, spread: 1 },
    ...wanted.family,
  });
  const logDensity = (mean, noise) => shape.negLogDensity(tf.scalar(wanted.label), mean, noise, settings).neg();
  const gradients = tf.tidy(() =>
    tf
      .grads(logDensity)([tf.scalar(wanted.mean), tf.scalar(wanted.noise)])
      .map((each) => each.dataSync()[0]),
  );
  [wanted.byMean, wanted.byNoise].forEach((slope, at) =>
    expect(Math.abs(gradients[at] - slope)).toBeLessThan(0.05 * Math.abs(slope) + 1e-6),
  );
});

test("a student's interval widens as far above a far value's prediction as below it", async () => {
  const rows = records(1, 300, (normal, random) => ((a) => ({ a, y: 50 * a - 25 + 0.1 * normal() }))(random.uniform()));
  const { model } = await fitWithoutTrials(asTable(rows), { label: "y", family: "student", learner: "linear" });
  const { prediction, lower, upper } = model.predictOne({ a: 2 });
  expect(prediction - lower).toBeGreaterThan(20);
  expect(upper - prediction).toBeCloseTo(prediction - lower, 6);
});

const exponential = (random) => -Math.log(1 - random.uniform());
function poisson(rate, random) {
  let count = 0;
  for (let time = exponential(random); time < rate; time += exponential(random)) count++;
  return count;
}
const chanceOfZero = (b) => 1 / (1 + Math.exp(1.5 * b));

/** Each draws a label with this mean. */
const DRAWS = {
  normal: (truth, normal) => truth + normal(),
  student: (truth, normal) => truth + normal() / Math.hypot(normal(), normal(), normal()),
  lognormal: (truth, normal) => truth * Math.exp(0.8 * normal() - 0.32),
  gamma: (truth, _, random) => (truth * (exponential(random) + exponential(random))) / 2,
  count: (truth, _, random) => poisson((truth * (exponential(random) + exponential(random))) / 2, random),
  hurdle: (truth, _, random, b) =>
    random.uniform() < chanceOfZero(b)
      ? 0
      : (truth * (exponential(random) + exponential(random))) / 2 / (1 - chanceOfZero(b)),
};
const FAMILIES = Object.keys(DRAWS);
const truthOf = (family, { a, b }) =>
  family === "normal" || family === "student" ? 2 * a + b : 4 * Math.exp(0.7 * a + 0.5 * b);
const rowsOf = (family, seed, count) =>
  records(seed, count, (normal, random) => {
    const row = { a: normal(), b: normal() };
    return { ...row, y: DRAWS[family](truthOf(family, row), normal, random, row.b) };
  });
const options = { label: "y", task: "regression" };

const fits = new Map();
/** The default fit of 2,000 rows, with fewer steps. */
const fitted = (family) =>
  fits.get(family) ??
  fits.set(family, fitBriefly(asTable(rowsOf(family, 1, 2000)), options, { steps: 1200 })).get(family);

describe.each(FAMILIES)("%s labels", (family) => {
  const fresh = rowsOf(family, 2, 5000);

  test("get their own family from auto, with the reason, and it is saved", async () => {
    const { model, report } = await fitted(family);
    expect(report).toMatchObject({ family, compiled: true });
    expect(report.reasons.at(-1)).toMatch(new RegExp(`^The family is ${family}.*held-out labels was: normal`));
    const loaded = await loadModel(await model.toBytes());
    expect(inspectModel(loaded).family).toBe(family);
    expect(loaded.predictOne(fresh[0])).toEqual(model.predictOne(fresh[0]));
  });

  test("get their mean, and quantiles that hold in each fifth of the predictions", async () => {
    const { model } = await fitted(family);
    const { prediction, lower, upper, quantiles } = await model.predict(fresh, { quantiles: [0.95, 0.05, 0.5] });
    const truths = fresh.map((row) => truthOf(family, row));
    const spread = Math.sqrt(mean(truths.map((truth) => (truth - mean(truths)) ** 2)));
    expect(Math.abs(mean(prediction) - mean(truths))).toBeLessThan(0.07 * spread);
    expect(Math.sqrt(mean(truths.map((truth, row) => (truth - prediction[row]) ** 2)))).toBeLessThan(0.2 * spread);
    lower.forEach((end, row) => expect(quantiles[1].values[row]).toBeCloseTo(end, 6));

    const order = [...fresh.keys()].sort((first, second) => prediction[first] - prediction[second]);
    for (const fifth of [0, 1, 2, 3, 4].map((at) => order.slice(1000 * at, 1000 * (at + 1)))) {
      // With ties at an end, the share strictly past it is at most the level, and the share up to it at least that.
      for (const [values, level] of [
        [lower, 0.05],
        [quantiles[2].values, 0.5],
        [upper, 0.95],
      ]) {
        const slack = level === 0.5 ? 0.08 : 0.04;
        expect(mean(fifth.map((row) => fresh[row].y < values[row]))).toBeLessThan(level + slack);
        expect(mean(fifth.map((row) => fresh[row].y <= values[row]))).toBeGreaterThan(level - slack);
      }
    }
  });

  test("keep quantiles in order and in the support, and do not explode, however far the row", async () => {
    const { model } = await fitted(family);
    const far = [-1e6, -30, -5, 0, 5, 30, 1e6].flatMap((a) => [a, -a, null].map((b) => ({ a, b })));
    const { prediction, quantiles } = await model.predict(far, {
      quantiles: [0.001, 0.05, 0.4, 0.5, 0.6, 0.95, 0.999],
    });
    const top = Math.max(...rowsOf(family, 1, 2000).map(({ y }) => y));
    expect(Math.max(...prediction.map(Math.abs))).toBeLessThan(30 * top);
    far.forEach((_, row) => {
      const own = quantiles.map(({ values }) => values[row]);
      expect(own).toEqual(own.toSorted((first, second) => first - second));
      expect(own.every(family === "count" ? Number.isInteger : Number.isFinite)).toBe(true);
      if (family !== "normal" && family !== "student")
        expect(Math.min(own[0], prediction[row])).toBeGreaterThanOrEqual(0);
    });
  });
});

test("a family's intervals are clearly sharper than a normal's on skewed labels", async () => {
  const plain = await fitBriefly(
    asTable(rowsOf("lognormal", 1, 2000)),
    { ...options, family: "normal" },
    { steps: 1200 },
  );
  const fresh = rowsOf("lognormal", 2, 5000);
  const [own, other] = await Promise.all(
    [(await fitted("lognormal")).model, plain.model].map((model) => model.evaluate(fresh)),
  );
  expect(own.intervalScore).toBeLessThan(0.93 * other.intervalScore);
  // The label was never negative, so not even the normal's bound is.
  expect(Math.min(...(await plain.model.predict(fresh)).lower)).toBe(0);
});

test("a hurdle gives the chance of zero, and its quantiles agree with that", async () => {
  const { model } = await fitted("hurdle");
  for (const b of [-1.5, 0, 1.5]) {
    const { p_zero: zero, ...row } = model.predictOne({ a: 0, b }, { quantiles: [0.3, 0.7] });
    expect(Math.abs(zero - chanceOfZero(b))).toBeLessThan(0.08);
    expect([row["q_0.3"] === 0, row["q_0.7"] === 0]).toEqual([zero >= 0.3, zero >= 0.7]);
  }
});

test("a named family still gives the mean when the errors have another shape", async () => {
  // The log of an exponential has a long lower tail, and a log-normal's mean is then 28% too high.
  const rows = records(1, 3000, (normal) => ({ a: normal() }));
  const noise = records(2, 3000, (_, random) => exponential(random));
  const table = asTable(rows.map(({ a }, row) => ({ a, y: Math.exp(0.3 * a) * noise[row] })));
  const { model } = await fitWithoutTrials(table, { ...options, family: "lognormal" }, { steps: 600 });
  expect(model.predictOne({ a: 0 }).prediction).toBeCloseTo(1, 0.8);
});

test("a named Student's t still gives the mean of a skewed label", async () => {
  const { model, report } = await fitBriefly(asTable(rowsOf("hurdle", 1, 2000)), { ...options, family: "student" });
  const { bias } = await model.evaluate(rowsOf("hurdle", 2, 5000));
  expect([Math.abs(bias) < 0.5, report.reasons.at(-1)]).toEqual([true, expect.stringContaining("least squares")]);
});

describe("a label in proportion to a skewed column", () => {
  const towns = (seed, count) =>
    records(seed, count, (normal) => {
      const people = Math.exp(10 + 1.3 * normal());
      return { people, y: Math.round(1e4 * people * Math.exp(0.15 * normal())) };
    });

  test("is predicted well for small rows too, though a line fits it and it runs to billions", async () => {
    const { model } = await fitBriefly(asTable(towns(1, 1500)), options, { steps: 1200 });
    for (const people of [1e4, 3e4, 3e5])
      expect(model.predictOne({ people }).prediction / (1e4 * people)).toBeCloseTo(1, 0.5);
  });

  test("keeps a positive mean and a modest bound when a rule forbids the link", async () => {
    const knowledge = [{ slope: { column: "people", min: 0, max: 2e4 } }];
    const { model } = await fitBriefly(asTable(towns(1, 1500)), { ...options, family: "gamma", knowledge });
    const { prediction, upper } = await model.predict([300, 1000, 3000].map((people) => ({ people })));
    expect(Math.min(...prediction)).toBeGreaterThan(0);
    expect(Math.max(...upper)).toBeLessThan(1e4 * 3e4);
  });
});

test("a floor on a hurdle's mean leaves its zeros, and few rows do not rule out the rest", async () => {
  const fresh = rowsOf("hurdle", 2, 2000);
  const knowledge = [{ bounds: { min: 3 } }];
  const { model } = await fitBriefly(asTable(rowsOf("hurdle", 1, 1000)), { ...options, family: "hurdle", knowledge });
  expect(model.predictOne({ a: -1, b: -1 })).toMatchObject({ prediction: 3, lower: 0 });
  const few = await fitBriefly(asTable(rowsOf("hurdle", 1, 25)), { ...options, family: "hurdle" }, { steps: 3000 });
  expect(Math.max(...(await few.model.predict(fresh)).chanceOfZero)).toBeLessThan(0.9);
});

const OTHERS = FAMILIES.slice(1);
// Each family meets each posterior once.
test.each(OTHERS.flatMap((family) => Object.keys(POSTERIORS).map((posterior) => [family, posterior])))(
  "%s trains compiled under %s, and keeps a rule that the labels oppose",
  async (family, posterior) => {
    const knowledge = [{ decreasing: "b" }];
    const table = asTable(rowsOf(family, 1, 300));
    const { model, report } = await fitWithoutTrials(
      table,
      { ...options, family, posterior, knowledge },
      { steps: 250 },
    );
    expect(report).toMatchObject({ family, compiled: true, rules: [{ status: "proved" }] });
    const at = (a, b) => model.predictOne({ a, b }).prediction;
    expect(at(1, 0) - at(-1, 0)).toBeGreaterThan(
      0.3 * (truthOf(family, { a: 1, b: 0 }) - truthOf(family, { a: -1, b: 0 })),
    );
    expect(at(0, 2)).toBeLessThanOrEqual(at(0, -2));
    expect(model.predictOne({ a: 0, b: 0 }).epistemic).toBeLessThan(4);
  },
);

test.each([
  ["count", [{ increasing: "a" }, { bounds: { max: 9 } }, { when: { b: { min: 1 } }, then: { min: 3 } }]],
  ["gamma", [{ slope: { column: "a", min: 0.5, max: 2 } }]],
  ["hurdle", [{ concave: "a" }, { increasing: "b" }]],
  ["lognormal", [{ convex: "a" }]],
])("%s proves %j in a blend, and covers", async (family, knowledge) => {
  const { model } = await fitBriefly(
    asTable(rowsOf(family, 1, 1000)),
    { ...options, family, knowledge },
    { steps: 400 },
  );
  expect(verify(model).rules.map(({ status }) => status)).toEqual(knowledge.map(() => "proved"));
  expect((await model.evaluate(rowsOf(family, 2, 2000))).coverage).toBeGreaterThan(0.84);
});

test("a soft rule acts on the mean, through the link", async () => {
  const knowledge = [{ bounds: { max: 5 }, accept: 0.05 }];
  const { model } = await fitWithoutTrials(asTable(rowsOf("gamma", 1, 500)), {
    ...options,
    family: "gamma",
    knowledge,
  });
  const { prediction } = await model.predict(rowsOf("gamma", 2, 1000));
  expect(mean(prediction.map((value) => value > 5.5))).toBeLessThan(0.1);
  expect(Math.max(...prediction)).toBeGreaterThan(4);
});

describe("going on from a model with a link", () => {
  const tripled = (seed, count) => rowsOf("gamma", seed, count).map((row) => ({ ...row, y: 3 * row.y }));

  test("a few labels scale its level", async () => {
    const { model, report } = await fitTable(asTable(tripled(3, 40)), {
      ...options,
      from: (await fitted("gamma")).model,
    });
    const { bias, coverage } = await model.evaluate(tripled(4, 2000));
    expect(report.family).toBe("gamma");
    expect(Math.abs(bias)).toBeLessThan(0.25 * mean(tripled(4, 2000).map(({ y }) => y)));
    expect(coverage).toBeGreaterThan(0.85);
  });

  test("a student learns the blend's means", async () => {
    const from = (await fitted("gamma")).model;
    const { model } = await fitTable(asTable(rowsOf("gamma", 3, 200)), { ...options, from, method: "distill" });
    for (const a of [-1, 1])
      expect(model.predictOne({ a, b: 0 }).prediction / from.predictOne({ a, b: 0 }).prediction).toBeCloseTo(1, 0.5);
  });

  test("a label outside its family is refused, with the row and the mend", async () => {
    const table = asTable([...tripled(3, 5), { a: 0, b: 0, y: -2 }]);
    await expect(fitTable(table, { ...options, from: (await fitted("gamma")).model })).rejects.toThrow(
      /6: "y" is -2, but under the family "gamma" each label must be above 0\. Correct it, or fit anew without --from/,
    );
  });
});

test.each([
  [{ family: "count" }, /each label must be a whole number, 0 or more\. Correct it, or leave out --family/],
  [{ family: "beta" }, /no family "beta"\. Choose from auto, normal, student, count/],
  [{ exposure: "a" }, /the exposure "a" is "-.*"\. Give a number above 0/],
  [{ weight: "a" }, /the weight "a" is "-.*"\. Give a number of 0 or more/],
  [{ weight: "y" }, /"y" is the label, so it cannot be the weight/],
])("%j is refused", (given, message) =>
  expect(fitTable(asTable(rowsOf("gamma", 1, 30)), { ...options, ...given })).rejects.toThrow(message),
);

test("labels that never came near 0 do not stop a trend from crossing it", async () => {
  const rows = records(1, 300, (normal) => ({ a: normal() })).map(({ a }, row) => ({
    a,
    y: 50 + 10 * a + Math.sin(row * row),
  }));
  const { model } = await fitBriefly(asTable(rows), options);
  expect(model.predictOne({ a: -7 }).prediction).toBeLessThan(-10);
  expect(model.predictOne({ a: -4.5 }).lower).toBe(0);
});

describe("an exposure", () => {
  const policies = (seed, count) =>
    records(seed, count, (normal, random) => {
      const [a, years] = [normal(), Math.exp(normal())];
      return { a, years, y: poisson(years * 0.5 * Math.exp(0.6 * a), random) };
    });

  test.each(["auto", "normal"])("scales the prediction exactly under the family %s", async (family) => {
    const fit = await fitBriefly(asTable(policies(1, 2000)), {
      ...options,
      family,
      exposure: "years",
      knowledge: [{ increasing: "a" }],
    });
    const model = await loadModel(await fit.model.toBytes());
    expect([fit.report.family, model.inputs]).toEqual([family === "auto" ? "count" : family, ["a", "years"]]);
    const at = (years) => model.predictOne({ a: 1, years }).prediction;
    expect(at(1) / (0.5 * Math.exp(0.6))).toBeCloseTo(1, 0.6);
    expect(at(1000) / at(1)).toBeCloseTo(1000, 6);
    const { coverage, rmse } = await model.evaluate(policies(2, 3000));
    expect(coverage).toBeGreaterThan(0.88);
    expect(fit.report.baseline.model / rmse).toBeCloseTo(1, 0.3);
    expect(verify(model).rules[0].status).toBe("proved");
    expect(() => model.predictOne({ a: 1 })).toThrow(/"years".*the exposure/);
  });
});

describe("weights", () => {
  // The rows that count have a higher level and less noise, and nothing else tells them apart.
  const survey = (seed, count) =>
    records(seed, count, (normal, random) => {
      const [a, counts] = [normal(), random.uniform() < 0.5];
      return { a, w: counts ? 500 : 1, y: a + (counts ? 3 + 0.5 * normal() : 3 * normal()) };
    });

  test("set the mean, the doubt, the expected score and the scores", async () => {
    const fresh = survey(2, 3000);
    const { model, report } = await fitBriefly(asTable(survey(1, 2000)), {
      ...options,
      weight: "w",
      target: asTable(fresh.map(({ a }) => ({ a }))),
    });
    const { prediction, lower, upper } = model.predictOne({ a: 0 });
    expect(model.inputs).toEqual(["a"]);
    expect(prediction).toBeCloseTo(3, 0.6);
    expect((upper - lower) / (2 * 1.645 * 0.5)).toBeCloseTo(1, 0.4);
    const scores = await model.evaluate(fresh);
    expect(scores).toMatchObject({ weight: "w", coverage: expect.closeTo(0.9, 1), rmse: expect.closeTo(0.53, 1) });
    expect([report.expected.value, report.baseline.model]).toEqual([
      expect.closeTo(0.53, 0.7),
      expect.closeTo(0.53, 0.7),
    ]);
    expect(codes(await model.evaluate(fresh.map(({ a, y }) => ({ a, y }))))).toEqual(["NO_WEIGHTS", "LOW_COVERAGE"]);
  });

  test("of 0 leave no trace of their rows", async () => {
    const rows = survey(1, 100);
    const spoiled = [...rows, { a: 90, w: 0, y: 1e6 }];
    const [first, second] = await Promise.all(
      [rows, spoiled].map((each) => fitWithoutTrials(asTable(each), { ...options, weight: "w" }, { steps: 100 })),
    );
    expect(second.model.predictOne({ a: 1 })).toEqual(first.model.predictOne({ a: 1 }));
  });

  test.each([true, false])("set the expected accuracy, if the target has them (%s) or not", async (hasWeights) => {
    // The rows that count are the easy ones.
    const cases = (seed, count) =>
      records(seed, count, (normal, random) => {
        const a = normal();
        return { a, w: Math.abs(a) > 1.2 ? 50 : 1, y: random.uniform() < 1 / (1 + Math.exp(-1.5 * a)) ? "yes" : "no" };
      });
    const fresh = cases(2, 3000);
    const target = asTable(fresh.map(({ a, w }) => (hasWeights ? { a, w } : { a })));
    const { model, report } = await fitBriefly(asTable(cases(1, 3000)), { label: "y", weight: "w", target });
    expect(report.expected.value).toBeCloseTo((await model.evaluate(fresh)).accuracy, 1);
  });

  test("set the chances of classes", async () => {
    const rows = records(1, 1000, (normal, random) => ({ a: normal(), y: random.uniform() < 0.5 ? "yes" : "no" }));
    const { model } = await fitBriefly(asTable(rows.map((row) => ({ ...row, w: row.y === "no" ? 9 : 1 }))), {
      label: "y",
      weight: "w",
    });
    expect(model.predictOne({ a: 0 }).p_yes).toBeCloseTo(0.1, 1.3);
  });
});
