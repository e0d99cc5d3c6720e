import { RULE_KINDS } from "@shiftwise/model/parts";
import { ensemble } from "@shiftwise/variational";
import { expect, onTestFinished, test, vi } from "vitest";
import { loadModel } from "../src/index.js";
import { POSTERIORS } from "../src/learners/posteriors.js";
import { METHODS } from "../src/methods/registry.js";
import { unlabelled } from "./shifts.js";
import { fitWithoutTrials } from "./short-fit.js";
import { asTable, codes, records } from "./tables.js";

const TASKS = ["classification", "regression"];
const posteriors = Object.keys(POSTERIORS);

/** The labels oppose each of these, so a fit that left its rule out would break it. None takes away the effect of `a`. */
const RULES = {
  increasing: { increasing: "c" },
  decreasing: { decreasing: "b" },
  ignore: { ignore: "c" },
  irrelevant: { irrelevant: "c" },
  convex: { convex: "a" },
  concave: { concave: "c" },
  slope: { slope: { column: "c", min: 0, max: 1 } },
  parity: { parity: "group" },
  bounds: { bounds: { min: 0.4 } },
  when: { when: { c: { min: 0.8 } }, then: { min: 0.45 } },
};
const kinds = Object.keys(RULES);

/** `b` stands in for the group. An amount has a mean of 0.5 and a standard deviation of 0.15. */
const rowsOf = (seed, count, task) =>
  records(seed, count, (normal, random) => {
    const side = random.integer(2);
    const [a, b, c] = [normal(), 2 * side - 1 + 0.3 * normal(), normal()];
    const score = a + 0.35 * b - 0.35 * c + 0.1 * (c * c - a * a) + 0.1 * normal();
    const y = task === "regression" ? 0.5 + 0.134 * score : score > 0 ? "yes" : "no";
    return { a, b, c, group: ["u", "v"][side], site: `s${random.integer(2)}`, y };
  });

const combinations = TASKS.flatMap((task) =>
  Object.keys(METHODS).flatMap((method) => ((METHODS[method].task ?? task) === task ? { method, task } : [])),
).map((pair, at) => ({
  ...pair,
  posterior: posteriors[at % posteriors.length],
  kind: kinds[(at + Math.floor(at / 20)) % kinds.length],
}));

/** Two members combine with a method as five do, and posteriors.test.ts tries all five. */
function shrinkEnsembles() {
  const spy = vi.spyOn(POSTERIORS, "ensemble").mockImplementation(({ klWeight, steps, trial }) => ({
    posterior: ensemble({ members: trial ? 1 : 2, klWeight: 3 * klWeight }),
    steps,
  }));
  onTestFinished(() => spy.mockRestore());
}

test.each([
  ["posterior", posteriors],
  ["kind", Object.keys(RULE_KINDS)],
])("every %s meets both tasks and several methods", (key, names) => {
  for (const name of names) {
    const met = combinations.filter((combination) => combination[key] === name);
    expect(new Set(met.map(({ task }) => task)), name).toEqual(new Set(TASKS));
    expect(new Set(met.map(({ method }) => method)).size, name).toBeGreaterThan(3);
  }
});

test.each(combinations)(
  "$method for $task under $posterior and $kind learns, keeps the rule, runs compiled and is saved",
  async ({ method, task, posterior, kind }) => {
    shrinkEnsembles();
    const { needs = [] } = METHODS[method];
    // `mechanism` takes no categories.
    const drop = method === "mechanism" ? ["group"] : [];
    const options = {
      ...{ label: "y", task, method, posterior, knowledge: [RULES[kind]], domain: "site", drop },
      target: unlabelled(rowsOf(2, 300, task)),
      labelledTarget: needs.includes("labelledTarget") ? asTable(rowsOf(3, 100, task)) : undefined,
    };
    // Made rows are in no rule's region, so they oppose it for longer.
    const steps = method === "mechanism" ? 2000 : 800;
    const { model, report } = await fitWithoutTrials(asTable(rowsOf(1, 200, task)), options, { steps });
    const inputs = ["a", "b", "c", "group"].filter((name) => ![...drop, RULES[kind].ignore].includes(name));
    expect(report).toMatchObject({ method, posterior, compiled: true, inputs });
    // Each draw's log-odds keep a curvature, but those of the mean chance need not.
    if (task === "classification" && ["convex", "concave"].includes(kind))
      expect(codes(report)).toContain("RULE_NOT_PROVED");
    // For parity the share is 1 if the groups' gap is beyond chance, and else 0.
    else expect(report.rules[0].target.share).toBeLessThan(0.15);
    const fresh = asTable(rowsOf(4, 200, task));
    const { rmse, accuracy } = await model.evaluate(fresh);
    // A constant has an RMSE of 0.15, and an accuracy of 0.5.
    if (task === "regression") expect(rmse).toBeLessThan(0.1);
    else expect(accuracy).toBeGreaterThan(0.75);
    expect(await (await loadModel(await model.toBytes())).predict(fresh)).toEqual(await model.predict(fresh));
  },
);
