import { ignore } from "@shiftwise/domain-losses";
import { type BoundRule, familyNamed, isFirmBound, isIgnoring, isSoftened } from "@shiftwise/model/parts";
import {
  fit,
  type FitOptions,
  mlp,
  type Model,
  type Network,
  obey,
  type Posterior,
  type Prior,
  type TrainingData,
} from "@shiftwise/nn";
import { learnPrior } from "@shiftwise/variational";
import { chanceLimits } from "../rules/chance-limits.js";
import { termsFor } from "../rules/terms.js";
import { taskOf } from "../tasks/registry.js";
import { networkLadder } from "./ladder.js";
import type { FitContext, Learner, Run, Settings } from "./learner.js";
import { type PosteriorName, POSTERIORS } from "./posteriors.js";
import { joinMembers, storeNetwork } from "./stored-network.js";

/** What a method alters in a network's fit. Its terms join the rules'. */
export type Changes = Pick<Partial<FitOptions>, "network" | "likelihood" | "groups" | "prior" | "terms"> & {
  readonly posterior?: PosteriorName;
};

/** On few rows of many columns the prior can switch the hidden layers off. A faint linear path still ranks the rows. */
const SKIP = 0.1;
/** Stage 1 of Sam et al. (2024), for `ignore`. It learns only the first layer's scales. */
const PRIOR = { tau: 1e-5, rows: 16, steps: 400 };

export const usualNetwork = ({ hidden }: Settings): Network => mlp(hidden, { skip: SKIP });

/** A few rows need few steps. */
export const shortened = (run: Run): Run => ({ ...run, steps: Math.min(run.steps, run.mode === "final" ? 2000 : 800) });

const posteriorFor = (
  name: PosteriorName,
  { settings, steps, mode }: Run,
): Pick<FitOptions, "steps"> & { posterior: Posterior } =>
  POSTERIORS[name]({ klWeight: settings.klWeight, steps, trial: mode !== "final" });

/** A prior that keeps the `ignored` rules. It reads no labels, so it serves every fit of the same network. */
async function priorFor(
  ignored: readonly BoundRule[],
  common: FitOptions,
  run: Run,
  context: FitContext,
): Promise<Prior> {
  const { all, priors, priorKey: seed } = context;
  const name = JSON.stringify([common.network.spec, run.settings.noise]);
  if (!priors.has(name)) {
    const knowledge = ignored.map(({ columns, strength }) =>
      obey(ignore(columns, { form: "probe", relative: true }), { tau: PRIOR.tau / strength, rows: PRIOR.rows }),
    );
    const settings = { knowledge, fixMeans: true, only: ["kernel0"], steps: PRIOR.steps, seed };
    priors.set(name, await learnPrior(all, { ...common, ...settings }));
  }
  // Every fit that uses it reports its warnings, so that they do not depend on which fit learned it.
  priors.get(name)!.warnings.forEach(context.onWarning);
  return priors.get(name)!;
}

/** Trains a network, with each rule as a term of the loss. */
export async function fitNetwork(
  data: TrainingData,
  run: Run,
  context: FitContext,
  { terms = [], posterior = context.setup.posterior, likelihood: given, ...changes }: Changes = {},
): Promise<Model> {
  const { setup, all, signal, checkpoints, onWarning, onProgress } = context;
  const { settings, key, mode, member } = run;
  const { rules, classes, conflicting } = setup;
  const { limits, trained } = chanceLimits(setup);
  const likelihood = taskOf(setup).likelihood({
    ...{ family: familyNamed(setup.family), classes, limits, noise: settings.noise },
    hasRules: rules.length > 0 && mode !== "draft",
    inherited: given,
  });
  const common = { network: usualNetwork(settings), likelihood, signal, checkpoints, onWarning, ...changes };
  const ignored = rules.filter((rule) => isIgnoring(rule) && !rule.accept && !rule.tau);
  // A fit that goes on from another model has its likelihood, and that model as its prior.
  const learnsPrior = ignored.length > 0 && common.network.spec?.kind === "mlp" && !given;
  const isTuned = (rule: BoundRule): boolean =>
    (mode === "final" || isSoftened(rule)) && !conflicting[rules.indexOf(rule)];
  const ruled = mode === "draft" ? [] : termsFor(trained, [all.source, all.target, all.labelledTarget], isTuned);
  return fit(data, {
    ...common,
    ...(learnsPrior && { prior: await priorFor(ignored, common, run, context) }),
    ...posteriorFor(posterior, run),
    terms: [...ruled, ...terms],
    seed: key,
    member,
    onProgress: (at) =>
      onProgress(member === undefined ? (at.member + at.step / at.steps) / at.members : at.step / at.steps),
  });
}

/** A Bayesian neural network. */
export const networkLearner: Learner = {
  title: "network",
  hasDoubt: true,
  obeys: (rule) => (isFirmBound(rule) ? "by construction" : "by a loss"),
  ladder: networkLadder,
  fit: async (data, run, context) => storeNetwork(await fitNetwork(data, run, context), context.setup),
  ensemble: { size: ({ posterior }, run) => posteriorFor(posterior, run).posterior.members ?? 1, join: joinMembers },
};
