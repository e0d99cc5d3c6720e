// Stacking (Wolpert, 1992; Yao et al., 2018), under a prior that favours the smallest change.
import { deriveKey } from "@shiftwise/core";
import { joined, upTo } from "@shiftwise/core/statistics";
import { openFit, type StoredFit } from "@shiftwise/model/parts";
import type { Problem } from "../methods/problem.js";
import type { MethodName } from "../methods/registry.js";
import { effectiveUnits, outcomeOf, pickOutcome, pool } from "../scoring/outcomes.js";
import { averaged, sharesFor } from "../selection/shares.js";
import { crossValidate, targetFolds } from "../selection/target-labels.js";
import type { Outcome } from "../tasks/task.js";
import type { Contender } from "./candidates.js";
import { stacked } from "./stored.js";

/** A model that the labels were tried on. */
export interface Tried {
  readonly name: MethodName;
  /** The labelled rows in order, each predicted without its label. */
  readonly heldOut: Outcome;
  fit(): Promise<StoredFit>;
}

export interface Stack {
  readonly fit: StoredFit;
  readonly heldOut: Outcome;
  readonly shares: readonly number[];
}

/** The first model's weight in the prior. The others have none, so they must gain some nats to get a share. */
const FAVOUR = 3;

/** Cross-validates a contender on the labelled rows. */
export async function tryContender(problem: Problem, { name, readsLabels, fit }: Contender): Promise<Tried> {
  const {
    encoded: { data },
    budget,
    setup,
    start,
  } = problem;
  const whole = (): Promise<StoredFit> =>
    fit(data, { steps: budget.trialSteps, mode: "final", key: deriveKey(budget.key, "stack") });
  if (!readsLabels)
    return { name, heldOut: outcomeOf(openFit(await whole()), data.labelledTarget!, setup.rules), fit: whole };
  const outcomes = await crossValidate(problem, (known, run) =>
    known.labelledTarget!.x.rows > 0 ? fit(known, run) : Promise.resolve(start!.fitted.stored),
  );
  const order = joined(targetFolds(problem).map(({ heldOut }) => heldOut));
  const places = upTo(order.length).sort((first, second) => order[first]! - order[second]!);
  return { name, heldOut: pickOutcome(pool(outcomes), places), fit: whole };
}

/** Only those that get a share are fitted to all the rows. */
export async function stack({ setup }: Problem, tried: readonly Tried[], weights: Float64Array): Promise<Stack> {
  const outcomes = tried.map(({ heldOut }) => ({ ...heldOut, weights }));
  const favours = tried.map((_, at) => (at === 0 ? FAVOUR : 0));
  const shares = sharesFor(outcomes, effectiveUnits(outcomes[0]!), setup, favours);
  const used = upTo(tried.length).filter((at) => at === 0 || shares[at]! > 0);
  const fits = await Promise.all(used.map((at) => tried[at]!.fit()));
  return {
    fit: stacked(
      fits,
      used.map((at) => shares[at]!),
    ),
    heldOut: averaged(outcomes, shares),
    shares,
  };
}
