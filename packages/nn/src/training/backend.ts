import { useBackend } from "@shiftwise/backend";
import type { TrainingData } from "../data/rows.js";
import { weightCount } from "../weights.js";
import type { FitOptions } from "./options.js";
import { type Problem, setUpProblem } from "./problem.js";

/** The size by which backends are timed and chosen. */
export const workOf = ({ parameters, batchSize }: Problem): number => weightCount(parameters) * batchSize;

/** Sets the problem up, and selects the backend for it. "auto" has to wait until the network's size is known. */
export async function problemOnBackend<Prediction>(
  data: TrainingData,
  options: FitOptions<Prediction>,
): Promise<Problem<Prediction>> {
  const { backend, timings, onWarning } = options;
  await useBackend(backend === "auto" ? "wasm" : backend);
  const problem = setUpProblem(data, options);
  if (backend === "auto") await useBackend(backend, { work: workOf(problem), timings, onWarning });
  return problem;
}
