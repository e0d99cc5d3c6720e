import type { Trainer } from "../learners/trainer.js";
import type { Problem } from "../methods/problem.js";
import type { MethodName } from "../methods/registry.js";
import { planAutomatically } from "../selection/auto.js";
import { planOnSource, planWithoutTrials, tune } from "../selection/on-source.js";
import type { Plan } from "../selection/plan.js";
import { withTargetLabels } from "../selection/target-labels.js";

/** Stage 6: chooses the settings, the blend and, under `auto`, the method, by held-out rows. */
export async function select(problem: Problem, trainer: Trainer): Promise<Plan> {
  const { start, encoded } = problem;
  const method = problem.method as MethodName | undefined;
  let plan: Plan;
  if (start || encoded.data.foreign) plan = planWithoutTrials(problem, method!);
  else if (method) plan = await planOnSource(await tune(problem, method, trainer), method);
  else plan = await planAutomatically(problem, trainer);
  return encoded.data.labelledTarget ? withTargetLabels(problem, plan, trainer) : plan;
}
