import { InputError } from "@shiftwise/core";
import type { Learner, Setup } from "./learner.js";
import { linearLearner } from "./linear.js";
import { networkLearner } from "./network.js";
import { treesLearner } from "./trees.js";

/** The default fit blends them all. The first leads. */
export const LEARNERS = {
  network: networkLearner,
  linear: linearLearner,
  trees: treesLearner,
} as const satisfies Record<string, Learner>;

export type LearnerName = keyof typeof LEARNERS;

/** The learners that the option `learner` allows. */
export function learnersFor(choice: string): [LearnerName, ...LearnerName[]] {
  const all = Object.keys(LEARNERS) as [LearnerName, ...LearnerName[]];
  if (choice === "auto") return all;
  if (all.includes(choice as LearnerName)) return [choice as LearnerName];
  throw new InputError("BAD_OPTION", `There is no learner "${choice}". Choose from auto, ${all.join(", ")}.`);
}

/** Those after the first that can join it in a blend. */
export const partnersAmong = (learners: readonly LearnerName[], setup: Setup): LearnerName[] =>
  learners.slice(1).filter((name) => {
    const learner: Learner = LEARNERS[name];
    return setup.rules.every((rule) => learner.obeys(rule)) && (learner.suits?.(setup) ?? true);
  });

/** Refuses a learner that cannot lead this fit. `needsNetwork` says in words what calls for a network, if anything does. */
export function checkLead(name: LearnerName, { rules, posterior }: Setup, needsNetwork?: string): void {
  const learner: Learner = LEARNERS[name];
  const refusal = (problem: string): InputError =>
    new InputError("BAD_OPTION", `The learner "${name}" ${problem}. Leave out --learner, or give network.`);
  const broken = rules.find((rule) => !["by construction", "by a loss"].includes(learner.obeys(rule)!));
  if (broken) throw refusal(`cannot keep the rule "${broken.label}"`);
  const reason = needsNetwork ?? (posterior === "mean-field" ? undefined : `the posterior "${posterior}"`);
  if (reason && !learner.isNetwork) throw refusal(`has no network, which ${reason} needs`);
}
