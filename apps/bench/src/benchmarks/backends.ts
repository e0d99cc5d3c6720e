import { timeBackends } from "@shiftwise/nn";
import { meanField } from "@shiftwise/variational";
import type { Benchmark } from "../benchmark.js";

const QUICK = { seconds: 0.01, large: { inputs: 24, hidden: [50, 50], batchSize: 64 } };

export const backends: Benchmark = {
  name: "backends",
  summary: "Milliseconds per training step of a small and a large network, on each backend present",
  async run({ quick, log }) {
    const timings = await timeBackends({
      ...(quick && QUICK),
      posterior: meanField(),
      onWarning: ({ message }) => log(message),
    });
    const metrics = timings.flatMap(({ backend, small, large }) => {
      const name = backend.replace("-gpu", "Gpu");
      return [[`${name}SmallMs`, small.ms] as const, [`${name}LargeMs`, large.ms] as const];
    });
    // `--backend auto` reads `timings`, and must not choose by a quick run's figures.
    return { metrics: Object.fromEntries(metrics), [quick ? "quickTimings" : "timings"]: timings };
  },
};
