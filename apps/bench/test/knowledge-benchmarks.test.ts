import { tf, useBackend } from "@shiftwise/backend";
import { createKey, randomStream } from "@shiftwise/core";
import { tableFromRecords } from "@shiftwise/datasets";
import { expect, test } from "vitest";
import { runClinicalRule } from "../src/benchmarks/clinical-rule.js";
import { runFairness } from "../src/benchmarks/fairness.js";
import { pendulum } from "../src/benchmarks/pendulum.js";
import { ruleSettings } from "../src/benchmarks/rule-settings.js";
import { advance, energy, simulate } from "../src/double-pendulum.js";

const settings = { quick: true, validate: false, log: () => {} };
const random = randomStream(createKey(1));
const table = (rows, make) => tableFromRecords(Array.from({ length: rows }, (_, row) => make(row)));

test("the simulated pendulum keeps its energy without friction, and loses some with it", async () => {
  await useBackend();
  const { x, y } = simulate(createKey(1), 200);
  const gains = (after) => [
    ...energy(tf.tensor(after))
      .sub(energy(tf.tensor(x)))
      .dataSync(),
  ];
  expect(Math.max(...gains(x.map((state) => advance(state, 0))).map(Math.abs))).toBeLessThan(1e-4);
  expect(Math.max(...gains(y))).toBeLessThan(0);
});

test("pendulum: the rule removes most of the energy that predictions gain, and its intervals cover", async () => {
  const { metrics } = await pendulum.run(settings);
  expect(metrics.violationRatio).toBeLessThan(0.2);
  expect(metrics.coverage).toBeGreaterThan(0.85);
  expect(metrics.logLoss).toBeLessThan(0);
});

test("rule-settings: a tuned rule lowers both the error and the violation", async () => {
  const { metrics } = await ruleSettings.run(settings);
  expect(metrics.tunedRmse).toBeLessThan(metrics.noRuleRmse / 2);
  expect(metrics.tunedWorstViolating).toBeLessThan(metrics.noRuleWorstViolating / 2);
});

test("fairness: on generated people, each arm closes its own gap", async () => {
  const people = table(4000, (row) => {
    const [sex, race, skill] = [random.integer(2), random.integer(3), random.normal()];
    return {
      split: row < 1000 ? "train" : "test",
      fnlwgt: row,
      sex,
      race,
      skill,
      income: 2 * skill + sex + race / 2 > 1,
    };
  });
  const { metrics } = await runFairness(people, settings);
  expect(metrics.parityGapWithoutRule).toBeGreaterThan(0.15);
  expect(Math.max(metrics.parityGap, metrics.raceParityGap)).toBeLessThan(0.09);
});

test("clinical-rule: on generated stays, the rule is kept", async () => {
  const stays = table(3000, (row) => {
    const [lactate, age] = [4 + random.normal(), random.normal()];
    const died = Number(random.uniform() < (lactate >= 6 ? 0.6 : age > 1 ? 0.4 : 0.05));
    return {
      set: row % 2 ? "a" : "b",
      recordid: row,
      Length_of_stay: 1,
      Survival: 1,
      Lactate_last: lactate,
      age,
      "In-hospital_death": died,
    };
  });
  expect((await runClinicalRule(stays, settings)).metrics.violationRatio).toBeLessThan(0.3);
});
