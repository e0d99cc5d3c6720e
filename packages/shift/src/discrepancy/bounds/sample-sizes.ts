// Ben-David and Urner (2012). A size too large for a number is Infinity.
import { checkOption } from "@shiftwise/core";
import type { Samples } from "../../samples.js";
import { checkUpTo } from "./terms.js";

/** To reach a target error of at most `epsilon`, with a chance of at least 1 − `delta`. */
export interface Goal {
  readonly epsilon: number;
  readonly delta: number;
}

/** A finite set of possible rows, or the unit cube with a labelling rule that is Lipschitz. */
export type HardDomain = { readonly points: number } | { readonly dimensions: number; readonly lipschitz: number };

/** A finite set of possible rows, or the unit cube with a labelling rule that has a margin on the target. */
export type EasyDomain = { readonly points: number } | { readonly dimensions: number; readonly margin: number };

export interface Learner {
  readonly vcDimension: number;
  /** Over the sets on which two models differ, within the cells of the domain. */
  readonly weightRatio: number;
  /** The theorem says only that some constant above 1 will do, so the source size is an order of magnitude. @default 1 */
  readonly constant?: number;
}

/**
 * With fewer rows than √((1 − 2(ε + δ)) points), source and target together, every learner fails on some problem that
 * has covariate shift, no HΔH-divergence and a weight ratio of ½. More rows do not promise success.
 */
export function necessaryRows(problem: Goal & HardDomain): number {
  const { epsilon, delta } = checkGoal(problem);
  // On a grid of spacing 1 / λ, any labelling is λ-Lipschitz.
  const points =
    "points" in problem
      ? checkOption("points", problem.points, "positive")
      : Math.floor(checkOption("lipschitz", problem.lipschitz, "positive") + 1) **
        checkOption("dimensions", problem.dimensions, "count");
  return epsilon + delta >= 0.5 ? 0 : Math.ceil(Math.sqrt((1 - 2 * (epsilon + delta)) * points));
}

/** Labelled source rows and unlabelled target rows that suffice under covariate shift, if some model is perfect on the target. */
export function sufficientRows(problem: Goal & EasyDomain & Learner): Samples<number> {
  const { epsilon, delta } = checkGoal(problem);
  const { vcDimension, weightRatio, constant = 1 } = problem;
  checkOption("vcDimension", vcDimension, "count");
  checkOption("constant", constant, "positive");
  const mass = checkUpTo("weightRatio", weightRatio, 1) * (1 - epsilon) * epsilon;
  // The cube is cut into cells whose diagonal is the margin.
  const cells =
    "points" in problem
      ? Math.ceil(checkOption("points", problem.points, "positive"))
      : Math.ceil(
          Math.sqrt(checkOption("dimensions", problem.dimensions, "count")) /
            checkOption("margin", problem.margin, "positive"),
        ) ** problem.dimensions;
  return {
    source: Math.ceil(((constant * (vcDimension + Math.log(1 / delta))) / mass) * Math.log(vcDimension / mass)),
    target: Math.ceil((2 * cells * Math.log((3 * cells) / delta)) / epsilon),
  };
}

function checkGoal({ epsilon, delta }: Goal): Goal {
  return { epsilon: checkOption("epsilon", epsilon, "fraction"), delta: checkOption("delta", delta, "fraction") };
}
