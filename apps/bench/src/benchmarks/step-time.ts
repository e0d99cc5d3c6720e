import { createKey, deriveKey, type Matrix, randomStream } from "@shiftwise/core";
import { frameMask } from "@shiftwise/datasets";
import { ignore } from "@shiftwise/domain-losses";
import { useSecondThread } from "@shiftwise/jit/node";
import {
  adam,
  categorical,
  createTrainer,
  type FitOptions,
  gaussian,
  mlp,
  obey,
  type TrainingData,
} from "@shiftwise/nn";
import { isotropic, lowRank, meanField } from "@shiftwise/variational";
import type { Benchmark } from "../benchmark.js";
import { peakGflops } from "../simd-peak.js";
import { median } from "../statistics.js";

const WARM_UP_STEPS = 5;
/** About a second of each. */
const STEPS = { table: 20_000, posterior: 500, prior: 500 };

export interface Workload {
  readonly data: TrainingData;
  readonly options: FitOptions;
}

/**
 * Each workload repeats one batch that stands for a larger data set. Its loss is KL + N × the batch's mean, divided
 * by N, so the KL's weight is the batch's share of N.
 */
export function workloads(): Record<"table" | "posterior" | "prior", Workload> {
  const random = randomStream(deriveKey(createKey(0), "step-time"));
  const filled = (rows: number, cols: number, draw: () => number): Matrix => {
    return { rows, cols, data: Float32Array.from({ length: rows * cols }, draw) };
  };
  const images = filled(256, 784, () => random.uniform());
  const common = { network: mlp([50, 50]), prior: isotropic(), optimiser: adam({ learningRate: 0.01 }) };
  const onImages = { ...common, likelihood: categorical({ classes: 10 }), batchSize: 256 };
  const klWeight = 256 / 60_000;
  // τ = 10,000 is for the mean over 10 classes and 784 pixels, and `ignore` sums over them.
  const frame = obey(ignore({ mask: frameMask(28, 28, 4) }), { likelihood: "half-normal", tau: 1e4 * 10 * 784 });
  return {
    table: {
      data: { source: { x: filled(64, 12, () => random.normal()), y: filled(64, 1, () => random.normal()) } },
      options: {
        ...common,
        likelihood: gaussian({ noise: 1, centre: [0], scale: [1] }),
        posterior: meanField({ klWeight: 64 / 1000 }),
        batchSize: 64,
      },
    },
    posterior: {
      data: { source: { x: images, y: filled(256, 1, () => random.integer(10)) } },
      options: { ...onImages, posterior: lowRank({ rank: 10, klWeight }) },
    },
    prior: {
      data: { source: { x: images } },
      options: { ...onImages, posterior: meanField({ klWeight }), terms: [frame] },
    },
  };
}

async function timeSteps(
  { data, options }: Workload,
  steps: number,
): Promise<Record<"ms" | "flops" | "compileMs", number>> {
  const trainer = await createTrainer(data, options);
  if (!trainer.compiled) throw new Error("The step did not compile.");
  const times = Array.from({ length: WARM_UP_STEPS + steps }, () => {
    const start = performance.now();
    trainer.step();
    return performance.now() - start;
  });
  // Throws if a step was not finite, since such steps prove nothing.
  await trainer.losses();
  trainer.dispose();
  return { ms: median(times.slice(WARM_UP_STEPS)), flops: trainer.productFlops, compileMs: trainer.compileMs };
}

export const stepTime: Benchmark = {
  name: "step-time",
  summary: "Milliseconds per compiled training step, for a table, a low-rank posterior and a learned prior",
  async run({ quick }) {
    const metrics: Record<string, number> = {};
    const counts: Record<string, number> = {};
    for (const [name, workload] of Object.entries(workloads())) {
      const steps = (counts[name] = quick ? 10 : STEPS[name as keyof typeof STEPS]);
      const usual = await timeSteps(workload, steps);
      useSecondThread(false);
      const alone = await timeSteps(workload, steps).finally(() => useSecondThread("auto"));
      metrics[`${name}Ms`] = usual.ms;
      metrics[`${name}OneThreadMs`] = alone.ms;
      metrics[`${name}Gflops`] = alone.flops / alone.ms / 1e6;
      metrics[`${name}CompileMs`] = usual.compileMs;
    }
    metrics.peakGflops = await peakGflops(quick ? 2 : 100);
    return { metrics, steps: counts };
  },
};
