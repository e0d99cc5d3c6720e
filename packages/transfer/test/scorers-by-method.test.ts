import { toDense, toRows } from "@shiftwise/core";
import { categorical, fit, gaussian, mlp } from "@shiftwise/nn";
import { describe, expect, test } from "vitest";
import * as adapt from "../src/adapt/index.js";
import { importanceWeightedValidation, leaveOneDomainOut, negativeTransfer, reverseValidation } from "../src/index.js";
import { condition, latentDomain } from "../src/latent-domain/index.js";
import { curve, rows, side, tilted } from "./support.js";
import { table } from "./unlabelled-support.js";

const network = mlp([3]);
const aligning = (term) => (data, train) => train(data, { terms: [term()] });

const METHODS = {
  "source-only": (data, train) => train(data),
  importance: (data, train) => train(adapt.importance(data).data),
  ...Object.fromEntries(
    ["dann", "wdgrl", "tat", "tlda", "coral", "mmd", "aada"].map((name) => [name, aligning(adapt[name])]),
  ),
  pooled: (data, train) => train(adapt.balanceLabelled(data)),
  "fine-tune": async ({ source, labelledTarget }, train) =>
    train({ source: labelledTarget }, adapt.fineTune(await train({ source }))),
  adapters(data, train) {
    const joint = adapt.adapters(data, network);
    return train(joint.data, { network: joint.network });
  },
  mme: (data, train) => train(data, adapt.mme(network)),
  distill: async (data, train) => train(data, { terms: [adapt.distill(await train({ source: data.source }))] }),
  "latent-domain": async ({ source, target }, train) =>
    condition(await train({ source }, latentDomain({ hidden: [3] })), target.x),
};
const SCORERS = { leaveOneDomainOut, importanceWeightedValidation, reverseValidation, negativeTransfer };

describe.each([
  ["regression", curve, gaussian()],
  ["classification", side, categorical({ classes: 2 })],
])("%s on 40 rows", (task, label, likelihood) => {
  const domains = Array.from({ length: 40 }, (_, row) => row % 3);
  const data = {
    source: { ...rows(1, 40, label), domains },
    target: { x: rows(2, 40, label, 0.3).x, domains },
    labelledTarget: rows(3, 8, label, 0.3),
  };

  // Each row is known by its first cell.
  const labelOf = new Map([data.source, data.labelledTarget].flatMap(({ x, y }) => x.map(([a], row) => [a, y[row]])));
  const ratioAt = (a) => Math.exp(0.3 * a);
  /** What a row counts for, given its first cell and the number of rows that are scored with it. */
  const WEIGHTS = { leaveOneDomainOut: (_, rows) => 1 / rows, importanceWeightedValidation: ratioAt };

  /** The same model, which notes the error and weight of each row that it is scored on. */
  const recording = (model, weigh, scored) => ({
    ...model,
    async sample(x) {
      const draws = await model.sample(x);
      const { mean, classes } = model.architecture.likelihood.summarise(draws);
      toRows(toDense(x)).forEach(([a], row) =>
        scored.push({ error: ((mean ?? classes)[row] - labelOf.get(a)) ** 2, weight: weigh(a, x.rows) }),
      );
      return draws;
    },
  });

  test.each(Object.entries(METHODS))(
    "every scorer gives %s the weighted mean error of its held-out predictions, or refuses it",
    async (name, method) => {
      const trainer = (seed) => (rows, options) =>
        fit(rows, { network, likelihood, steps: 1, compile: false, seed, ...options });
      const baseline = (rows, seed) => trainer(seed)(rows);
      const ratio = data.source.x.map(([a]) => ratioAt(a));
      for (const [scorerName, scorer] of Object.entries(SCORERS)) {
        const scored = [];
        const weigh = WEIGHTS[scorerName] ?? (() => 1);
        const learner = async (rows, seed) => recording(await method(rows, trainer(seed)), weigh, scored);
        const scoring = scorer(learner, data, { baseline, ratio, folds: 2, runs: 2 });
        if (name === "mme" && task === "regression") await expect(scoring).rejects.toThrow(/minimax entropy|mme/i);
        else {
          const score = await scoring;
          const { loss, standardError } = score.method ?? score;
          const total = (of) => scored.reduce((sum, row) => sum + row.weight * of(row), 0);
          expect(loss, scorerName).toBeCloseTo(total(({ error }) => error) / total(() => 1), 9);
          expect(Number.isFinite(standardError), scorerName).toBe(true);
        }
      }
    },
  );
});

describe("the scorers rank real methods as the target's labels would", () => {
  const learning = (method, options) => (data, seed) =>
    method(data, (rows, more) => fit(rows, { network: mlp([30, 30]), steps: 600, seed, ...options, ...more }));
  const [plain, aligned] = [learning(METHODS["source-only"]), learning(METHODS.coral)];
  const domain = (offset, seed, count = 200) => table("regression", count, offset, seed);

  test("leaveOneDomainOut prefers coral where each domain has an offset", async () => {
    const [first, second] = [domain(0, 1), domain(2, 2)];
    const domains = [...first.y.map(() => 0), ...second.y.map(() => 1)];
    const data = { source: { x: [...first.x, ...second.x], y: [...first.y, ...second.y], domains } };
    expect((await leaveOneDomainOut(aligned, data)).loss).toBeLessThan(
      0.5 * (await leaveOneDomainOut(plain, data)).loss,
    );
  });

  test("importanceWeightedValidation prefers importance for a line under a parabola", async () => {
    const parabola = (a) => a ** 2;
    const data = { source: rows(1, 600, parabola), target: { x: rows(2, 600, parabola, 1).x } };
    const score = async (name, options) =>
      (
        await importanceWeightedValidation(learning(METHODS[name], { network: mlp([]) }), data, {
          folds: 2,
          ...options,
        })
      ).loss;
    expect(await score("importance")).toBeLessThan(0.7 * (await score("source-only")));
    // Unweighted validation scores on the source, where the order is the other way round.
    expect(await score("importance", { flatten: 0 })).toBeGreaterThan(await score("source-only", { flatten: 0 }));
  });

  test("negativeTransfer prefers fine-tuning to either set of labels alone, where the target's rule is a tilt of the source's", async () => {
    const data = { source: rows(1, 400, curve), labelledTarget: rows(2, 24, tilted) };
    const result = await negativeTransfer(learning(METHODS["fine-tune"]), data, { baseline: plain, folds: 3 });
    expect(result.method.loss).toBeLessThan(0.5 * Math.min(result.sourceOnly.loss, result.targetOnly.loss));
  });
});
