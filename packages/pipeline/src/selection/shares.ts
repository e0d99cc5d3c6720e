// Greedy ensemble selection (Caruana et al., 2004), under a prior that favours equal shares.
import { upTo } from "@shiftwise/core/statistics";

const ROUNDS = 20;
/** The log of the prior is `weight` × Σ log(share + `slack`). It takes a few nats to leave a member out altogether. */
const PRIOR = { weight: 0.5, slack: 0.02 };

/**
 * Adds, with replacement, the member that makes the shares likeliest. `evidenceFor` gives the log-likelihood of the held-out
 * rows under some shares, so with few rows the prior has the say.
 */
export function chooseShares(members: number, evidenceFor: (shares: readonly number[]) => number): number[] {
  let counts = new Array<number>(members).fill(0);
  for (let round = 1; round <= ROUNDS; round++) {
    const tried = upTo(members).map((added) => {
      const next = counts.with(added, counts[added]! + 1);
      const shares = next.map((count) => count / round);
      return {
        next,
        merit: shares.reduce((sum, share) => sum + PRIOR.weight * Math.log(share + PRIOR.slack), evidenceFor(shares)),
      };
    });
    counts = tried.reduce((best, each) => (each.merit > best.merit ? each : best)).next;
  }
  return counts.map((count) => count / ROUNDS);
}
