import { InputError } from "@shiftwise/core";
import type { Effort } from "./effort.js";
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

/** The first leads. */
type Learners = [LearnerName, ...LearnerName[]];

/** The learners that the option `learner` allows. */
export function learnersFor(choice: string): Learners {
  const all = Object.keys(LEARNERS) as Learners;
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

type Demands = Pick<Setup, "rules" | "posterior" | "classes"> & {
  /** What calls for a network, in words, if anything does. */
  readonly needsNetwork?: string;
};

/** Why a learner cannot lead this fit, if it cannot. */
function barTo(name: LearnerName, { rules, posterior, needsNetwork }: Demands): string | undefined {
  const learner: Learner = LEARNERS[name];
  const broken = rules.find((rule) => !["by construction", "by a loss"].includes(learner.obeys(rule)!));
  if (broken) return `cannot keep the rule "${broken.label}"`;
  const reason = needsNetwork ?? (posterior === "mean-field" ? undefined : `the posterior "${posterior}"`);
  return reason && !learner.isNetwork ? `has no network, which ${reason} needs` : undefined;
}

/** Those of the `allowed` that the effort spends on a table of this many rows. It refuses a lead that cannot meet the demands. */
export function learnersAt(effort: Effort, rows: number, allowed: Learners, demands: Demands): Learners {
  const bar = barTo(allowed[0], demands);
  if (bar)
    throw new InputError("BAD_OPTION", `The learner "${allowed[0]}" ${bar}. Leave out --learner, or give network.`);
  const treesSuffice =
    rows >= (effort.treesLeadFrom ?? Infinity) && LEARNERS.trees.suits!(demands) && !barTo("trees", demands);
  return treesSuffice && allowed.length > 1 ? ["trees", "linear"] : allowed;
}
