/** Counts rows against a rule. `values` are φ, one per row or one for all; `applies` is 1 where the rule has a say. */
export function tally(
  values: ArrayLike<number>,
  applies: ArrayLike<number>,
  tolerance: number,
): { total: number; violating: number; applicable: number } {
  const counts = { total: 0, violating: 0, applicable: 0 };
  for (let row = 0; row < applies.length; row++) {
    const value = values[values.length === 1 ? 0 : row]!;
    counts.total += value;
    counts.applicable += applies[row]!;
    if (value > tolerance) counts.violating += applies[row]!;
  }
  return counts;
}

/** One measurement of φ on a stream's held-out rows. */
export interface Probe {
  readonly values: ArrayLike<number>;
  readonly applies: ArrayLike<number>;
}

/** What automatic τ keeps between measurements. All are 0 until the size of φ is known. */
export type Tightness = {
  /** 1 / τ. */
  readonly weight: number;
  readonly firstWeight: number;
  readonly tolerance: number;
  /** The share of held-out rows that broke the rule when last measured, in the stream where it was largest. */
  readonly share: number;
};

/** Tightening is quicker than relaxing, and only tightening goes on to the end, so a run ends on the rule's side. */
const TIGHTEN = 1.8;
const RELAX = 1.25;
const RELAX_UNTIL = 0.5;
/** A rule that cannot be met must not drown the likelihood. */
const MOST_GROWTH = 200;

export function adjustTightness(
  current: Tightness,
  probes: readonly Probe[],
  progress: number,
  wanted: { readonly accept: number; readonly tolerance?: number },
): Tightness {
  let { weight, firstWeight, tolerance } = current;
  if (firstWeight === 0) {
    // The first violation seen sets the unit of φ, so that a loss in any units trains the same way.
    const size = Math.max(...probes.map(({ values, applies }) => tally(values, applies, 0).total / applies.length));
    if (!(size > 0)) return current;
    weight = firstWeight = 10 / size;
    tolerance = size / 100;
  }
  tolerance = wanted.tolerance ?? tolerance;
  const counts = probes.map(({ values, applies }) => tally(values, applies, tolerance));
  const share = Math.max(...counts.map(({ violating, applicable }) => violating / applicable || 0));
  // An untrained network's violations say nothing of what the rule needs.
  if (progress > 0 && share > wanted.accept) weight = Math.min(weight * TIGHTEN, firstWeight * MOST_GROWTH);
  else if (progress > 0 && progress < RELAX_UNTIL && share <= wanted.accept / 2) weight /= RELAX;
  return { weight, firstWeight, tolerance, share };
}
