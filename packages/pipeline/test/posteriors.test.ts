import { increasing, parity, when } from "@shiftwise/domain-losses";
import { categorical, fit, gaussian, mlp, modelFromSafetensors, modelToSafetensors, obey } from "@shiftwise/nn";
import {
  dropout,
  ensemble,
  laplace,
  learnPrior,
  lowRank,
  map,
  meanField,
  posteriorFromSpec,
  sgld,
} from "@shiftwise/variational";
import { describe, expect, test } from "vitest";
import { fitTable, loadModel } from "../src/index.js";
import { POSTERIORS } from "../src/learners/posteriors.js";
import { fitWithoutTrials } from "./short-fit.js";
import { asTable, mean, records } from "./tables.js";

/** As a caller of `fit` builds them. A guide's default is the full ELBO, which is too cautious for a few rows. */
const BUILT = {
  "mean-field": meanField({ klWeight: 0.1 }),
  "low-rank": lowRank({ rank: 3, klWeight: 0.1 }),
  dropout: dropout(),
  ensemble: ensemble(),
  sgld: sgld(),
  laplace: laplace(),
  map: map(),
};

/** Standard normal columns, with the label `y(row, normal)`: 300 rows to train on, and 1,000 new ones. */
function problem(y) {
  const rowsOf = (seed, count) =>
    records(seed, count, (normal) => {
      const row = { a: normal(), b: normal(), c: normal(), d: normal() };
      return { ...row, y: y(row, normal) };
    });
  return { train: rowsOf(1, 300), fresh: rowsOf(2, 1000) };
}
const inputsOf = (rows) => rows.map(({ a, b, c, d }) => [a, b, c, d]);
const arrays = (rows) => ({ x: inputsOf(rows), y: rows.map(({ y }) => y) });
const farFrom = (rows) => rows.map((row) => ({ ...row, a: 6 * row.a, b: 6 * row.b, c: 6 * row.c, d: 6 * row.d }));
const network = mlp([50, 50]);

const TASKS = {
  regression: {
    ...problem(({ a, b }, normal) => Math.sin(2 * a) + 0.5 * a * b + 0.2 * normal()),
    likelihood: gaussian(),
    error: (predicted, rows) => Math.sqrt(mean(rows.map(({ y }, at) => (y - predicted[at]) ** 2))),
  },
  classification: {
    ...problem(({ a, b }, normal) => Number(a * b + 0.2 * normal() > 0)),
    likelihood: categorical(),
    error: (predicted, rows) => mean(rows.map(({ y }, at) => y !== Number(predicted[at]))),
  },
};

async function errorOfFit({ train, fresh, likelihood, error }, posterior) {
  const model = await fit({ source: arrays(train) }, { network, likelihood, posterior });
  const predicted = await model.predict(inputsOf(fresh));
  return error(predicted.mean ?? predicted.classes, fresh);
}

/** The better of a plain network and one with weight decay, with 15% to spare for the luck of the seed. */
const allowed = {};
for (const [name, task] of Object.entries(TASKS))
  allowed[name] = 1.15 * Math.min(await errorOfFit(task), await errorOfFit(task, map()));

// In both, the data leans against every rule that the tests give.
const AMOUNTS = problem(({ a, b, c, d }, normal) => -a + b + 0.5 * c + 2 * d + 0.2 * normal());
const CLASSES = problem(({ a, b, c, d }, normal) => Number(-a + b + c + 2 * d + 0.5 * normal() > 0));

async function changes(predict, rows, column, step) {
  const before = await predict(rows);
  const after = await predict(rows.map((row) => ({ ...row, [column]: row[column] + step })));
  return after.map((value, at) => value - before[at]);
}

const halves = (values, rows, inFirst) =>
  [true, false].map((wanted) => values.filter((_, at) => inFirst(rows[at]) === wanted));

test("the contract covers every posterior", () => expect(Object.keys(BUILT)).toEqual(Object.keys(POSTERIORS)));

