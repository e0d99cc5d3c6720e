import {
  activeDevice,
  BACKEND_NAMES,
  type BackendName,
  type BackendTiming,
  type StepTiming,
  useBackend,
} from "@shiftwise/backend";
import { checkOption, createKey, isInputError, type Matrix, randomStream } from "@shiftwise/core";
import { mlp } from "../networks/mlp.js";
import { workOf } from "./backend.js";
import type { FitOptions } from "./options.js";
import { setUpProblem } from "./problem.js";
import { trainerFor } from "./trainer.js";

interface Size {
  readonly inputs: number;
  readonly hidden: readonly number[];
  readonly batchSize: number;
}

export interface TimeBackendsOptions extends Pick<FitOptions, "posterior" | "onWarning"> {
  /** @default all of them */
  readonly backends?: readonly BackendName[];
  /** About how long each network is timed on each backend. @default 1 */
  readonly seconds?: number;
  /** @default 784 inputs, two layers of 512, and 256 rows a batch */
  readonly large?: Size;
}

const SMALL: Size = { inputs: 12, hidden: [50, 50], batchSize: 64 };
const LARGE: Size = { inputs: 784, hidden: [512, 512], batchSize: 256 };

/**
 * Times a training step of a small and a large network on each backend, for `backend: "auto"`. One that does not start
 * is left out, with a warning. Afterwards the earlier backend is in use again.
 */
export async function timeBackends(options: TimeBackendsOptions = {}): Promise<BackendTiming[]> {
  const { backends = BACKEND_NAMES, seconds = 1, large = LARGE, posterior, onWarning } = options;
  checkOption("seconds", seconds, "positive");
  const earlier = await useBackend();
  const timings: BackendTiming[] = [];
  try {
    for (const backend of backends) {
      try {
        await useBackend(backend);
      } catch (error) {
        if (!isInputError(error) || error.code !== "BACKEND_UNAVAILABLE") throw error;
        onWarning?.({ code: error.code, message: error.message });
        continue;
      }
      const time = (size: Size): Promise<StepTiming> => timeStep(size, seconds, { posterior, onWarning });
      timings.push({ backend, device: activeDevice(), small: await time(SMALL), large: await time(large) });
    }
  } finally {
    await useBackend(earlier);
  }
  return timings;
}

async function timeStep(
  { inputs, hidden, batchSize }: Size,
  seconds: number,
  parts: Partial<FitOptions>,
): Promise<StepTiming> {
  const random = randomStream(createKey(0));
  const noise = (cols: number): Matrix => {
    return { rows: batchSize, cols, data: Float32Array.from({ length: batchSize * cols }, () => random.normal()) };
  };
  const options = { ...parts, network: mlp(hidden), batchSize };
  const problem = setUpProblem({ source: { x: noise(inputs), y: noise(1) } }, options);
  const trainer = await trainerFor(problem, options);
  async function run(steps: number): Promise<number> {
    const started = performance.now();
    for (let step = 0; step < steps; step++) trainer.step();
    // A GPU has only queued the steps until their losses are read.
    await trainer.losses();
    return performance.now() - started;
  }
  try {
    // The first step compiles the shaders.
    await run(1);
    // Runs double in length, and the last and longest one counts.
    for (let steps = 1; ; steps *= 2) {
      const ms = await run(steps);
      if (ms >= 400 * seconds) return { work: workOf(problem), ms: ms / steps };
    }
  } finally {
    trainer.dispose();
  }
}
