import type { Key } from "@shiftwise/core";
import { ignore } from "@shiftwise/domain-losses";
import {
  categorical,
  fit,
  type FitOptions,
  gaussian,
  mlp,
  type Model,
  obey,
  type Prior,
  type Task,
} from "@shiftwise/nn";
import { learnPrior } from "@shiftwise/variational";
import { type PosteriorName, POSTERIORS } from "../posteriors.js";
import type { TableData } from "../prepare.js";
import { type BoundRule, isSoftened } from "../rules/bind.js";
import { termsFor } from "../rules/terms.js";

/** What held-out rows choose between. */
export interface Candidate {
  readonly klWeight: number;
  readonly noise: "constant" | "by-row";
}

/** What all the fits for one table share. */
export interface Job extends Pick<FitOptions, "signal" | "onWarning"> {
  readonly task: Task;
  readonly classes: number;
  readonly posterior: PosteriorName;
  readonly rules: readonly BoundRule[];
  /** The rules that contradict another. */
  readonly conflicting: ReadonlySet<BoundRule>;
}

export interface Run {
  readonly steps: number;
  readonly key: Key;
  /** A trial fit saves time: it tunes the τ of softened rules only, and its posterior may cut corners. */
  readonly trial: boolean;
  /** From 0 to 1. */
  readonly onProgress?: (done: number) => void;
}

const HIDDEN = [50, 50];
/** On few rows of many columns the prior can switch the hidden layers off. A faint linear path still ranks the rows. */
const SKIP = 0.1;
const PRIOR_TAU = 1e-5;

/** Trains one candidate on some of the table's rows. */
export type Learner = (source: TableData["source"], candidate: Candidate, run: Run) => Promise<Model>;

/** Stage 1 for the rules that a prior can carry, then stage 2 with every rule kept as a term. */
export function createLearner(data: TableData, job: Job, priorKey: Key): Learner {
  const { task, classes, rules, conflicting, signal, onWarning } = job;
  const ignored = rules.filter(({ kind, accept, tau }) => kind === "ignore" && !accept && !tau);
  // Stage 1 reads no labels, so one prior can serve every candidate and fold that has the same outputs.
  const priors = new Map<Candidate["noise"], Prior>();
  return async (source, { klWeight, noise }, { steps, key, trial, onProgress }) => {
    const likelihood = task === "regression" ? gaussian({ noise }) : categorical({ classes });
    const common: FitOptions = { network: mlp(HIDDEN, { skip: SKIP }), likelihood, signal, onWarning };
    if (ignored.length > 0 && !priors.has(noise)) {
      const knowledge = ignored.map((rule) =>
        obey(ignore(rule.columns, { form: "probe", relative: true }), { tau: PRIOR_TAU / rule.strength, rows: 16 }),
      );
      const settings = { knowledge, fixMeans: true, only: ["kernel0"], steps: 400, seed: priorKey };
      priors.set(noise, await learnPrior(data, { ...common, ...settings }));
    }
    const budget = { klWeight, steps, trial };
    return fit(
      { ...data, source },
      {
        ...common,
        prior: priors.get(noise),
        ...POSTERIORS[job.posterior](budget),
        terms: termsFor(
          rules,
          [data.source, data.target],
          (rule) => (!trial || isSoftened(rule)) && !conflicting.has(rule),
        ),
        seed: key,
        onProgress: (at) => onProgress?.((at.member + at.step / at.steps) / at.members),
      },
    );
  };
}
