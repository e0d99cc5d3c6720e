// Greedy ensemble selection (Caruana et al., 2004), under a prior that favours equal shares.
import { mean, upTo } from "@shiftwise/core/statistics";
import type { Setup } from "../learners/learner.js";
import { lossOf } from "../scoring/outcomes.js";
import { taskOf } from "../tasks/registry.js";
import type { Outcome } from "../tasks/task.js";

const ROUNDS = 20;
/** The log of the prior is Σ `weight` × log(share + `slack`). It takes a few nats to leave a member out altogether. */
const PRIOR = { weight: 0.5, slack: 0.02 };

/**
 * Adds, with replacement, the member that makes the shares likeliest. `evidenceFor` gives the log-likelihood of the held-out
 * rows under some shares, so with few rows the prior has the say. `favours` has each member's weight in it.
 */
export function chooseShares(
  members: number,
  evidenceFor: (shares: readonly number[]) => number,
  favours?: readonly number[],
): number[] {
  let counts = new Array<number>(members).fill(0);
  for (let round = 1; round <= ROUNDS; round++) {
    const tried = upTo(members).map((added) => {
      const next = counts.with(added, counts[added]! + 1);
      const shares = next.map((count) => count / round);
      return {
        next,
        merit: shares.reduce(
          (sum, share, at) => sum + (favours?.[at] ?? PRIOR.weight) * Math.log(share + PRIOR.slack),
          evidenceFor(shares),
        ),
      };
    });
    counts = tried.reduce((best, each) => (each.merit > best.merit ? each : best)).next;
  }
  return counts.map((count) => count / ROUNDS);
}

/** What a blend would make of the same rows. It has the first member's noise. One with no share need have no outcome. */
export function averaged(members: readonly Outcome[], shares: readonly number[]): Outcome {
  const [first] = members as [Outcome];
  const [data, variance] = [new Float64Array(first.scores.data.length), new Float64Array(first.y.length)];
  shares.forEach((share, member) => {
    if (share === 0) return;
    const { scores, epistemic } = members[member]!;
    for (let at = 0; at < scores.data.length; at++) data[at]! += share * scores.data[at]!;
    for (let row = 0; row < epistemic.length; row++)
      variance[row]! += share * epistemic[row]! * (share * epistemic[row]!);
  });
  for (let row = 0; row < variance.length; row++) variance[row] = Math.sqrt(variance[row]!);
  return { ...first, scores: { ...first.scores, data }, epistemic: variance };
}

/** The rows' weights when members are compared. Under a link, the noise of a few large labels would else set the shares. */
export function weightsAmong(members: readonly Outcome[], { link }: Setup): Float64Array {
  const meanAt = (row: number): number => (link ? mean(members.map(({ scores }) => scores.data[row]!)) : 1);
  return members[0]!.weights.map((weight, row) => (meanAt(row) > 0 ? weight / meanAt(row) : 0));
}

/** The shares of members with these outcomes on the same rows, which are worth `rows` independent ones. `says` scales the prior. */
export function sharesFor(members: readonly Outcome[], rows: number, setup: Setup, says?: readonly number[]): number[] {
  const weights = weightsAmong(members, setup);
  const lossUnder = (shares: readonly number[]): number => lossOf([{ ...averaged(members, shares), weights }]);
  return chooseShares(
    members.length,
    (shares) => -rows * taskOf(setup).toNats(lossUnder(shares)),
    says?.map((say) => say * PRIOR.weight),
  );
}
