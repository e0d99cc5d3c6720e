import { summarise } from "@shiftwise/model/parts";
import { describe, expect, test } from "vitest";
import { findShift } from "../src/diagnosis/findings.js";
import { estimateShares } from "../src/diagnosis/shares.js";
import { adapt } from "../src/stages/adapt.js";
import { diagnoseTarget } from "../src/stages/diagnose.js";
import { prepare } from "../src/stages/prepare.js";
import { review } from "../src/stages/review.js";
import { select } from "../src/stages/select.js";
import { train } from "../src/stages/train.js";
import { fakeTrainer } from "./fake-trainer.js";
import { unlabelled } from "./shifts.js";
import { asTable, codes, mean, records } from "./tables.js";

/** The label is `a`, with a little noise, so a fake fit with a slope of 1 is right. */
const rows = (seed, count, { centre = 0, offset = 0, level = 0 } = {}) =>
  records(seed, count, (normal) => {
    const a = centre + normal();
    return { a: a + offset, b: normal(), y: a + level + 0.1 * normal() };
  });

async function posed(trainer, options = {}, source = rows(1, 1000)) {
  const prepared = prepare(asTable(source), { label: "y", ...options });
  return adapt(await diagnoseTarget(prepared, { findShift, estimateShares }), trainer);
}

async function planned(lineFor, options, source) {
  const trainer = fakeTrainer(lineFor);
  const problem = await posed(trainer, options, source);
  return { problem, trainer, plan: await select(problem, trainer) };
}

const interceptOf = (fitted) => summarise(fitted, { rows: 1, cols: 2, data: new Float32Array(2) }).means.data[0];

describe("select", () => {
  test.each([
    [{ 0.5: 0, 0.3: 0, 0.1: 0, 0.03: 0 }, 0.5, [0.5, 0.3, 0.1, 0.03]],
    [{ 0.5: 1, 0.3: 0.5, 0.1: 0.8, 0.03: 0 }, 0.3, [0.5, 0.3, 0.1]],
    [{ 0.5: 0.5, 0.3: 1, 0.1: 0.2, 0.03: 0 }, 0.03, [0.5, 0.3, 0.1, 0.03]],
  ])("with errors of %j by KL weight, takes %f", async (errors, chosen, tried) => {
    const { plan, trainer } = await planned(({ run }) => ({ bias: errors[run.settings.klWeight] }), {
      learner: "network",
    });
    expect(plan.recipe.settings).toMatchObject({ klWeight: chosen, noise: "constant" });
    expect(new Set(trainer.requests.map(({ run }) => run.settings.klWeight))).toEqual(new Set(tried));
  });

  test.each([
    ["loses clearly", 1, 2],
    ["ties", 0, 4],
  ])("a setting that %s on half of the held-out domains is tried on that many folds", async (_, bias, folds) => {
    const source = rows(1, 1000).map((row, at) => ({ ...row, site: `site ${at % 4}` }));
    const lineFor = ({ run }) => ({ bias: run.settings.klWeight === 0.1 ? bias : 0 });
    const trainer = fakeTrainer(lineFor);
    const tried = new Set();
    const tryOut = (request, fold) => {
      if (request.run.settings.klWeight === 0.1) tried.add(fold.heldOut[0]);
      return trainer.tryOut(request, fold);
    };
    const problem = await posed(trainer, { learner: "network", domain: "site" }, source);
    expect((await select(problem, { ...trainer, tryOut })).recipe.settings.klWeight).toBe(0.5);
    expect(tried.size).toBe(folds);
  });

  test.each([
    [1, -1, 0.5],
    [1, -3, 0.25],
    [3, -1, 0.75],
    [0, 2, 0],
  ])("blends a network that is off by %f with a line that is off by %f at %f", async (network, linear, share) => {
    const { plan, problem, trainer } = await planned(({ learner }) => ({
      bias: { network, linear, trees: 50 }[learner],
    }));
    expect(plan.recipe.blend.partners).toMatchObject([
      { learner: "linear", share },
      { learner: "trees", share: 0 },
    ]);
    expect(interceptOf((await train(problem, plan, trainer)).fitted)).toBeCloseTo(0, 6);
  });

  test("leaves out a learner that cannot obey a rule", async () => {
    const { trainer } = await planned(() => ({}), { knowledge: [{ bounds: { min: -9 }, accept: 0.1 }] });
    expect(new Set(trainer.requests.map(({ learner }) => learner))).toEqual(new Set(["network"]));
  });

  test("shrinks effects that held-out domains show to be too strong", async () => {
    const source = rows(1, 1000).map((row, at) => ({ ...row, site: at % 36 }));
    const { plan } = await planned(() => ({ slope: 2 }), { domain: "site" }, source);
    // Half would be right, and 4 domains' worth of full trust joins the 36.
    expect(plan.recipe.blend.trust).toBe(0.55);
  });

  test.each([
    [0, 0.5, "importance"],
    [0.5, 0.5, "source-only"],
  ])("with an error of %f under weights and %f without, takes %s", async (weighted, plain, method) => {
    const target = unlabelled(rows(2, 500, { centre: 0.5 }));
    const { plan } = await planned(({ data }) => ({ bias: data.source.weights ? weighted : plain }), { target });
    expect([plan.method, plan.recipe.weights !== undefined]).toEqual([method, weighted < plain]);
  });

  test("measures a named method on target labels that it has not seen", async () => {
    const labelledTarget = asTable(rows(2, 30, { level: 2 }));
    const { plan, trainer } = await planned(({ method }) => ({ bias: { pooled: 9 }[method] ?? 0 }), {
      labelledTarget,
      method: "pooled",
    });
    expect([plan.method, codes(plan)]).toEqual(["pooled", ["NEGATIVE_TRANSFER", "NEGATIVE_TRANSFER"]]);
    const judged = trainer.requests.filter(({ method, run }) => method ?? run.mode === "final");
    expect(new Set(judged.map(({ data }) => data.labelledTarget?.y.length))).toEqual(new Set([20, undefined]));
  });
});

