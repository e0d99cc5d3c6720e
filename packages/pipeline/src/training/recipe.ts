import type { Key } from "@shiftwise/core";
import { ignore } from "@shiftwise/domain-losses";
import {
  categorical,
  fit,
  type FitOptions,
  gaussian,
  mlp,
  type Model,
  type Network,
  obey,
  type Prior,
  type Task,
  type TrainingData,
} from "@shiftwise/nn";
import { type FittedPrior, learnPrior } from "@shiftwise/variational";
import type { TableData } from "../inputs/rows.js";
import { type PosteriorName, POSTERIORS } from "../posteriors.js";
import { type BoundRule, isSoftened } from "../rules/bind.js";
import { chanceLimits } from "../rules/chance-limits.js";
import { termsFor } from "../rules/terms.js";

/** What held-out rows choose between. */
export interface Settings {
  /** The widths of the hidden layers. */
  readonly hidden: readonly number[];
  readonly klWeight: number;
  readonly noise: "constant" | "by-row";
}

/** What all the fits for one table share. */
export interface Job {
  readonly task: Task;
  readonly classes: number;
  readonly posterior: PosteriorName;
  readonly rules: readonly BoundRule[];
  /** For each rule, whether it contradicts another. */
  readonly conflicting: readonly boolean[];
}

export interface Run {
  readonly settings: Settings;
  readonly steps: number;
  readonly key: Key;
  /**
   * A `trial` saves time: it tunes the τ of softened rules only, and its posterior may cut corners. A `sketch` leaves out
   * the rules as well.
   */
  readonly care: "final" | "trial" | "sketch";
  /** The only member of an ensemble to train. */
  readonly member?: number;
  /** From 0 to 1. */
  readonly onProgress?: (done: number) => void;
}

/** What a method alters. Its terms join the rules'. */
export type Changes = Pick<Partial<FitOptions>, "network" | "likelihood" | "groups" | "prior" | "terms"> & {
  readonly posterior?: PosteriorName;
};

/** One fit, under the table's rules. */
export type Learner = (data: TrainingData, run: Run, changes?: Changes) => Promise<Model>;

/** On few rows of many columns the prior can switch the hidden layers off. A faint linear path still ranks the rows. */
const SKIP = 0.1;
const PRIOR_TAU = 1e-5;

export const usualNetwork = ({ hidden }: Settings): Network => mlp(hidden, { skip: SKIP });

/** A few rows need few steps. */
export const briefly = (run: Run): Run => ({ ...run, steps: Math.min(run.steps, run.care === "final" ? 2000 : 800) });

/**
 * Stage 1 for the rules that a prior can carry, then stage 2 with every rule kept as a term. Stage 1 reads no labels, so
 * one of the `priors` can serve every fit that has the same weights.
 */
export function createLearner(
  { all, job, priorKey }: { readonly all: TableData; readonly job: Job; readonly priorKey: Key },
  priors: Map<string, FittedPrior>,
  hooks: Pick<FitOptions, "signal" | "onWarning" | "checkpoints">,
): Learner {
  const { task, classes, rules, conflicting } = job;
  const { limits, trained } = chanceLimits(job);
  const ignored = rules.filter(({ kind, accept, tau }) => kind === "ignore" && !accept && !tau);
  async function priorFor(common: FitOptions, { noise }: Settings): Promise<Prior> {
    const knowledge = ignored.map((rule) =>
      obey(ignore(rule.columns, { form: "probe", relative: true }), { tau: PRIOR_TAU / rule.strength, rows: 16 }),
    );
    const name = JSON.stringify([common.network.spec, noise]);
    const settings = { knowledge, fixMeans: true, only: ["kernel0"], steps: 400, seed: priorKey };
    if (!priors.has(name)) priors.set(name, await learnPrior(all, { ...common, ...settings }));
    // Whichever job learned it, each one that uses it reports its warnings.
    for (const warning of priors.get(name)!.warnings) hooks.onWarning?.(warning);
    return priors.get(name)!;
  }

  return async (
    data,
    { settings, steps, key, care, member, onProgress },
    { terms = [], posterior = job.posterior, ...changes } = {},
  ) => {
    // Else the network keeps a rule by writing off some rows as noise, and predicting those badly (Seitzer et al., 2022).
    const beta = settings.noise === "by-row" && rules.length > 0 && care !== "sketch" ? 1 : 0;
    const likelihood = task === "regression" ? gaussian({ noise: settings.noise, beta }) : categorical({ classes });
    const common: FitOptions = {
      network: usualNetwork(settings),
      likelihood,
      ...hooks,
      ...changes,
    };
    // A fit that goes on from another model has its likelihood, and that model as its prior.
    const learnsPrior = ignored.length > 0 && common.network.spec?.kind === "mlp" && !changes.likelihood;
    const isTuned = (rule: BoundRule): boolean =>
      (care === "final" || isSoftened(rule)) && !conflicting[rules.indexOf(rule)];
    return fit(data, {
      ...common,
      ...(learnsPrior && { prior: await priorFor(common, settings) }),
      ...(task === "classification" && { likelihood: categorical({ classes, limits }) }),
      ...POSTERIORS[posterior]({ klWeight: settings.klWeight, steps, trial: care !== "final" }),
      terms: [
        ...(care === "sketch" ? [] : termsFor(trained, [all.source, all.target, all.labelledTarget], isTuned)),
        ...terms,
      ],
      seed: key,
      member,
      onProgress: (at) =>
        onProgress?.(member === undefined ? (at.member + at.step / at.steps) / at.members : at.step / at.steps),
    });
  };
}
