import { InputError, type Key } from "@shiftwise/core";
import {
  categorical,
  fit,
  type FitOptions,
  gaussian,
  mlp,
  type Model,
  obey,
  type Posterior,
  type Prior,
  type Task,
  type Term,
  type TrainingData,
} from "@shiftwise/nn";
import { learnPrior, lowRank, meanField } from "@shiftwise/variational";
import { type BoundRule, lossOf } from "./rules.js";

const POSTERIORS = {
  "mean-field": (klWeight: number): Posterior => meanField({ klWeight }),
  "low-rank": (klWeight: number): Posterior => lowRank({ rank: 5, klWeight }),
} as const;

export type PosteriorName = keyof typeof POSTERIORS;

export function checkPosterior(name: string): PosteriorName {
  if (Object.hasOwn(POSTERIORS, name)) return name as PosteriorName;
  throw new InputError(
    "BAD_OPTION",
    `There is no posterior "${name}". Choose from ${Object.keys(POSTERIORS).join(", ")}.`,
  );
}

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
  /** From 0 to 1. */
  readonly onProgress?: (done: number) => void;
}

const HIDDEN = [50, 50];
const TAU = { monotone: 0.1, ignore: 0.01, prior: 1e-5 };
/** Where the data leans against a rule the response goes flat, and without a margin half of its ripples would fall. */
const MARGIN = 0.012;
/** The rules share this many rows of each step, but each gets at least `LEAST_RULE_ROWS`. */
const RULE_ROWS = 32;
const LEAST_RULE_ROWS = 12;

function termsFor(rules: readonly BoundRule[]): Term[] {
  const rows = Math.max(LEAST_RULE_ROWS, Math.ceil(RULE_ROWS / rules.length));
  return rules.map((rule) => {
    const tau = TAU[rule.kind === "ignore" ? "ignore" : "monotone"] / rule.strength;
    return obey(lossOf(rule, MARGIN), { tau, near: 1, rows });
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
      const knowledge = ignored.map((rule) => obey(lossOf(rule), { tau: TAU.prior / rule.strength, rows: 16 }));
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
        posterior: POSTERIORS[job.posterior](klWeight),
        terms: termsFor(rules),
        steps: run.steps,
        seed: run.key,
        onProgress: ({ step, steps }) => run.onProgress?.(step / steps),
      },
    );
  };
}
