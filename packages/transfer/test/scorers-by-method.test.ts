import { categorical, fit, gaussian, mlp } from "@shiftwise/nn";
import { describe, expect, test } from "vitest";
import * as adapt from "../src/adapt/index.js";
import { importanceWeightedValidation, leaveOneDomainOut, negativeTransfer, reverseValidation } from "../src/index.js";
import { condition, latentDomain } from "../src/latent-domain/index.js";
import { curve, rows, side } from "./support.js";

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

  test.each(Object.entries(METHODS))(
    "%s has a finite score under every scorer, or is refused",
    async (name, method) => {
      const trainer = (seed) => (rows, options) =>
        fit(rows, { network, likelihood, steps: 1, compile: false, seed, ...options });
      const learner = (rows, seed) => method(rows, trainer(seed));
      const baseline = (rows, seed) => trainer(seed)(rows);
      for (const scorer of Object.values(SCORERS)) {
        const scoring = scorer(learner, data, { baseline, folds: 2, runs: 2 });
        if (name === "mme" && task === "regression") await expect(scoring).rejects.toThrow(/minimax entropy|mme/i);
        else {
          const score = await scoring;
          const { loss, standardError } = score.method ?? score;
          expect([loss, standardError].every(Number.isFinite), scorer.name).toBe(true);
        }
      }
    },
  );
});
