import { InputError } from "@shiftwise/core";
import type { Learner } from "./learner.js";
import { linearLearner } from "./linear.js";
import { networkLearner } from "./network.js";

/** The default fit blends them all. The first leads. */
export const LEARNERS = {
  network: networkLearner,
  linear: linearLearner,
} as const satisfies Record<string, Learner>;

export type LearnerName = keyof typeof LEARNERS;

/** The learners that the option `learner` allows. */
export function learnersFor(choice: string): LearnerName[] {
  const all = Object.keys(LEARNERS) as LearnerName[];
  const alone = all.filter((name) => LEARNERS[name].hasDoubt);
  if (choice === "auto") return all;
  if (alone.includes(choice as LearnerName)) return [choice as LearnerName];
  throw new InputError("BAD_OPTION", `There is no learner "${choice}". Choose from auto, ${alone.join(", ")}.`);
}
