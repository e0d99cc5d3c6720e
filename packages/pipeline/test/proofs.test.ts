// Random tables, rules and extreme rows. The checks here are this file's own, and `verify` must agree with them.
import { createKey, randomStream } from "@shiftwise/core";
import { loadModel, verify } from "@shiftwise/model";
import { partsOf } from "@shiftwise/model/parts";
import { expect, test } from "vitest";
import { encodeForPrediction } from "../../model/src/prediction/predict.js";
import { fitTable } from "../src/index.js";
import { POSTERIORS } from "../src/learners/posteriors.js";
import { METHODS } from "../src/methods/registry.js";
import { fitBriefly, fitWithoutTrials } from "./short-fit.js";
import { asTable, records } from "./tables.js";

const LABELS = { amounts: undefined, "two classes": ["sick", "well"], "three classes": ["high", "low", "mid"] };
const NUMBERS = [-1e9, -3e3, -40, -4, -2, -1, -0.3, 0, 0.4, 0.5, 0.6, 1, 2, 5, 60, 2e4, 1e9];
const GRADES = ["C", "A", "B"];

/** The labels wave along every column, so they break any rule somewhere. `b` is skewed, and is compressed. */
function tableOf(seed, classes, { count = 120, moved = 0, blanks = 0.1 } = {}) {
  const waves = records(seed >> 2, 4, (normal) => normal());
  return records(seed, count, (normal, random) => {
    const [a, b, c, d, grade] = [normal() + moved, Math.exp(1.5 * normal()), normal(), normal(), random.integer(3)];
    const score = [a, Math.log(b), c, grade].reduce(
      (sum, value, at) => sum + Math.sin(2 * value + 3 * waves[at]),
      2 * d,
    );
    const y = classes ? classes[score < 0 ? 0 : score < 1.5 ? 1 : classes.length - 1] : 50 + 10 * score;
    const orBlank = (value) => (random.uniform() < blanks ? null : value);
    return {
      a: orBlank(a),
      b,
      c: orBlank(c),
      d,
      id: score,
      grade: "ABC"[grade],
      site: `s${random.integer(2)}`,
      batch: random.integer(2),
      y,
    };
  });
}

/** Rules that can all be proved together, and for each a sweep of cells and what its outputs must satisfy. */
function rulesOf(seed, classes) {
  const random = randomStream(createKey(seed));
  const named = classes && { class: classes[random.integer(classes.length)] };
  const [low, middle, high] = classes ? [0.1, 0.3, 0.8] : [35, 52, 70];
  const monotone = ["a", "b", "grade"].map((column) => {
    const sign = random.integer(2) ? 1 : -1;
    const entry = { [sign > 0 ? "increasing" : "decreasing"]: column, ...(column === "grade" && { order: GRADES }) };
    return { entry: { ...entry, ...named }, column, sign, cells: column === "grade" ? GRADES : NUMBERS };
  });
  const limits = [
    { bounds: { min: low, max: high }, ...named },
    { when: { a: { min: 0.5, max: 1 }, site: "s1" }, then: { min: middle }, ...named },
    ...(classes?.length > 2 ? [{ bounds: { max: 0.2 }, class: classes.find((name) => name !== named.class) }] : []),
  ];
  const knowledge = [...monotone.map(({ entry }) => entry), { ignore: "id" }, ...limits];
  return { knowledge, monotone, low, middle, high, output: named ? classes.indexOf(named.class) : 0 };
}

function extremeRows(seed) {
  return records(seed, 12, (normal, random) => {
    const cell = () => (random.uniform() < 0.2 ? null : normal() * 10 ** (random.integer(5) - 1));
    const pick = (values) => values[random.integer(values.length)];
    return {
      a: cell(),
      b: cell(),
      c: cell(),
      d: cell(),
      grade: pick([...GRADES, "Z", null]),
      site: pick(["s0", "s1"]),
      batch: 0,
    };
  });
}

async function expectKept(fitted, { knowledge, monotone, low, middle, high, output }, seed) {
  const model = await loadModel(await fitted.model.toBytes());
  expect(fitted.report.rules.map(({ status }) => status)).toEqual(knowledge.map(() => "proved"));
  const parts = partsOf(model);
  const { width } = parts.fitted;
  for (const { column, sign, cells } of monotone) {
    const rows = extremeRows(seed).flatMap((row) => cells.map((cell) => ({ ...row, [column]: cell })));
    const { prediction, probabilities } = await model.predict(rows);
    const means = rows.map((_, row) => (probabilities ? probabilities.data[row * width + output] : prediction[row]));
    const draws = parts.fitted.sample(encodeForPrediction(parts, asTable(rows)).x).means;
    const falls = (valueAt, at) =>
      at % cells.length > 0 && sign * (valueAt(at - 1) - valueAt(at)) > 1e-5 * Math.max(1, Math.abs(valueAt(at)));
    expect(rows.filter((_, at) => falls((row) => means[row], at))).toEqual([]);
    const ofDraws = Array.from({ length: draws.length / width }, (_, at) => at);
    expect(ofDraws.filter((at) => falls((row) => draws[row * width + output], at))).toEqual([]);
    const least = ({ a, site }) => (a !== null && a >= 0.5 && a <= 1 && site === "s1" ? middle : low);
    expect(rows.filter((row, at) => !(means[at] >= least(row) && means[at] <= high))).toEqual([]);
  }
  return model;
}