test.each([
  [{ offset: 3 }, "offset", 0],
  [{ centre: 3 }, undefined, 3],
])("adapt, on a target with %j, undoes %s", async (move, undone, centre) => {
  const tables = { target: unlabelled(rows(2, 500, move)), labelledTarget: asTable(rows(3, 5, move)) };
  const { adaptation, encoded } = await posed(
    fakeTrainer(() => ({})),
    tables,
  );
  expect(adaptation.undoes).toBe(undone);
  expect(Math.abs(mean(encoded.data.target.x.data.filter((_, at) => at % 2 === 0)) - centre)).toBeLessThan(0.2);
});

test.each([
  [[1.2], 1.2, []],
  [[9, 1.1], 1.1, ["TRAINING_REPEATED"]],
  [[9, 8, 0.9], 0.9, ["TRAINING_REPEATED"]],
  [[8, 7, 9], 7, ["TRAINING_REPEATED", "POOR_FIT"]],
])("train, with errors of %j where trials had 1, saves %f", async (errors, saved, warned) => {
  const left = [...errors];
  const source = rows(1, 1000).map((row) => ({ ...row, y: 3 * row.y }));
  const lineFor = ({ isLast }) => ({ slope: 3, bias: isLast ? left.shift() : 1 });
  const { problem, plan, trainer } = await planned(lineFor, { learner: "network" }, source);
  const trained = await train(problem, plan, trainer);
  expect([interceptOf(trained.fitted), codes(trained), left]).toEqual([expect.closeTo(saved, 6), warned, []]);
});

test.each([
  ["increasing", 1, []],
  ["decreasing", 0, ["DATA_OPPOSES_RULE"]],
  ["decreasing", 1, ["DATA_OPPOSES_RULE", "RULE_VIOLATED"]],
])("review of the rule %s, on a slope of %f, warns %j", async (kind, slope, warned) => {
  const lineFor = ({ isUnconstrained }) => ({ slope: isUnconstrained ? 1 : slope });
  const { problem, plan, trainer } = await planned(lineFor, { knowledge: [{ [kind]: "a" }] });
  const trained = await train(problem, plan, trainer);
  const parts = { ...problem.encoded, rules: problem.setup.rules, fitted: trained.fitted };
  expect(codes(review(problem, trained, parts))).toEqual(warned);
});
