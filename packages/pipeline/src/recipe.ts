import type { Key } from "@shiftwise/core";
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
  type Term,
  type TrainingData,
} from "@shiftwise/nn";
import { learnPrior } from "@shiftwise/variational";
import { type PosteriorName, POSTERIORS } from "./posteriors.js";
import { type BoundRule, lossOf } from "./rules.js";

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
}

export interface Run {
  readonly steps: number;
  readonly key: Key;
  /** Whether each rule's τ is tuned as training goes. Trial fits save that time. */
  readonly tuned?: boolean;
  /** From 0 to 1. */
  readonly onProgress?: (done: number) => void;
}

const HIDDEN = [50, 50];
const ACCEPT = 0.015;
const PRIOR_TAU = 1e-5;
/** Where the data leans against a rule the response goes flat, and without a margin half of its ripples would fall. */
const MARGIN = 0.012;
/** The rules share this many rows of each step, but each gets at least `LEAST_RULE_ROWS`. */
const RULE_ROWS = 32;
const LEAST_RULE_ROWS = 12;

/** A rule's strength multiplies its first weight, and divides the share of rows that may break it. */
function termsFor(rules: readonly BoundRule[], tuned: boolean): Term[] {
  const rows = Math.max(LEAST_RULE_ROWS, Math.ceil(RULE_ROWS / rules.length));
  return rules.map((rule) => {
    const loss = lossOf(rule, MARGIN);
    // An ignored column should end well inside the tolerance by which it is reported.
    const tolerance = rule.kind === "ignore" ? loss.tolerance! / 10 : loss.tolerance;
    const tightness = tuned ? { accept: Math.min(1, ACCEPT / rule.strength), tolerance } : { tau: loss.tau };
    return { ...obey(loss, { ...tightness, near: 1, rows }), weight: rule.strength };
  });
}

/** Trains one candidate on some of the table's rows. */
export type Learner = (source: TrainingData["source"], candidate: Candidate, run: Run) => Promise<Model>;

/** Stage 1 for the rules that a prior can carry, then stage 2 with every rule kept as a term. */
export function createLearner(data: TrainingData, job: Job, key: Key): Learner {
  const { task, classes, rules, signal, onWarning } = job;
  const ignored = rules.filter(({ kind }) => kind === "ignore");
  // Stage 1 reads no labels, so one prior can serve every candidate and fold that has the same outputs.
  const priors = new Map<Candidate["noise"], Prior>();
  return async (source, { klWeight, noise }, run) => {
    const likelihood = task === "regression" ? gaussian({ noise }) : categorical({ classes });
    const common: FitOptions = { network: mlp(HIDDEN), likelihood, signal, onWarning };
    if (ignored.length > 0 && !priors.has(noise)) {
      const knowledge = ignored.map((rule) => obey(lossOf(rule), { tau: PRIOR_TAU / rule.strength, rows: 16 }));
      priors.set(
        noise,
        await learnPrior(data, { ...common, knowledge, fixMeans: true, only: ["kernel0"], steps: 400, seed: key }),
      );
    }
    return fit(
      { ...data, source },
      {
        ...common,
        prior: priors.get(noise),
        ...POSTERIORS[job.posterior]({ klWeight, steps: run.steps }),
        terms: termsFor(rules, run.tuned ?? false),
        seed: run.key,
        onProgress: ({ member, members, step, steps }) => run.onProgress?.((member + step / steps) / members),
      },
    );
  };
}