describe.each(Object.keys(BUILT))("%s", (posterior) => {
  test.each(Object.keys(TASKS))("fits a table for %s: accurate, honest, compiled, and saved", async (task) => {
    const { train, fresh, error } = TASKS[task];
    const { model, report } = await fitTable(asTable(train), { label: "y", task, posterior, learner: "network" });
    expect(report).toMatchObject({ posterior, compiled: true });
    const predicted = await model.predict(asTable(fresh));
    expect(error(predicted.prediction, fresh)).toBeLessThan(allowed[task]);

    const { coverage } = await model.evaluate(asTable(fresh));
    expect(coverage).toBeGreaterThan(0.84);
    if (task === "regression") expect(coverage).toBeLessThan(0.97);
    const far = await model.predict(asTable(farFrom(fresh)));
    if (posterior !== "map") expect(mean(far.epistemic)).toBeGreaterThan(3 * mean(predicted.epistemic));

    expect(await (await loadModel(await model.toBytes())).predict(asTable(fresh))).toEqual(predicted);
  });

  test.each(Object.keys(TASKS))("is accurate for %s through fit", async (task) => {
    expect(await errorOfFit(TASKS[task], BUILT[posterior])).toBeLessThan(allowed[task]);
  });

  test("keeps increasing, ignore and bounds against the data of a regression", async () => {
    const { train, fresh } = AMOUNTS;
    const knowledge = [{ increasing: "a" }, { ignore: ["c"] }, { bounds: { min: -1.5 } }];
    // The default goes through the trials too, after which a blend must keep the rules.
    const fitBy = posterior === "mean-field" ? fitTable : fitWithoutTrials;
    const { model, report } = await fitBy(asTable(train), { label: "y", posterior, knowledge });
    expect(report.compiled).toBe(true);
    const predict = async (rows) => [...(await model.predict(asTable(rows))).prediction];
    expect(mean((await changes(predict, fresh, "a", 0.3)).map((change) => change < 0))).toBeLessThan(0.05);
    expect(mean((await changes(predict, fresh, "c", 1)).map(Math.abs))).toBeLessThan(0.03);
    expect(mean((await predict(fresh)).map((value) => value < -1.5))).toBeLessThan(0.05);
    expect(mean(await changes(predict, fresh, "d", 1))).toBeGreaterThan(1);
  });

  test("keeps increasing, parity and when against the data of a classification", async () => {
    const { train, fresh } = CLASSES;
    const columns = { b: train.map(({ b }) => b), side: train.map(({ c }) => Number(c > 0)) };
    const rules = [
      increasing(0, { margin: 0.012 }),
      parity("side", { groups: [0, 1] }),
      when({ b: { max: -1.3 } }, { min: 0.7, margin: 0.012 }),
    ];
    const terms = rules.map((rule) => obey(rule, { near: rule === rules[0] ? 1 : 0 }));
    const options = { network: mlp([24]), likelihood: categorical(), posterior: BUILT[posterior], terms };
    const model = await fit({ source: { ...arrays(train), columns } }, options);
    const predict = async (rows) =>
      [...(await model.predict(inputsOf(rows))).probabilities.data].filter((_, at) => at % 2 === 1);
    expect(mean((await changes(predict, fresh, "a", 0.3)).map((change) => change < -1e-4))).toBeLessThan(0.05);
    const chances = await predict(fresh);
    const [left, right] = halves(chances, fresh, ({ c }) => c > 0);
    expect(Math.abs(mean(left) - mean(right))).toBeLessThan(0.08);
    const [region] = halves(chances, fresh, ({ b }) => b <= -1.3);
    expect(mean(region.map((chance) => chance < 0.68))).toBeLessThan(0.2);
    expect(mean(await changes(predict, fresh, "d", 1))).toBeGreaterThan(0.1);
  });
});

describe("under a learned low-rank prior, with noise by row and a rule", async () => {
  const { train, fresh } = problem(({ a, b }, normal) => a + (b > 0 ? 0.6 : 0.1) * normal());
  const data = { source: arrays(train) };
  const small = { network: mlp([16]), likelihood: gaussian({ noise: "by-row" }) };
  const prior = await learnPrior(data, { ...small, knowledge: increasing(0), rank: 2, steps: 300 });

  test.each(Object.keys(BUILT))("%s finds the mean and the noise, compiled, and is saved", async (name) => {
    const warnings = [];
    const terms = [obey(increasing(0), { tau: 0.1 })];
    const onWarning = (warning) => warnings.push(warning);
    const model = await fit(data, { ...small, prior, terms, posterior: BUILT[name], onWarning });
    const predicted = await model.predict(inputsOf(fresh));
    expect(mean(fresh.map(({ a }, at) => Math.abs(a - predicted.mean[at])))).toBeLessThan(0.2);
    const [loud, quiet] = halves(predicted.aleatoric, fresh, ({ b }) => b > 0);
    expect(mean(loud)).toBeGreaterThan(1.5 * mean(quiet));
    expect(warnings).toEqual([]);
    const loaded = await modelFromSafetensors(modelToSafetensors(model), { posteriorFromSpec });
    expect(await loaded.predict(inputsOf(fresh))).toEqual(predicted);
  });
});
