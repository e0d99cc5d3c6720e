import { deriveKey } from "@shiftwise/core";
import type { Model } from "@shiftwise/nn";
import type { RatioMethod } from "@shiftwise/shift/density-ratio";
import { NO_BLEND } from "../training/blend.js";
import { createLearner } from "../training/recipe.js";
import { settingsFor } from "../training/select.js";
import { planAuto } from "./auto.js";
import { withTargetLabels } from "./few-labels.js";
import { planNamed, trainerOf } from "./named.js";
import type { Plan, Situation } from "./plan.js";
import type { MethodName } from "./registry.js";
import { withWeights } from "./weights.js";

export interface Request {
  readonly method: MethodName | "auto";
  readonly estimator?: RatioMethod;
  readonly seed: number;
  /** The model to go on from. */
  readonly from?: Model;
  /** Of the final fit. */
  readonly steps: number;
}

/** Settles the method and its settings. */
export async function choosePlan(given: Omit<Situation, "kit">, request: Request): Promise<Plan> {
  const { job, trials } = given;
  const { data, key } = trials;
  const { method, from, steps } = request;
  const isAuto = method === "auto";
  let fitted = from && Promise.resolve(from);
  /** Fitted once, and never on the labelled target, so that those rows can judge whatever builds on it. */
  function sourceModel(): Promise<Model> {
    const train = isAuto ? plan.train : trainerOf(situation, "source-only");
    const rows = { ...withWeights(data, isAuto ? plan.weights : undefined), labelledTarget: undefined };
    return (fitted ??= train(rows, { settings: plan.settings, steps, care: "final", key: deriveKey(key, "source") }));
  }
  const learn = createLearner(data, job, deriveKey(key, "prior"));
  const situation: Situation = {
    ...given,
    kit: { learn, rules: job.rules, parent: sourceModel, hasParent: from !== undefined },
  };

  const plan: Plan = from
    ? planFrom(situation, isAuto ? "fine-tune" : method)
    : await (isAuto ? planAuto(situation) : planNamed(situation, method, request));
  return data.labelledTarget ? withTargetLabels(situation, plan, isAuto, sourceModel) : plan;
}

/** The source's own trials were made when the model was fitted. */
function planFrom(situation: Situation, method: MethodName): Plan {
  const settings = settingsFor(situation.trials.data.source.x.rows)[0]!;
  const folds = { random: [], shifted: [], judging: [], kind: "random", further: 1 } as const;
  const unstudied = { blend: NO_BLEND, random: [], shifted: [], reasons: [], candidates: [], warnings: [] };
  return { ...unstudied, method, train: trainerOf(situation, method), settings, folds };
}
