import { deriveKey, InputError, type Warning } from "@shiftwise/core";
import type { RatioMethod } from "@shiftwise/shift/density-ratio";
import { percent } from "../diagnosis/advice.js";
import { quoted } from "../diagnosis/columns.js";
import type { Need } from "../jobs/schedule.js";
import { upTo } from "../statistics.js";
import { reservedRows, withoutRows } from "../training/final.js";
import { chooseNoise, chooseSettings, settingsFor } from "../training/select.js";
import type { Settings } from "../training/recipe.js";
import { cutFolds, type Folds, withoutBlending } from "../training/study.js";
import { type Attempt, attempts, type Trainer, type Trials } from "../training/trials.js";
import { jointShares } from "./jcpot.js";
import type { Plan, Situation } from "./plan.js";
import { type MethodName, METHODS } from "./registry.js";
import { classWeights, ratioWeights, relevanceOf, withWeights } from "./weights.js";

export const trainerOf =
  ({ kit: { parent, hasParent }, trials }: Situation, recipe: MethodName): Trainer =>
  async (data, run) => {
    const { continues, needsParent } = METHODS[recipe];
    const from = (hasParent ? continues : needsParent) ? await parent() : undefined;
    return trials.fits.train({ recipe, data, run, parent: from, hasParent });
  };

/** Trials of the method that stands for `name` on the source: no other can be tried there without a target of its own. */
export const attemptsOf = (name: MethodName, trials: Trials): Attempt =>
  attempts(trials, name === "latent-domain" ? name : "source-only");

/** The final fit needs only the settings and the weights, so it can run beside the trials that measure its doubt. */
export function foreseeFinal(
  { trials, final }: Situation,
  { method, settings, folds, weights }: Pick<Plan, "method" | "settings" | "folds" | "weights">,
  need: Need = "sure",
): void {
  if (METHODS[method].needsParent) return;
  const data = withoutRows(withWeights(trials.data, weights), reservedRows({ settings, folds }, trials.data));
  trials.fits.foresee({ recipe: method, data, run: { ...final, settings } }, need);
}

export async function chooseAllSettings(
  { job, survey, trials }: Situation,
  ladder: readonly Settings[],
  attempt: Attempt,
  folds: Folds,
): Promise<Settings> {
  const settings = await chooseSettings(ladder, attempt, folds.judging);
  if (settings !== ladder[0]) trials.fits.dropGuesses();
  // A noise that varies by row can fall to nothing where there are no rows to hold it up.
  const mayVary = job.task === "regression" && (survey?.diagnosis.overlap ?? "good") === "good";
  return mayVary ? chooseNoise(settings, attempt, folds.random) : settings;
}

/** The plan for a method that the user named. */
export async function planNamed(
  situation: Situation,
  method: MethodName,
  options: { estimator?: RatioMethod; seed: number },
): Promise<Plan> {
  const { survey, job, classes, isMovedBack, copies } = situation;
  const { data, key } = situation.trials;
  const classShift = survey?.diagnosis.classShift;
  if (method === "label-shift" && !classShift?.identified)
    throw new InputError(
      "BAD_METHOD",
      'The method "label-shift" cannot estimate the target\'s class shares from these columns. Use another, such as auto.',
    );
  if (method === "target-only" && new Set(data.labelledTarget!.y).size < 2)
    throw new InputError(
      "BAD_METHOD",
      'The method "target-only" cannot learn from labelled target rows that all have one label. Label more, or use auto.',
    );
  const ratio = method === "importance" ? ratioWeights(data, options.estimator, options.seed) : undefined;
  const joint = method === "jcpot" ? jointShares(data, job, deriveKey(key, "jcpot")) : undefined;
  const weights = method === "label-shift" ? classWeights(data, classShift!) : (joint ?? ratio)?.weights;
  const isMatched = isMovedBack || ["label-shift", "jcpot", "transport"].includes(method);
  const isShifted = (survey?.diagnosis.shifted ?? false) && !isMatched;
  const relevance = isShifted ? relevanceOf(survey!.diagnosis) : weights;
  const trials = { ...situation.trials, data: withWeights(data, weights), relevance };

  const folds = cutFolds(trials, isShifted);
  const attempt = attemptsOf(method, trials);
  const settings = await chooseAllSettings(situation, settingsFor(data.source.x.rows, false, copies), attempt, folds);
  foreseeFinal(situation, { method, settings, folds, weights });
  const studied = await withoutBlending(trainerOf(situation, method), attempt, settings, folds);
  // The diagnosis has its own word on overlap.
  const warnings = [
    ...(ratio?.warnings.filter(({ code }) => code !== "POOR_OVERLAP") ?? []),
    ...(joint?.warnings ?? []),
    ...harmWarnings(situation, method),
  ];
  const moved = survey?.offsets.columns ?? [];
  const removal =
    moved.length > 0
      ? `The target's offset in ${quoted(moved)} is removed before training.`
      : "No number column has clearly moved, so there is no offset to remove.";
  const reasons = [...(isMovedBack ? [removal] : []), ...(joint ? [describeShares(joint.shares, classes)] : [])];
  return { ...studied, method, settings, folds, weights, reasons, candidates: [], warnings };
}

const MOST_SHARES = 10;

function describeShares(shares: Float64Array, classes: readonly string[]): string {
  const listed = upTo(shares.length)
    .sort((first, second) => shares[second]! - shares[first]!)
    .slice(0, MOST_SHARES)
    .map((at) => `"${classes[at]}" ${percent(shares[at]!)}`);
  return `Each source domain is weighted to the target's estimated class shares: ${listed.join(", ")}${shares.length > MOST_SHARES ? ", …" : ""}.`;
}

/** Zhao et al. (2019): features that match across domains whose class shares differ must cost accuracy. */
function harmWarnings({ survey }: Situation, method: MethodName): Warning[] {
  const classShift = survey?.diagnosis.classShift;
  if (!METHODS[method].aligns || !classShift?.changed || (survey!.offsets.explains && !classShift.explains)) return [];
  const most = classShift.shares.reduce((top, next) =>
    next.ifLabelShift - next.source > top.ifLabelShift - top.source ? next : top,
  );
  const message =
    `The class shares seem to have changed ("${most.class}" from ${Math.round(100 * most.source)}% to about ` +
    `${Math.round(100 * most.ifLabelShift)}%). Under such label shift, "${method}" is likely to do harm, since it makes the two ` +
    "tables' features alike. Try --method label-shift, or auto.";
  return [{ code: "NEGATIVE_TRANSFER", message }];
}
