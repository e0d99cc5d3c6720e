// Each method against its absence, on a shift of the kind that it is made for. All fits have the same settings, so only
// the method can make the difference.
import { expect, test } from "vitest";
import { fitTable } from "../src/index.js";
import { METHODS } from "../src/methods/registry.js";
import { clusters, measured, sites, tilted, unlabelled } from "./shifts.js";
import { fitBriefly, fitWithoutTrials } from "./short-fit.js";
import { asTable, mean, records } from "./tables.js";

const fit = async (rows, options?, budget = { steps: 1500 }) =>
  (await fitWithoutTrials(asTable(rows), { label: "y", ...options }, budget)).model;
const at = (site, rows) => rows.map((row) => ({ ...row, site }));

/** The RMSE, or the share of wrong classes. */
async function errorOn(model, rows, options) {
  const { rmse, accuracy } = await model.evaluate(asTable(rows), options);
  return rmse ?? 1 - accuracy;
}

/** A case is a function from a method's name to its error. Several tests may ask for the same baseline. */
function remembered(errorOf) {
  const errors = {};
  return (method) => (errors[method] ??= errorOf(method));
}

const shift = (source, options, fresh, budget?) =>
  remembered(async (method) => errorOn(await fit(source, { ...options, method }, budget), fresh));

/** The error that an offset in every column adds to that of a plain model on rows without it. */
function offsetInEveryColumn(task) {
  const offsets = [2, 2, 2, 2];
  const target = unlabelled(measured(task, 2, 200, offsets));
  const modelOf = remembered((method) => fit(measured(task, 1, 200), { method, target }));
  return async (method) =>
    (await errorOn(await modelOf(method), measured(task, 3, 1000, offsets))) -
    (await errorOn(await modelOf("source-only"), measured(task, 3, 1000)));
}
const OFFSETS = { classes: offsetInEveryColumn("classification"), amounts: offsetInEveryColumn("regression") };

/** The label falls and then rises with `a`. The rule lets a model fit only one part, and the source is mostly the other. */
function parabola() {
  const rows = (seed, count, centre, spread) =>
    records(seed, count, (normal) => {
      const a = centre + spread * normal();
      return { a, b: normal(), y: a ** 2 + 0.3 * normal() };
    });
  const options = { knowledge: "- increasing: a", target: unlabelled(rows(2, 300, 0.8, 0.4)) };
  return shift(rows(1, 500, -0.4, 1), options, rows(3, 1000, 0.8, 0.4));
}

function rarerClass(apart) {
  const source = [0.5, 0.8].flatMap((share, site) => at(`s${site}`, clusters(site + 1, 200, { share, apart })));
  const target = (seed, count) => clusters(seed, count, { share: 0.1, apart });
  return shift(source, { domain: "site", target: unlabelled(target(3, 400)) }, target(4, 2000));
}
const RARER_CLASS = rarerClass(0.7);

function bentReadings() {
  const bent = (seed, count) =>
    tilted(seed, count, 0, true).map(({ a, b, y }) => ({ a: 2 * Math.exp(a), b: 2 * Math.exp(b), y }));
  return shift(tilted(1, 200, 0, true), { target: unlabelled(bent(2, 200)) }, bent(3, 1000));
}

const CHANGED_RULE = shift(tilted(1, 300), { labelledTarget: asTable(tilted(2, 30, 2)) }, tilted(3, 500, 2));

/** The target's 25 labels are too few for the 49 slopes that it shares with the source, and enough for its own level. */
function manySlopes(targetLevel) {
  const rows = (seed, count, level) =>
    records(seed, count, (normal) => {
      const x = Array.from({ length: 49 }, normal);
      return { ...x, y: level + x.reduce((sum, value) => sum + value) / 7 + 0.1 * normal() };
    });
  return shift(rows(1, 600, 0), { labelledTarget: asTable(rows(2, 25, targetLevel)) }, rows(3, 500, targetLevel));
}
const CHANGED_LEVEL = manySlopes(2);

/** Four classes have each moved, and are still clusters. With one label for each, luck is large, so three draws count. */
function movedClusters() {
  const draws = [10, 20, 30].map((seed) => {
    const places = records(seed, 4, (normal) => {
      const centre = Array.from({ length: 20 }, normal);
      return { source: centre, target: centre.map((cell) => 0.5 * cell + 1.2 * normal()) };
    });
    const rows = (side, own, count) =>
      records(seed + own, count, (normal) => Array.from({ length: 20 }, normal)).map((noise, row) => ({
        ...noise.map((cell, col) => cell + places[row % 4][side][col]),
        y: `class ${row % 4}`,
      }));
    const options = { target: unlabelled(rows("target", 2, 1000)), labelledTarget: asTable(rows("target", 3, 4)) };
    return shift(rows("source", 1, 1000), options, rows("target", 4, 400), { steps: 1000 });
  });
  return async (method) => mean(await Promise.all(draws.map((errorOf) => errorOf(method))));
}

/** The error is the distance from the teacher's predictions, for a student that has four labels of a curve. */
function curvedTeacher() {
  const rows = (seed, count) => tilted(seed, count).map(({ a, b }) => ({ a, b, y: 2 * Math.abs(a) - b }));
  const teacher = remembered((method) => fit(rows(1, 300), { method }));
  return async (method) => {
    const [from, fresh] = [await teacher("source-only"), rows(4, 500)];
    const { prediction } = await from.predict(asTable(fresh));
    const options = { label: "y", method, target: unlabelled(rows(3, 200)), ...(method === "distill" && { from }) };
    const { model } = await fitBriefly(asTable(rows(2, 4)), options, { steps: 3000, trialSteps: 100 });
    const taught = fresh.map((row, place) => ({ ...row, y: prediction[place] }));
    return errorOn(model, taught);
  };
}

