import { deriveKey, type Warning } from "@shiftwise/core";
import type { Model } from "@shiftwise/nn";
import { quoted } from "../diagnosis/columns.js";
import { pickRows } from "../inputs/rows.js";
import { joined } from "../statistics.js";
import { NO_BLEND } from "../training/blend.js";
import { crossFolds } from "../training/folds.js";
import { lead, lossOf, type Outcome, outcomeOf, pool, unitsOf } from "../training/outcomes.js";
import { describeOffset } from "./explanation.js";
import { trainerOf } from "./named.js";
import { figure, JUDGED_ON, lossName, passedOver, type Plan, type Situation } from "./plan.js";
import { type MethodName, METHODS } from "./registry.js";

const FOLDS = 3;
/** In standard errors: the lead by which any other way replaces the usual one, and the lag at which a method is warned of. */
const LEAD = { other: 1, harm: 1.5 };

/** Whether the method trains on the labelled target, so that its rows must be held out to judge it. */
const usesLabels = (name: MethodName): boolean => name !== "source-only";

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
  const chosen = (method: MethodName, reason: string): Plan => ({
    ...plan,
    method,
    train: trainerOf(situation, method),
    blend: NO_BLEND,
    weights: undefined,
    candidates: passedOver(plan.candidates),
    reasons: [...(kit.hasParent ? [] : describeOffset(situation)), reason],
  });
  const folds = crossFolds(labelled.x.rows, FOLDS, deriveKey(trials.key, "target folds"), labelled.groups);
  // Pooling would give a lone row half of the say.
  const usual: MethodName = kit.hasParent || folds.length === 1 ? "fine-tune" : "pooled";
  function crossValidate(method: MethodName): Promise<Outcome[]> {
    const outcomes = folds.map(async ({ kept, heldOut }, at) => {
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
      const model =
        usesLabels(method) && kept.length > 0
          ? await trainerOf(situation, method)({ ...trials.data, source, labelledTarget: rows }, run)
          : await sourceModel();
      const unseen = pickRows(labelled, heldOut);
      return outcomeOf(await model.predict(unseen.x), unseen);
    });
    return Promise.all(outcomes);
  }
  const contenders: MethodName[] = isAuto ? [usual, "fine-tune"] : [plan.method];
  // A model of these rows alone could never predict a class that they lack, and they cannot show that as a loss.
  const distinct = new Set(labelled.y).size;
  const canStandAlone =
    job.task === "classification" ? distinct === job.classes : distinct > labelled.x.rows / FOLDS + 1;
  const methods = new Set<MethodName>([
    ...contenders,
    ...(canStandAlone ? (["target-only"] as const) : []),
    // Rows of other columns cannot predict the target by themselves, and moved rows are not the source's.
    ...(trials.data.foreign || plan.method === "transport" ? [] : (["source-only"] as const)),
  ]);
  // Other fits wait for the source's, which is also the longest.
  const source = methods.has("source-only") ? sourceModel() : undefined;
  const [, ...validated] = await Promise.all([
    source,
    ...[...methods].map(async (method) => [method, await crossValidate(method)] as const),
  ]);
  const tried = new Map(validated);

  const trained = [...tried.keys()].filter(usesLabels);
  // A standard error from few rows is itself rough, and one row has none.
  const margin = 1 + 2 / (unitsOf(pool(tried.get([...methods][0]!)!)) - 1);
  const leads = (challenger: MethodName, holder: MethodName, errors: number): boolean =>
    lead(tried.get(challenger)!, tried.get(holder)!) > errors * margin;
  const best = trained.reduce((holder, next) => (leads(next, holder, LEAD.other) ? next : holder), trained[0]!);
  const keepsSource = !kit.hasParent && isAuto && leads("source-only", best, LEAD.other);
  const winner = !isAuto ? plan.method : keepsSource ? "source-only" : best;
  const outcomes = tried.get(winner)!;
  const measured = {
    onTarget: pool(outcomes),
    targetOrder: joined(folds.map(({ heldOut }) => heldOut)),
    candidates: [
      ...(keepsSource ? plan.candidates : passedOver(plan.candidates)),
      ...[...tried].map(([name, each]) => ({
        name,
        loss: lossOf(each),
        judgedOn: JUDGED_ON.labelled,
        chosen: name === winner,
      })),
    ],
    warnings: [
      ...plan.warnings,
      ...(trials.data.foreign
        ? [littleTransfer(situation, tried)]
        : negativeTransfer(situation, winner, tried, margin)),
    ],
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
  if (folds.length === 1)
    return {
      ...chosen(
        winner,
        "A lone target label cannot compare ways to train on it, so it is simply trained on. Its error without it sets the doubt.",
      ),
      ...measured,
    };
  const reason =
    `On the ${labelled.x.rows} labelled target rows, each held out in turn, no way to train on them clearly beat "${winner}". ` +
    `Its ${lossName(job)} was ${figure(lossOf(outcomes))}, against ${figure(lossOf(tried.get("source-only")!))} without them.`;
  return { ...chosen(winner, reason), ...measured };
}

/** No row has both tables' columns, so nothing ties one table's inputs to the other's. */
function littleTransfer({ job }: Situation, tried: ReadonlyMap<MethodName, Outcome[]>): Warning {
  const alone = tried.get("target-only");
  const measured = alone
    ? ` On those rows, each held out in turn, its ${lossName(job)} was ${figure(lossOf(tried.get("hfa")!))}, against ${figure(lossOf(alone))} without the training table.`
    : "";
  const message =
    `"hfa" carries almost nothing between tables with different columns: the model rests on the labelled target rows.${measured} ` +
    "If the tables share columns, another method on those may do better.";
  return { code: "LITTLE_TRANSFER", message };
}

function negativeTransfer(
  { job, kit }: Situation,
  method: MethodName,
  tried: ReadonlyMap<MethodName, Outcome[]>,
  margin: number,
): Warning[] {
  const own = tried.get(method)!;
  return (["source-only", "target-only"] as const).flatMap((baseline) => {
    const other = tried.get(baseline);
    if (!other || lead(other, own) < LEAD.harm * margin) return [];
    // Neither baseline can be named beside --from.
    const withParent =
      baseline === "source-only" ? "Keep the model given by --from" : "Use auto, or fit without --from";
    const mend = kit.hasParent ? withParent : `Use --method ${baseline}, or auto`;
    const message =
      `"${method}" does worse than "${baseline}" on the labelled target rows, each held out in turn: ${lossName(job)} ` +
      `${figure(lossOf(own))} against ${figure(lossOf(other))}. ${mend}.`;
    return [{ code: "NEGATIVE_TRANSFER", message }];
  });
}

/** Training on the target's labels teaches the model that a class which they lack is gone. */
export function absentClasses(method: MethodName, classes: readonly string[], labels?: Float64Array): Warning[] {
  const present = new Set(labels);
  const absent = classes.filter((_, at) => !present.has(at));
  if (!labels || absent.length === 0 || !usesLabels(method)) return [];
  const message =
    `No labelled target row is of ${absent.length > 1 ? "the classes" : "the class"} ${quoted(absent)}. The model may ` +
    "seldom predict what it was not shown, and its expected accuracy cannot count that. Label a random sample of the target.";
  return [{ code: "ABSENT_CLASS", message }];
}

export const leavesSource = (name: MethodName): boolean => METHODS[name].leavesSource ?? false;
