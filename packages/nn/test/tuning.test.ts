import { tf } from "@shiftwise/backend";
import { expect, test } from "vitest";
import { fit, gaussian, mlp, obey } from "../src/index.js";
import { rmse, table } from "./data.js";

// The labels follow y = x, and the knowledge says that no prediction is above 0.5, which 31% of them are.
const rows = (seed) => table(seed, 1000, 1, ([x], random) => x + 0.3 * random.normal());
const capped = (unit) => (h, x) => h(x).flatten().sub(0.5).relu().mul(unit);
const train = (term, data = {}) =>
  fit(
    { source: rows(1), ...data },
    { network: mlp([]), likelihood: gaussian({ noise: 0.3 }), terms: [term], steps: 3000 },
  );
const shareAbove = async (model, x) => (await model.predict(x)).mean.filter((mean) => mean > 0.5).length / x.length;

test.each([0.02, 0.15])("τ settles where a share of about %d breaks the rule", async (accept) => {
  const model = await train(obey(capped(1), { accept, tolerance: 0 }));
  const share = await shareAbove(model, rows(2).x);
  expect(model.members[0].terms["0/share"].data[0]).toBeLessThanOrEqual(accept);
  expect(share).toBeLessThan(accept + 0.03);
  expect(share).toBeGreaterThan(accept / 2 - 0.03);
});

test("a rule that may always be broken is relaxed, and an explicit τ is left alone", async () => {
  const { terms } = (await train(obey(capped(1), { accept: 1 }))).members[0];
  expect(terms["0/weight"].data[0]).toBeLessThan(terms["0/firstWeight"].data[0] / 10);
  const fixed = await train(obey(capped(1), { tau: 1000 }));
  expect(fixed.members[0].terms).toEqual({});
  expect(await shareAbove(fixed, rows(2).x)).toBeCloseTo(0.31, 1);
});

test("the units of φ do not matter", async () => {
  const [small, large] = await Promise.all([2 ** -20, 2 ** 20].map((unit) => train(obey(capped(unit)))));
  expect(await small.predict([1, 2])).toEqual(await large.predict([1, 2]));
});

test("the rule must hold on the target's rows too", async () => {
  const target = { x: rows(3).x.map(([x]) => x + 5) };
  expect(await shareAbove(await train(obey(capped(1), { tolerance: 0 }), { target }), target.x)).toBeLessThan(0.05);
});

test("a tuned term never trains on the rows on which it is measured", async () => {
  const seen = { trained: new Set(), measured: new Set() };
  const note = (set, { x }) => x.dataSync().forEach((id) => set.add(id));
  const term = {
    name: "spy",
    loss: ({ batch }) => (note(seen.trained, batch.source), tf.scalar(0)),
    tuning: { start: {}, adjust: () => ({}), measure: (_, [source]) => (note(seen.measured, source), {}) },
  };
  const ids = Array.from({ length: 50 }, (_, id) => id);
  await fit({ source: { x: ids, y: ids } }, { network: mlp([]), terms: [term], steps: 3, compile: false });
  expect([seen.trained.size, seen.measured.size, new Set([...seen.trained, ...seen.measured]).size]).toEqual([
    40, 10, 50,
  ]);
});

test("of three rules, the two that contradict each other are named, and compatible ones raise no warning", async () => {
  const floor = (h, x) => tf.sub(1, h(x).flatten()).relu();
  const ceiling = (h, x) => h(x).flatten().sub(0.5).relu();
  const loose = (h, x) => h(x).flatten().sub(1.5).relu();
  async function warningsOf(losses) {
    const warnings = [];
    const terms = losses.map((loss) => obey(loss, { tolerance: 0.01 }));
    await fit({ source: rows(4) }, { network: mlp([8]), terms, onWarning: (warning) => warnings.push(warning) });
    return warnings;
  }
  const warnings = await warningsOf([floor, loose, ceiling]);
  expect(warnings.map(({ code }) => code)).toContain("RULE_UNMET");
  expect(warnings.filter(({ code }) => code === "RULES_CONFLICT")).toEqual([
    { code: "RULES_CONFLICT", message: expect.stringContaining('"floor" and "ceiling"') },
  ]);
  expect(await warningsOf([floor, loose])).toEqual([]);
});

test.each([100, 300])("tuning does not drown the labels in a run of %d steps", async (steps) => {
  // The rule is true, but no network keeps it as closely as this in so few steps.
  const mirrored = (h, x) => h(x).sub(h(x.neg())).abs().flatten();
  const bowl = (seed) => table(seed, 300, 2, ([a, b], random) => a * a + a * b + 0.1 * random.normal());
  async function error(options) {
    const terms = [obey(Object.assign(mirrored, { tau: 1, tolerance: 0.001 }), options)];
    const model = await fit({ source: bowl(1) }, { network: mlp([32, 32]), terms, steps });
    return rmse((await model.predict(bowl(2).x)).mean, bowl(2).y);
  }
  expect(await error({})).toBeLessThan(1.25 * (await error({ tau: 1 })));
});
