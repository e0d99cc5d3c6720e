import type { Arrays } from "../records.js";

/** One measurement of a rule on some rows. */
export interface Probe {
  /** φ: one per row, or one for all. */
  readonly values: ArrayLike<number>;
  /** The same, less what chance could explain in a rule about groups. */
  readonly judged: ArrayLike<number>;
  /** For each row, how much it counts: 0 if the rule does not apply to it. */
  readonly applies: ArrayLike<number>;
}

export function toProbe({ values, judged, applies }: Arrays): Probe {
  return { values: values!.data, judged: judged!.data, applies: applies!.data };
}

export function tally(
  { values, judged, applies }: Probe,
  tolerance: number,
): { total: number; violating: number; applicable: number } {
  const counts = { total: 0, violating: 0, applicable: 0 };
  for (let row = 0; row < applies.length; row++) {
    const at = values.length === 1 ? 0 : row;
    counts.total += applies[row]! * values[at]!;
    counts.applicable += applies[row]!;
    if (judged[at]! > tolerance) counts.violating += applies[row]!;
  }
  return counts;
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
const RELAX = 1.3;
const RELAX_UNTIL = 0.75;
/** Before this, violations come from a network that has not learned yet, and say little of what the rule needs. */
const TIGHTEN_FROM = 0.15;
/** A high learning rate shakes rows over the edge, so at first this much more is let pass, and none from `RELAX_UNTIL`. */
const EARLY_GRACE = 0.15;
/** A share is of at least this many rows, so that the one or two of a rare region do not decide alone. */
const LEAST_ROWS = 10;
/** A rule that cannot be met must not drown the likelihood. A rule about groups does so sooner, by its batches' noise. */
const MOST_GROWTH = { rows: 200, groups: 6 };
/**
 * Growing that much takes at least this many steps. A network needs steps, and not a share of the run, to answer a
 * tighter rule. To tighten again before it has answered only winds the weight up, until a constant is the cheapest way out.
 */
const GROWTH_STEPS = 2250;

export function adjustTightness(
  current: Tightness,
  probes: readonly Probe[],
  { progress, step }: { readonly progress: number; readonly step: number },
  wanted: {
    readonly accept: number;
    readonly tolerance?: number;
    readonly about: "rows" | "groups";
    /** The cost grows as `weight` to this power. */ readonly power: number;
  },
): Tightness {
  let { weight, firstWeight, tolerance } = current;
  if (firstWeight === 0) {
    // The first violation seen sets the unit of φ, so that a loss in any units trains the same way.
    const size = Math.max(
      ...probes.map((probe) => tally(probe, 0)).map(({ total, applicable }) => total / applicable || 0),
    );
    if (!(size > 0)) return current;
    weight = firstWeight = 10 / size;
    tolerance = size / 100;
  }
  tolerance = wanted.tolerance ?? tolerance;
  const worstShare = (each: readonly Probe[]): number =>
    Math.max(
      ...each
        .map((probe) => tally(probe, tolerance))
        .map(({ violating, applicable }) => violating / Math.max(applicable, LEAST_ROWS)),
    );
  const share = worstShare(probes);
  // Relaxing needs evidence: enough rows to have seen a violation, and no benefit of the doubt.
  const rows = probes.reduce((sum, probe) => sum + tally(probe, tolerance).applicable, 0);
  const slack =
    rows * wanted.accept >= 1 &&
    worstShare(probes.map((probe) => ({ ...probe, judged: probe.values }))) <= wanted.accept / 2;
  const grace = EARLY_GRACE * Math.max(0, 1 - progress / RELAX_UNTIL) ** 2;
  const by = (factor: number): number => factor ** (1 / wanted.power);
  // Under a high learning rate a tight rule can kill every unit, so the cap is reached only as relaxing ends.
  const most = MOST_GROWTH[wanted.about] ** Math.min(1, progress / RELAX_UNTIL, step / GROWTH_STEPS);
  if (progress > TIGHTEN_FROM && share > wanted.accept + grace)
    weight = Math.min(weight * by(TIGHTEN), firstWeight * by(most));
  else if (progress > 0 && progress < RELAX_UNTIL && (slack || wanted.accept === 1)) weight /= by(RELAX);
  return { weight, firstWeight, tolerance, share };
}
