import { createKey, deriveKey } from "@shiftwise/core";
import { dissipates, obey } from "@shiftwise/domain-losses";
import { mlp, type Term } from "@shiftwise/nn";
import { meanField } from "@shiftwise/variational";
import type { Benchmark } from "../benchmark.js";
import { energy, simulate } from "../double-pendulum.js";
import { type KnowledgeTask, runTask, type TaskFigures } from "../knowledge-tasks.js";
import { type OverSeeds, overSeeds } from "../seeds.js";

/** Chosen with `--validate`. Both arms share these options. */
export const pendulumTask: KnowledgeTask = {
  loss: dissipates(energy),
  options: { network: mlp([64, 64], { activation: "tanh" }), posterior: meanField({ klWeight: 0.1 }), steps: 8000 },
  generate: (key, validate) => ({
    source: simulate(deriveKey(key, "labelled"), 200),
    unlabelled: simulate(deriveKey(key, "unlabelled"), 5000).x,
    scored: simulate(deriveKey(key, validate ? "validation" : "test"), 2000),
  }),
};

export const pendulum: Benchmark = {
  name: "pendulum",
  summary: "The next state of a double pendulum from 200 labelled ones, knowing that friction never adds energy",
  async run(settings) {
    const { quick, validate, seeds = quick ? 1 : 5 } = settings;
    const arm = (terms: Term[]): Promise<OverSeeds<keyof TaskFigures>> =>
      overSeeds(seeds, (seed) => runTask(pendulumTask, terms, createKey(seed), settings));
    const arms = { noRule: await arm([]), rule: await arm([obey(pendulumTask.loss, { accept: 0.1, tolerance: 0 })]) };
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
