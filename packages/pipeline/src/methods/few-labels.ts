import { deriveKey, type Warning } from "@shiftwise/core";
import type { Model } from "@shiftwise/nn";
import { pickRows } from "../inputs/rows.js";
import { NO_BLEND } from "../training/blend.js";
import { crossFolds } from "../training/folds.js";
import { lead, lossOf, type Outcome, outcomeOf, pool } from "../training/outcomes.js";
import { trainerOf } from "./named.js";
import { figure, JUDGED_ON, lossName, type Plan, type Situation } from "./plan.js";
import { type Method, type MethodName, METHODS } from "./registry.js";

/** With fewer labels than this, nothing can be held out. */
const LEAST_LABELS = 6;
const FOLDS = 3;
/** A model without the labels must lead by this many standard errors to be chosen, and a method trail by this many to be warned of. */
const LEAD = { withoutLabels: 1, harm: 1.5 };

/** Whether the method trains on the labelled target, so that its rows must be held out to judge it. */
export const usesLabels = (name: MethodName): boolean => name !== "source-only";

/**
 * Cross-validates on the labelled target. `plan` is for the source alone under `auto`, which then chooses by these rows.
 * A named method is only measured, beside the source alone and the target alone (Wang et al., 2019).
 */
export async function withTargetLabels(
  situation: Situation,
  plan: Plan,
  isAuto: boolean,
  sourceModel: () => Promise<Model>,
): Promise<Plan> {
  const { trials, job, kit } = situation;
  const labelled = trials.data.labelledTarget!;
  const chosen = (method: MethodName): Plan => ({
    ...plan,
    method,
    train: trainerOf(situation, method),
    blend: NO_BLEND,
    weights: undefined,
  });
  const usual: MethodName = kit.hasParent ? "fine-tune" : "pooled";
  if (labelled.x.rows < LEAST_LABELS) {
    const reason = `${labelled.x.rows} target labels are too few to compare methods by, so they are simply trained on.`;
    return isAuto ? { ...chosen(usual), reasons: [reason] } : plan;
  }

  const folds = crossFolds(labelled.x.rows, FOLDS, deriveKey(trials.key, "target folds"));
  async function crossValidate(method: MethodName): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    for (const [at, { kept, heldOut }] of folds.entries()) {
      const rows = pickRows(labelled, kept);
      // After --from, the training table may be these very rows.
      const source =
        trials.data.source === labelled ? rows : { ...trials.data.source, weights: isAuto ? undefined : plan.weights };
      const run = {
        settings: plan.settings,
        steps: trials.steps,
        care: "trial",
        key: deriveKey(trials.key, at),
        onProgress: trials.nextFit(),
      } as const;
      const model = usesLabels(method)
        ? await trainerOf(situation, method)({ ...trials.data, source, labelledTarget: rows }, run)
        : await sourceModel();
      const unseen = pickRows(labelled, heldOut);
      outcomes.push(outcomeOf(await model.predict(unseen.x), unseen));
    }
    return outcomes;
  }
  const contenders: MethodName[] = isAuto ? [usual, "fine-tune"] : [plan.method];
  const canStandAlone = job.task === "classification" || new Set(labelled.y).size > labelled.x.rows / FOLDS + 1;
  const tried = new Map<MethodName, Outcome[]>();
  for (const method of new Set<MethodName>([
    ...contenders,
    ...(canStandAlone ? (["target-only"] as const) : []),
    "source-only",
  ]))
    tried.set(method, await crossValidate(method));

  const trained = [...tried.keys()].filter(usesLabels);
  const best = trained.reduce(
    (holder, next) => (lossOf(tried.get(next)!) < lossOf(tried.get(holder)!) ? next : holder),
    trained[0]!,
  );
  const keepsSource =
    !kit.hasParent && isAuto && lead(tried.get("source-only")!, tried.get(best)!) > LEAD.withoutLabels;
  const winner = !isAuto ? plan.method : keepsSource ? "source-only" : best;
  const outcomes = tried.get(winner)!;
  const measured = {
    onTarget: pool(outcomes),
    candidates: [
      ...plan.candidates,
      ...[...tried].map(([name, each]) => ({
        name,
        loss: lossOf(each),
        judgedOn: JUDGED_ON.labelled,
        chosen: name === winner,
      })),
    ],
    warnings: [...plan.warnings, ...negativeTransfer(situation, winner, tried)],
  };
  if (!isAuto) return { ...plan, ...measured };
  if (keepsSource)
    return {
      ...plan,
      ...measured,
      reasons: [
        ...plan.reasons,
        "Training on the target's labels did worse on those held out, so they only calibrate the doubt.",
      ],
    };
  const reason =
    `On the ${labelled.x.rows} labelled target rows, each held out in turn, "${winner}" had the lowest ${lossName(job)}: ` +
    `${figure(lossOf(outcomes))}, against ${figure(lossOf(tried.get("source-only")!))} without them.`;
  return { ...chosen(winner), ...measured, reasons: [reason] };
}

function negativeTransfer(
  { job }: Situation,
  method: MethodName,
  tried: ReadonlyMap<MethodName, Outcome[]>,
): Warning[] {
  const own = tried.get(method)!;
  return (["source-only", "target-only"] as const).flatMap((baseline) => {
    const other = tried.get(baseline);
    if (!other || lead(other, own) < LEAD.harm) return [];
    const message =
      `"${method}" does worse than "${baseline}" on the labelled target rows, each held out in turn: ${lossName(job)} ` +
      `${figure(lossOf(own))} against ${figure(lossOf(other))}. Use --method ${baseline}, or auto.`;
    return [{ code: "NEGATIVE_TRANSFER", message }];
  });
}

export const leavesSource = (name: MethodName): boolean => (METHODS[name] as Method).leavesSource ?? false;
