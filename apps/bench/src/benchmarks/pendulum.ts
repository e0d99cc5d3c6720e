import { createKey, deriveKey } from "@shiftwise/core";
import { dissipates, obey } from "@shiftwise/domain-losses";
import { mlp, type Term } from "@shiftwise/nn";
import { meanField } from "@shiftwise/variational";
import type { Benchmark } from "../benchmark.js";
import { energy, simulate } from "../double-pendulum.js";
import { type KnowledgeTask, runTask, type TaskFigures } from "../knowledge-tasks.js";
import { type OverSeeds, overSeeds } from "../seeds.js";

/** Chosen with `--validate`. The arms with and without the rule share these options. */
export const pendulumTask: KnowledgeTask = {
  loss: dissipates(energy),
  options: { network: mlp([64, 64], { activation: "tanh" }), posterior: meanField({ klWeight: 0.1 }), steps: 16_000 },
  // The labels have no noise, and under a tenth of the KL the network interpolates them.
  noiseRows: 0.2,
  generate: (key, validate) => ({
    source: simulate(deriveKey(key, "labelled"), 200),
    unlabelled: simulate(deriveKey(key, "unlabelled"), 5000).x,
    scored: simulate(deriveKey(key, validate ? "validation" : "test"), 2000),
  }),
};

/** One step loses so little energy that any prediction's error can cross it, so some violation has to be accepted. */
const ENFORCEMENT = { accept: 0.15, tolerance: 0, rows: 256 };
/** Without the rule to hold it in, the network does better with more of the KL and fewer steps. */
const BEST_WITHOUT_RULE = { posterior: meanField({ klWeight: 0.2 }), steps: 8000 };

export const pendulum: Benchmark = {
  name: "pendulum",
  summary: "The next state of a double pendulum from 200 labelled ones, knowing that friction never adds energy",
  async run(settings) {
    const { quick, validate, seeds = quick ? 1 : 5, seedRunner } = settings;
    const arm = (terms: Term[], task = pendulumTask): Promise<OverSeeds<keyof TaskFigures>> =>
      overSeeds({ seeds, seedRunner }, (seed) => runTask(task, terms, createKey(seed), settings));
    const arms = {
      noRule: await arm([]),
      noRuleAtItsBest: await arm([], { ...pendulumTask, options: { ...pendulumTask.options, ...BEST_WITHOUT_RULE } }),
      rule: await arm([obey(pendulumTask.loss, ENFORCEMENT)]),
    };
    const [free, ruled] = [arms.noRule.mean, arms.rule.mean];
    return {
      metrics: {
        violationRatio: ruled.phi / free.phi,
        rmseRatio: ruled.rmse / free.rmse,
        logLoss: ruled.logLoss,
        coverage: ruled.coverage,
      },
      scoredOn: validate ? "validation" : "test",
      arms,
    };
  },
};
