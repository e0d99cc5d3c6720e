import { ignore } from "@shiftwise/domain-losses";
import { type BoundRule, isIgnoring } from "@shiftwise/model/parts";
import { type FitOptions, obey, type Prior } from "@shiftwise/nn";
import { learnPrior } from "@shiftwise/variational";
import { termsFor } from "../rules/terms.js";
import type { FitContext, Run } from "./learner.js";

const PRIOR = {
  steps: 400,
  /** For columns that are to be muted: a very small τ, on a few rows a step. */
  muting: { tau: 1e-5, rows: 16 },
};

/** True of a rule that mutes inputs with no firmness of its own. Every fit then has a prior that keeps it. */
export const isInPrior = (rule: BoundRule): boolean => isIgnoring(rule) && !rule.isExact && !rule.accept && !rule.tau;

/**
 * Stage 1 of Sam et al. (2024): a prior under which networks keep the rules that are trained as losses. It reads no
 * labels, so it serves every fit of the same network. Muting needs only the first layer's scales, and others the means too.
 */
export async function priorFor(common: FitOptions, { settings }: Run, context: FitContext): Promise<Prior | undefined> {
  const { setup, all, priors, priorKey: seed } = context;
  const muting = setup.rules
    .filter(isInPrior)
    .map(({ columns, strength }) =>
      obey(ignore(columns, { form: "probe", relative: true }), { ...PRIOR.muting, tau: PRIOR.muting.tau / strength }),
    );
  if (muting.length === 0 && !settings.learnsPrior) return undefined;
  const name = JSON.stringify([common.network.spec, settings.noise, settings.learnsPrior]);
  if (!priors.has(name)) {
    const others = setup.rules.filter((rule) => !rule.isExact && !isInPrior(rule));
    const learned = settings.learnsPrior
      ? { knowledge: [...muting, ...termsFor(others, [all.source, all.target, all.labelledTarget], () => false)] }
      : { knowledge: muting, fixMeans: true, only: ["kernel0"] };
    priors.set(name, await learnPrior(all, { ...common, ...learned, steps: PRIOR.steps, seed, onWarning: undefined }));
  }
  const prior = priors.get(name)!;
  // Every fit that uses it reports its warnings, so that they do not depend on which fit learned it. Held-out rows judge the other kind.
  if (!settings.learnsPrior) prior.warnings.forEach(context.onWarning);
  return prior;
}
