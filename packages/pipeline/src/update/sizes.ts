// How large each kind of change is. The prior favours small ones, and has tails that a few clear labels can reach. Averaging
// over the sizes, and not choosing them, is what makes one smooth path from a single label on.
import type { RandomStream } from "@shiftwise/core";
import { mean, upTo } from "@shiftwise/core/statistics";
import { BLOCKS } from "./basis.js";
import type { ChangeScale } from "./readings.js";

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
  noise: { up: 0.5, down: 0.35, skewedDown: 0.12 },
  /** The level may be off by any amount, as when a unit has changed. So its logarithm speeds up past this many spreads. */
  levelTail: 1,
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
  scale: Pick<ChangeScale, "unit" | "expected" | "hasNoise" | "isFactor" | "isSkewed">,
): Sizes {
  const [common, noise] = normals.slice(-2) as [number, number];
  const { least, most } = PRIOR.expected;
  const factor = Math.min(most, Math.hypot(least, scale.expected)) * Math.exp(PRIOR.common.spread * common);
  function variance(kind: Kind | "single", at: number): number {
    const tail = kind === "level" ? Math.max(0, normals[at]! - PRIOR.levelTail) ** 2 : 0;
    const median = PRIOR[kind].median * (kind === "gain" && scale.isFactor ? PRIOR.power : 1);
    const sd = factor * median * Math.exp(PRIOR[kind].spread * normals[at]! + tail);
    // A gain or a share that moves by much more than itself would only be cut back.
    return kind === "gain" || kind === "shares" ? Math.min(1, sd) ** 2 : (scale.unit * sd) ** 2;
  }
  return {
    ...byKind(variance),
    singles: terms.map((term, at) => ({ term, variance: variance("single", KINDS.length + at) })),
    noise: scale.hasNoise
      ? Math.exp(2 * noise * PRIOR.noise[noise > 0 ? "up" : scale.isSkewed ? "skewedDown" : "down"])
      : 1,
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
  readonly hasNoise: boolean;
  readonly random: RandomStream;
}

const meritUnder = (evidenceAt: Chain["evidenceAt"], state: State): number =>
  state.normals.reduce((sum, each) => sum - each ** 2 / 2, evidenceAt(state));

/** A chain that started from small changes could long take a large one for noise. So it starts from the best of a few states. */
export function bestStart(first: State, evidenceAt: Chain["evidenceAt"]): State {
  const common = first.normals.length - 2;
  const raised = (by: number, kind?: number): State => ({
    ...first,
    normals: first.normals.map((_, at) => (at === common || at === kind ? by : 0)),
  });
  const tried = [0, 1, 2, 3].map((by) => raised(by));
  for (const kind of [0, 1, KINDS.indexOf("gain"), KINDS.length]) tried.push(raised(1.2, kind), raised(2.2, kind));
  const merits = tried.map((state) => meritUnder(evidenceAt, state));
  return tried[merits.indexOf(Math.max(...merits))] ?? first;
}

/** The state after each of some sweeps of Metropolis within Gibbs. */
export function sweep(first: State, sweeps: number, { evidenceAt, offers, rows, hasNoise, random }: Chain): State[] {
  let [state, merit] = [first, meritUnder(evidenceAt, first)];
  function consider(next: State, logOdds = 0): void {
    const own = meritUnder(evidenceAt, next);
    if (Math.log(random.uniform()) < own - merit + logOdds) [state, merit] = [next, own];
  }
  const step = (places: readonly number[], size = 1.5): void =>
    consider({
      ...state,
      normals: state.normals.map((own, at) => (places.includes(at) ? own + size * random.normal() : own)),
    });
  const last = first.normals.length - 1;
  return upTo(sweeps).map((turn) => {
    const single = turn % SINGLES;
    step([last - 1]);
    for (const at of BLOCKS.keys()) step([at]);
    step([KINDS.indexOf("gain"), KINDS.indexOf("shares")], 1.2);
    // The noise is known much sooner than the others.
    if (hasNoise) step([last], Math.min(1.3, 4 / Math.sqrt(rows)));
    let left = random.uniform();
    const term = offers.findIndex((share) => (left -= share) < 0);
    if (term < 0) return state;
    consider(
      { ...state, terms: state.terms.with(single, term) },
      Math.log(offers[state.terms[single]!]! / offers[term]!),
    );
    step([KINDS.length + single]);
    return state;
  });
}