const unseenSites = async (method) =>
  errorOn(
    await fit(sites(1, 12, 60), { method, domain: "site" }),
    sites(5, 6, 100),
    method === "latent-domain" ? { domain: "site" } : {},
  );

/** One mixing of six components and a small seventh, whose means and spreads differ by site. The target has 7 labels. */
function sharedMixing() {
  const rows = (site, seed, count, shapes) =>
    records(seed, count, (normal) => {
      const parts = shapes.map(([centre, spread]) => centre + spread * normal());
      const small = parts.pop();
      const x = parts.map((part, col) => part + 0.3 * (parts[col + 1] ?? small));
      return { site, ...x, y: parts.reduce((sum, part) => sum + part) + 2 * small };
    });
  const source = Array.from({ length: 12 }, (_, site) => {
    const shapes = records(100 + site, 7, (normal, random) => [normal(), 0.3 + 1.2 * random.uniform()]);
    return rows(`s${site}`, 200 + site, 50, shapes.with(6, [shapes[6][0], shapes[6][1] / 10]));
  }).flat();
  const target = (seed, count) => rows("target", seed, count, [...Array(6).fill([0, 1]), [1, 0.1]]);
  return shift(source, { domain: "site", labelledTarget: asTable(target(2, 7)) }, target(3, 400));
}

/** The tables share only the column that matters less. All that `hfa` gains comes from reading the target's `dose`. */
function otherColumns() {
  const renamed = (seed, count) => tilted(seed, count).map(({ a, b, y }) => ({ dose: 10 * a, b, y }));
  const labelledTarget = asTable(renamed(2, 100));
  return shift(tilted(1, 200), { labelledTarget, drop: ["a"] }, renamed(3, 500));
}

const ALIGNING = ["dann", "wdgrl", "tat", "tlda", "coral", "mmd", "aada"];

/** The method, its case, the baselines, and the share of the best one's error that the method must stay under. */
const GAINS = [
  ["source-only", "no shift", manySlopes(0), ["target-only"], 0.5],
  ["importance", "a covariate shift", parabola(), ["source-only"], 0.8],
  ["label-shift", "a rarer class", RARER_CLASS, ["source-only"], 0.7],
  ["jcpot", "a rarer class", RARER_CLASS, ["source-only"], 0.7],
  ["offset", "an offset, for amounts", OFFSETS.amounts, ["source-only"], 0.2],
  ...ALIGNING.flatMap((method) =>
    Object.entries(OFFSETS).map(([kind, errorOf]) => [method, `an offset, for ${kind}`, errorOf, ["source-only"], 0.7]),
  ),
  ["transport", "bent readings", bentReadings(), ["source-only"], 0.6],
  ["pooled", "a changed rule", CHANGED_RULE, ["source-only"], 0.75],
  ["target-only", "a changed rule", CHANGED_RULE, ["source-only", "pooled"], 0.6],
  ["update", "a changed level", CHANGED_LEVEL, ["pooled", "target-only"], 0.6],
  ["fine-tune", "a changed level", CHANGED_LEVEL, ["pooled", "target-only"], 0.6],
  ["adapters", "a changed level", CHANGED_LEVEL, ["pooled", "target-only"], 0.75],
  ["augment", "a changed level", CHANGED_LEVEL, ["pooled", "target-only"], 0.75],
  ["mme", "moved clusters", movedClusters(), ["pooled"], 0.8],
  ["distill", "a teacher", curvedTeacher(), ["source-only"], 0.4],
  ["latent-domain", "unseen sites", unseenSites, ["source-only"], 0.5],
  ["mechanism", "a shared mixing", sharedMixing(), ["pooled", "target-only"], 0.5],
  ["hfa", "other columns", otherColumns(), ["pooled"], 0.5],
].map(([method, what, errorOf, baselines, most]) => ({ method, what, errorOf, baselines, most }));

test("every method has a case", () => {
  expect(new Set(GAINS.map(({ method }) => method))).toEqual(new Set(Object.keys(METHODS)));
});

test.each(GAINS)("$method clearly beats $baselines with $what", async ({ method, errorOf, baselines, most }) => {
  const absent = Math.min(...(await Promise.all(baselines.map((baseline) => errorOf(baseline)))));
  expect(absent).toBeGreaterThan(0);
  expect((await errorOf(method)) / absent).toBeLessThan(most);
});

test("hfa trains on the table of other columns too, and does about as well as without it", async () => {
  const renamed = (seed, count) => tilted(seed, count).map(({ a, b, y }) => ({ dose: a, age: b, y }));
  const [labelled, fresh] = [renamed(2, 60), renamed(3, 500)];
  const errorAfter = async (source) =>
    errorOn(await fit(source, { method: "hfa", labelledTarget: asTable(labelled) }), fresh);
  const [first, second] = [await errorAfter(tilted(1, 200)), await errorAfter(tilted(4, 200))];
  expect(first).not.toBe(second);
  expect(Math.max(first, second)).toBeLessThan(1.5 * (await errorOn(await fit(labelled), fresh)));
});

// No function of one row can undo an offset under which the tables half overlap, but none need make it worse.
test("dann does no harm under a small offset in the one column that matters most", async () => {
  const moved = (seed, count) => measured("classification", seed, count, [1.5, 0, 0, 0]);
  const [source, target] = [asTable(measured("classification", 1, 300)), unlabelled(moved(2, 300))];
  const errorOf = async (method) =>
    errorOn((await fitTable(source, { label: "y", method, target })).model, moved(3, 1000));
  expect(await errorOf("dann")).toBeLessThan(1.1 * (await errorOf("source-only")));
});
