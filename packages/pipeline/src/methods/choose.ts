import { deriveKey } from "@shiftwise/core";
import type { Model } from "@shiftwise/nn";
import type { RatioMethod } from "@shiftwise/shift/density-ratio";
import { NO_BLEND } from "../training/blend.js";
import { settingsFor } from "../training/select.js";
import { cutFolds } from "../training/study.js";
import type { Trials } from "../training/trials.js";
import { planAuto } from "./auto.js";
import { withTargetLabels } from "./few-labels.js";
import { attemptsOf, planNamed, trainerOf } from "./named.js";
import type { Plan, Situation } from "./plan.js";
import type { MethodName } from "./registry.js";
import { withWeights } from "./weights.js";

export interface Request {
  readonly method: MethodName | "auto";
  readonly estimator?: RatioMethod;
  readonly seed: number;
  /** The model to go on from. */
  readonly from?: Model;
}

/** Whether the method's first trials are on the source as it is, so that they can start before the tables are compared. */
export const foresees = (method: Request["method"]): boolean =>
  !["importance", "label-shift", "jcpot", "transport", "hfa"].includes(method);

/** While the tables are compared: the trials that come first, unless the comparison leads to weights or an offset. */
export function foreseeTrials(trials: Trials, method: Request["method"], copies: number): void {
  const ladder = settingsFor(trials.data.source.x.rows, method === "auto" || method === "source-only", copies);
  if (ladder.length === 1) return;
  const attempt = attemptsOf(method === "auto" ? "source-only" : method, trials);
  const { judging } = cutFolds(trials, false);
  for (const settings of ladder.slice(0, -1)) attempt.foresee("maybe", settings, judging);
}

/** Settles the method and its settings. */
export async function choosePlan(given: Omit<Situation, "kit">, request: Request): Promise<Plan> {
  const { trials, final } = given;
  const { data, key } = trials;
  const { method, from } = request;
  const isAuto = method === "auto";
  const isChosen = isAuto || method === "source-only";
  let fitted = from && Promise.resolve(from);
  /** Fitted once, and never on the labelled target, so that those rows can judge whatever builds on it. */
  function sourceModel(): Promise<Model> {
    const train = isChosen ? plan.train : trainerOf(situation, "source-only");
    const rows = { ...withWeights(data, isAuto ? plan.weights : undefined), labelledTarget: undefined };
    return (fitted ??= train(rows, { ...final, settings: plan.settings, key: deriveKey(key, "source") }));
  }
  const situation: Situation = { ...given, kit: { parent: sourceModel, hasParent: from !== undefined } };

  const plan: Plan =
    from || data.foreign
      ? planFrom(situation, isAuto ? "fine-tune" : method)
      : await (isChosen ? planAuto(situation, isAuto) : planNamed(situation, method, request));
  return data.labelledTarget ? withTargetLabels(situation, plan, isAuto, sourceModel) : plan;
}

/** No trials on the source: they were made when the model was fitted, or under `hfa` would be of other columns. */
function planFrom(situation: Situation, method: MethodName): Plan {
  const settings = settingsFor(situation.trials.data.source.x.rows)[0]!;
  const folds = { random: [], shifted: [], judging: [], kind: "random", further: 1 } as const;
  const unstudied = { blend: NO_BLEND, random: [], shifted: [], reasons: [], candidates: [], warnings: [] };
  return { ...unstudied, method, train: trainerOf(situation, method), settings, folds };
}
