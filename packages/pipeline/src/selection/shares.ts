// Greedy ensemble selection (Caruana et al., 2004), under a prior that favours equal shares.
import { upTo } from "@shiftwise/core/statistics";

const ROUNDS = 20;
/** The prior's density is the product of each share plus this. So no share needs strong evidence, and a small one little. */
const SLACK = 0.02;

/**
 * Adds, with replacement, the member that makes the shares likeliest, and keeps the best round's. `evidenceFor` gives the
 * log-likelihood of the held-out rows under some shares, so with few rows the prior has the say.
 */
export function chooseShares(members: number, evidenceFor: (shares: readonly number[]) => number): number[] {
  let counts = new Array<number>(members).fill(0);
  let best = { shares: counts.map(() => 1 / members), merit: -Infinity };
  for (let round = 1; round <= ROUNDS; round++) {
    const tried = upTo(members).map((added) => {
      const next = counts.with(added, counts[added]! + 1);
      const shares = next.map((count) => count / round);
      return { next, shares, merit: shares.reduce((sum, share) => sum + Math.log(share + SLACK), evidenceFor(shares)) };
    });
    const chosen = tried.reduce((most, each) => (each.merit > most.merit ? each : most));
    counts = chosen.next;
    if (chosen.merit > best.merit) best = chosen;
  }
  return best.shares;
}
