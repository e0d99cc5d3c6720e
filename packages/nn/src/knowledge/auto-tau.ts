import type { Arrays } from "../records.js";

/** One measurement of a rule on some rows. */
export interface Probe {
  /** φ: one per row, or one for all. */
  readonly values: ArrayLike<number>;
  /** φ as it is compared with the tolerance. For a rule about groups, sampling error is subtracted first. */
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
export type TauState = {
  /** 1 / τ. */
  readonly weight: number;
  readonly firstWeight: number;
  readonly tolerance: number;
  /** The share of held-out rows that broke the rule when last measured, in the stream where it was largest. */
  readonly share: number;
};

/** How a rule's weight, 1 / τ, follows its violations on held-out rows. Times are shares of the run. */
const TUNING = {
  /** The factors on the cost at each measurement. It rises faster than it falls, so that a run ends within the rule. */
  tighten: 1.8,
  relax: 1.3,
  /** Earlier violations come from an untrained network, and say little about the weight that the rule needs. */
  tightenFrom: 0.15,
  /** From here on the weight can only rise. */
  relaxUntil: 0.75,
  /** A high learning rate causes violations of its own, so this much more is accepted at first, and 0 by `relaxUntil`. */
  earlyAllowance: 0.15,
  /** The least denominator of a share, so that the one or two rows of a rare region do not decide it alone. */
  minRows: 10,
  /** The cap on the cost's growth, so that a rule which cannot be met does not swamp the likelihood. Group rules are noisier. */
  maxGrowth: { rows: 200, groups: 6 },
  /**
   * The cap is reached after this many steps at the soonest. A network needs a number of steps to respond to a higher
   * weight. Raising it faster overshoots (integral windup), and the network collapses to a constant.
   */
  growthSteps: 2250,
} as const;

export function adjustTau(
  current: TauState,
  probes: readonly Probe[],
  { progress, step }: { readonly progress: number; readonly step: number },
  wanted: {
    readonly accept: number;
    readonly tolerance?: number;
    readonly about: "rows" | "groups";
    /** The cost grows as `weight` to this power. */ readonly power: number;
  },
): TauState {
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
        .map(({ violating, applicable }) => violating / Math.max(applicable, TUNING.minRows)),
    );
  const share = worstShare(probes);
  // Relax only if there are enough rows to expect a violation, and few violate even with no allowance for sampling
  // error.
  const rows = probes.reduce((sum, probe) => sum + tally(probe, tolerance).applicable, 0);
  const isWellMet =
    rows * wanted.accept >= 1 &&
    worstShare(probes.map((probe) => ({ ...probe, judged: probe.values }))) <= wanted.accept / 2;
  const allowance = TUNING.earlyAllowance * Math.max(0, 1 - progress / TUNING.relaxUntil) ** 2;
  const by = (factor: number): number => factor ** (1 / wanted.power);
  // Under a high learning rate a heavy rule can leave every ReLU dead, so the cap rises gradually.
  const growthCap =
    TUNING.maxGrowth[wanted.about] ** Math.min(1, progress / TUNING.relaxUntil, step / TUNING.growthSteps);
  if (progress > TUNING.tightenFrom && share > wanted.accept + allowance)
    weight = Math.min(weight * by(TUNING.tighten), firstWeight * by(growthCap));
  else if (progress > 0 && progress < TUNING.relaxUntil && (isWellMet || wanted.accept === 1))
    weight /= by(TUNING.relax);
  return { weight, firstWeight, tolerance, share };
}
