import type { Trainer } from "../learners/trainer.js";
import { alignmentWarnings } from "../methods/aligning.js";
import type { Problem } from "../methods/problem.js";
import { methodNamed } from "../methods/registry.js";
import { adaptAutomatically } from "../selection/auto.js";

/** Stage 4: lets the method change the rows or their weights. */
export async function adapt(problem: Problem, trainer: Trainer): Promise<Problem> {
  const { method: name, shift } = problem;
  const method = name === undefined ? undefined : methodNamed(name);
  const own = method ? (method.adapt?.(problem) ?? {}) : await adaptAutomatically(problem, trainer);
  const warnings = [...(own.warnings ?? []), ...(method?.aligns ? alignmentWarnings(name!, shift) : [])];
  return { ...problem, encoded: own.encoded ?? problem.encoded, adaptation: { ...own, warnings } };
}
