import { deriveKey } from "@shiftwise/core";
import { upTo } from "@shiftwise/core/statistics";
import type { StoredFit } from "@shiftwise/model/parts";
import { pickRows, type TableData, withWeights } from "../data/rows.js";
import { balance } from "../learners/balance.js";
import type { Learner, Run, Settings } from "../learners/learner.js";
import { type LearnerName, LEARNERS } from "../learners/registry.js";
import type { Trainer } from "../learners/trainer.js";
import type { Problem } from "../methods/problem.js";
import { type MethodName, methodNamed } from "../methods/registry.js";
import { taskOf } from "../tasks/registry.js";
import type { LabelTask } from "../tasks/task.js";

/** A learner with its settings. */
export interface Member {
  readonly learner: LearnerName;
  readonly settings: Settings;
}

/** The prediction is `constant + trust × (the members' weighted mean − constant)`, in means or in log-odds. */
export interface Blend {
  /** The members after the first, which has the share that they leave. */
  readonly partners: readonly (Member & { readonly share: number })[];
  /** Below 1 if held-out domains show that effects carry over only in part. */
  readonly trust: number;
  /** The scores of a model that knows nothing. */
  readonly constant: readonly number[];
}

export const NO_BLEND: Blend = { partners: [], trust: 1, constant: [] };

/** Rounding must not leave a share just below 0, which would turn the member's rules around. */
export const leadShare = ({ partners }: Blend): number =>
  Number(partners.reduce((left, { share }) => left - share, 1).toFixed(12)) + 0;

/** All that is needed to fit a model again. */
export interface Recipe extends Member {
  readonly method: MethodName;
  /** For the source's rows. */
  readonly weights?: Float64Array;
  readonly blend: Blend;
  /** Whether partners that underfit are fitted toward the target. */
  readonly tilts?: boolean;
  /** How to fit a model of the source, for a method that starts from one. */
  readonly source?: Recipe;
}

/** The model that the user gave, or else one of the source. That never sees the labelled target, which can so judge it. */
export async function sourceFit(problem: Problem, recipe: Recipe, trainer: Trainer): Promise<StoredFit> {
  if (problem.start) return problem.start.fitted.stored;
  const { steps, trialKey } = problem.budget;
  const run = { steps, mode: "final", key: deriveKey(trialKey, "source") } as const;
  return fitRecipe(problem, recipe.source ?? recipe, { data: problem.encoded.data, run }, trainer);
}

export interface RecipeRun {
  /** It is given the recipe's weights, unless it has some. */
  readonly data: TableData;
  /** Source rows that the lead does not learn from. */
  readonly reserved?: readonly number[];
  readonly run: Omit<Run, "settings">;
  readonly isLast?: boolean;
}

/** Beside partners the rows stay, with no weight, so that all the members have one centre and scale. */
function withoutRows(data: TableData, rows: readonly number[], hasPartners: boolean): TableData {
  if (rows.length === 0) return data;
  const { source } = data;
  const leftOut = new Set(rows);
  if (hasPartners)
    return withWeights(
      data,
      source.y.map((_, row) => (leftOut.has(row) ? 0 : (source.weights?.[row] ?? 1))),
    );
  return {
    ...data,
    source: pickRows(
      source,
      upTo(source.x.rows).filter((row) => !leftOut.has(row)),
    ),
  };
}

export async function fitRecipe(
  problem: Problem,
  recipe: Recipe,
  { data: given, reserved = [], run, isLast }: RecipeRun,
  trainer: Trainer,
): Promise<StoredFit> {
  const { learner, settings, blend } = recipe;
  const method = methodNamed(recipe.method);
  const weighted = recipe.weights && !given.source.weights ? withWeights(given, recipe.weights) : given;
  const data = method.isBaseline ? { ...weighted, labelledTarget: undefined } : weighted;
  const isGiven = problem.start !== undefined;
  const start = isGiven || method.needsStart ? { fit: await sourceFit(problem, recipe, trainer), isGiven } : undefined;

  const partners = blend.partners.filter(({ share }) => share > 0);
  const fitPartner = async ({ learner: name, settings: usual }: Member): Promise<StoredFit> => {
    const partner: Learner = LEARNERS[name];
    const fitted = (recipe.tilts ? partner.towardTarget?.(data, usual) : undefined) ?? { data, settings: usual };
    const { steps = run.steps } = partner;
    const request = { learner: name, data: fitted.data, run: { ...run, steps, settings: fitted.settings } };
    return balance(await trainer.train(request), [fitted.data.source], problem.setup.rules);
  };
  const own = withoutRows(data, reserved, partners.length > 0);
  // A few labels of the target would set the level by chance, so they count only beside the source's.
  const levels =
    method.leavesSource || start ? [] : [own.source, ...(data.labelledTarget ? [data.labelledTarget] : [])];
  const { isNetwork }: Learner = LEARNERS[learner];
  const rows = isNetwork ? { method: method.train && recipe.method, data: own } : { data: method.rows?.(own) ?? own };
  const lead = { learner, ...rows, run: { ...run, settings }, start, isLast };
  const fits = await Promise.all([
    trainer.train(lead).then((fit) => balance(fit, levels, problem.setup.rules)),
    ...partners.map(fitPartner),
  ]);
  return blendFits(fits, { ...blend, partners }, taskOf(problem.setup));
}

/** The fits are of the same rows, and so share the family's centre and scale. */
function blendFits(fits: readonly StoredFit[], blend: Blend, task: LabelTask): StoredFit {
  const { family } = fits[0]!;
  const { partners, trust, constant } = blend;
  const shares = [leadShare(blend), ...partners.map(({ share }) => share)];
  const members = fits.flatMap((each, at) =>
    each.members.map((member) => ({ ...member, weight: trust * shares[at]! * member.weight })),
  );
  if (trust === 1) return { family, members };
  const bias = { shape: [constant.length], data: Float32Array.from(task.toParameters(constant, family)) };
  const contents = { tensors: { bias }, metadata: {} };
  return { family, members: [...members, { kind: "constant", weight: 1 - trust, contents }] };
}
