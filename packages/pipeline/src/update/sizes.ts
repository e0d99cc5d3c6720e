// How large each kind of change is. The prior favours small ones, and has tails that a few clear labels can reach. Averaging
// over the sizes, and not choosing them, is what makes one smooth path from a single label on.
import type { RandomStream } from "@shiftwise/core";
import { mean, upTo } from "@shiftwise/core/statistics";
import { BLOCKS } from "./basis.js";
import type { ChangeScale } from "./change-scale.js";

/** Variances, on the scale of the change. */
export interface Sizes extends Readonly<Record<Kind | "noise", number>> {
  /** A few effects may have changed by much more than the others. */
  readonly singles: readonly { readonly term: number; readonly variance: number }[];
}

/** The median standard deviation of each kind of change, in large ones, and the spread of its logarithm. */
const PRIOR = {
  level: { median: 0.09, spread: 1 },
  gain: { median: 0.03, spread: 1 },
  shares: { median: 0.06, spread: 1 },
  effects: { median: 0.055, spread: 1 },
  curves: { median: 0.055, spread: 1 },
  interactions: { median: 0.07, spread: 1 },
  single: { median: 0.025, spread: 1.2 },
  /** A target that differs in one way tends to differ in others, so all sizes share a factor. */
  common: { spread: 1 },
  /** Under a link the gain is a power. Many small rows then set it, and a few large ones pay for it. */
  power: 0.4,
  /** Few skewed labels look less noisy than they are, so the noise falls less readily than it rises. */
  noise: { down: 0.12, up: 0.6 },
  /** All sizes are multiplied by the root of this squared plus the square of what the model expects, up to `most`. */
  expected: { least: 0.8, most: 8 },
};
const SINGLES = 2;
const KINDS = [...BLOCKS, "gain", "shares"] as const;
type Kind = (typeof KINDS)[number];

const byKind = (valueOf: (kind: Kind, at: number) => number): Record<Kind, number> =>
  Object.fromEntries(KINDS.map((kind, at) => [kind, valueOf(kind, at)])) as Record<Kind, number>;

/** A state of the chain: standard normals for the kinds, the singles, the common factor and the noise, and the singles' terms. */
export interface State {
  readonly normals: readonly number[];
  readonly terms: readonly number[];
}

export const firstState = (term?: number): State => ({
  normals: new Array<number>(KINDS.length + SINGLES + 2).fill(0),
  terms: term === undefined ? [] : upTo(SINGLES).map(() => term),
});

export function sizesAt(
  { normals, terms }: State,
  scale: Pick<ChangeScale, "unit" | "expected" | "hasNoise" | "isFactor">,
): Sizes {
  const [common, noise] = normals.slice(-2) as [number, number];
  const { least, most } = PRIOR.expected;
  const factor = Math.min(most, Math.hypot(least, scale.expected)) * Math.exp(PRIOR.common.spread * common);
  function variance(kind: Kind | "single", at: number): number {
    const sd =
      (kind === "gain" && scale.isFactor ? PRIOR.power : 1) *
      factor *
      PRIOR[kind].median *
      Math.exp(PRIOR[kind].spread * normals[at]!);
    // A gain or a share that moves by much more than itself would only be cut back.
    return kind === "gain" || kind === "shares" ? Math.min(1, sd) ** 2 : (scale.unit * sd) ** 2;
  }
  return {
    ...byKind(variance),
    singles: terms.map((term, at) => ({ term, variance: variance("single", KINDS.length + at) })),
    noise: scale.hasNoise ? Math.exp(2 * noise * PRIOR.noise[noise < 0 ? "down" : "up"]) : 1,
  };
}

/** Sizes that stand for them all, where rows are too many to solve under each. Changes are `times` as large in variance. */
export const meanSizes = (all: readonly Sizes[], times: number): Sizes => ({
  ...byKind((kind) => times * mean(all.map((each) => each[kind]))),
  noise: mean(all.map(({ noise }) => noise)),
  singles: all.flatMap(({ singles }) =>
    singles.map(({ term, variance }) => ({ term, variance: (times * variance) / all.length })),
  ),
});

export interface Chain {
  readonly evidenceAt: (state: State) => number;
  /** For each term, how often to try it as a single. They add up to 1. */
  readonly offers: Float64Array;
  readonly rows: number;
  readonly random: RandomStream;
}

/** The state after each of some sweeps of Metropolis within Gibbs. */
export function sweep(first: State, sweeps: number, { evidenceAt, offers, rows, random }: Chain): State[] {
  const meritOf = (state: State): number => state.normals.reduce((sum, each) => sum - each ** 2 / 2, evidenceAt(state));
  let [state, merit] = [first, meritOf(first)];
  function consider(next: State, logOdds = 0): void {
    const own = meritOf(next);
    if (Math.log(random.uniform()) < own - merit + logOdds) [state, merit] = [next, own];
  }
  return upTo(sweeps).map(() => {
    for (const at of first.normals.keys()) {
      // The noise is known much sooner than the others.
      const step = at === first.normals.length - 1 ? Math.min(1.3, 4 / Math.sqrt(rows)) : 1.5;
      consider({ ...state, normals: state.normals.with(at, state.normals[at]! + step * random.normal()) });
    }
    for (const at of first.terms.keys()) {
      let left = random.uniform();
      const term = offers.findIndex((share) => (left -= share) < 0);
      if (term >= 0)
        consider({ ...state, terms: state.terms.with(at, term) }, Math.log(offers[state.terms[at]!]! / offers[term]!));
    }
    return state;
  });
}