const cases = [
  ...Object.keys(POSTERIORS).map((posterior) => ({ learner: "network", posterior })),
  { learner: "linear", posterior: "map" },
].flatMap((pair) => Object.keys(LABELS).map((label) => ({ ...pair, label })));

test.each(cases.map((each, seed) => ({ ...each, seed })))(
  "rules on $label hold for a $learner under $posterior",
  async ({ learner, posterior, label, seed }) => {
    const rules = rulesOf(seed, LABELS[label]);
    const options = { label: "y", posterior, knowledge: rules.knowledge, seed };
    await expectKept(
      await fitWithoutTrials(asTable(tableOf(seed, LABELS[label])), options, { steps: 40, learner }),
      rules,
      seed,
    );
  },
);

test.each(Object.keys(LABELS))("rules on %s hold for the blend that auto makes, and verify agrees", async (label) => {
  const rules = rulesOf(30, LABELS[label]);
  const target = asTable(tableOf(33, LABELS[label], { moved: 1.5 }).map(({ y, id, ...inputs }) => inputs));
  // The search predicts thousands of rows, which is quick with one draw.
  const options = { label: "y", posterior: "map", knowledge: rules.knowledge, target };
  const fitted = await fitBriefly(asTable(tableOf(32, LABELS[label])), options, { steps: 100 });
  const { rules: verified, passed } = verify(await expectKept(fitted, rules, 34));
  expect([passed, verified.map(({ status }) => status)]).toEqual([true, rules.knowledge.map(() => "proved")]);
});

test.each(Object.keys(METHODS).map((method, seed) => ({ method, seed })))(
  "$method keeps the rules, or says before training that it cannot",
  async ({ method, seed }) => {
    const { task = seed % 2 ? "classification" : "regression", needs = [], needsPlainHead } = METHODS[method];
    const classes = task === "classification" ? LABELS["two classes"] : undefined;
    const all = rulesOf(seed, classes);
    // `mechanism` takes no categories and no blanks.
    const isNumeric = method === "mechanism";
    const rules = isNumeric
      ? {
          ...all,
          knowledge: all.knowledge.slice(0, -1).toSpliced(2, 1),
          middle: all.low,
          monotone: all.monotone.slice(0, 2),
        }
      : all;
    const rowsOf = (at, more) => tableOf(at, classes, { blanks: isNumeric ? 0 : 0.1, ...more });
    const options = {
      ...{
        label: "y",
        task,
        method,
        knowledge: rules.knowledge,
        domain: "batch",
        drop: isNumeric ? ["grade", "site"] : [],
      },
      target: asTable(rowsOf(41, { moved: method === "label-shift" ? 0 : 1 }).map(({ y, ...inputs }) => inputs)),
      labelledTarget: needs.includes("labelledTarget") ? asTable(rowsOf(42, { count: 40 })) : undefined,
    };
    if (!needsPlainHead)
      return void (await expectKept(await fitWithoutTrials(asTable(rowsOf(40)), options, { steps: 20 }), rules, seed));
    const [notices, stop] = [[], new AbortController()];
    const onNotice = ({ code }) => {
      notices.push(code);
      stop.abort();
    };
    await expect(fitTable(asTable(rowsOf(40)), { ...options, onNotice, signal: stop.signal })).rejects.toThrow();
    expect(notices).toEqual(rules.monotone.map(() => "RULE_NOT_PROVED"));
  },
);

test.each(["network", "linear"])(
  "curvature and slopes hold for a %s, against labels that break them",
  async (learner) => {
    const knowledge = [
      { convex: "a" },
      { concave: "b" },
      { increasing: "b" },
      { slope: { column: "c", min: 1, max: 2.5 } },
    ];
    const options = { label: "y", posterior: "map", knowledge, drop: ["id"] };
    const { model, report } = await fitWithoutTrials(asTable(tableOf(50)), options, { steps: 200, learner });
    const cells = [-300, -30, -3, -2, -1, 0, 1, 2, 3, 30, 300];
    for (const row of extremeRows(51).filter((each) => Object.values(each).every((cell) => !(Math.abs(cell) > 30)))) {
      const slopesAlong = async (column) => {
        const { prediction } = await model.predict(cells.map((cell) => ({ ...row, [column]: cell })));
        return cells.slice(1).map((cell, at) => (prediction[at + 1] - prediction[at]) / (cell - cells[at]));
      };
      const bends = (slopes) => slopes.slice(1).map((slope, at) => slope - slopes[at]);
      const [a, b, c] = [await slopesAlong("a"), await slopesAlong("b"), await slopesAlong("c")];
      expect(Math.min(...bends(a), ...bends(b).map((bend) => -bend), ...b)).toBeGreaterThan(-1e-3);
      expect(c.filter((slope) => slope < 0.999 || slope > 2.501)).toEqual([]);
    }
    expect([...report.rules, ...verify(model).rules].map(({ status }) => status)).toEqual(Array(8).fill("proved"));
  },
);
