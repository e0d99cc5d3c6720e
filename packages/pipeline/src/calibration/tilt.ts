// A family says how the noise grows with the mean. Real noise may grow faster or more slowly, and then small rows would be
// covered at the cost of large ones.
import { atShare, mean, moments } from "@shiftwise/core/statistics";
import { distributionFor, type Tilt, tiltAt } from "@shiftwise/model/parts";
import { lowestOf } from "../scoring/lowest.js";
import { bestNoiseScale, logLosses } from "../scoring/noise.js";
import { effectiveUnits, withOwnWeights } from "../scoring/outcomes.js";
import type { Outcome } from "../tasks/task.js";
import { LEAST_CALIBRATION_ROWS } from "./evidence.js";

const TILT = {
  /** The most change in the log of the noise, for a standard deviation of the predictions. */
  steepest: 1.5,
  /** It is flat over this share of the predictions at each end. */
  ends: 0.05,
  /** The likelihood must gain this many nats. */
  evidence: 4,
};

function predictionsOf({ family, scores }: Outcome): Float64Array {
  const { own, valid } = distributionFor(family!);
  return scores.data.map((each) => own.to(valid(each)));
}

export function tilted(outcome: Outcome, tilt?: Tilt): Outcome {
  if (!tilt || outcome.y.length === 0) return outcome;
  return {
    ...outcome,
    aleatoric: predictionsOf(outcome).map((each, row) => tiltAt(tilt, each) * outcome.aleatoric[row]!),
  };
}

/** The tilt under which held-out labels are likeliest, if they clearly want one. */
export function findTilt(heldOut: Outcome): Tilt | undefined {
  const rows = effectiveUnits(withOwnWeights(heldOut));
  if (rows < LEAST_CALIBRATION_ROWS || !heldOut.family) return undefined;
  const sorted = predictionsOf(heldOut).sort();
  const [low, high] = [atShare(sorted, TILT.ends), atShare(sorted, 1 - TILT.ends)];
  const { mean: centre, sd } = moments(sorted.map((each) => Math.min(high, Math.max(low, each))));
  if (!(sd > 0)) return undefined;
  const lossAt = (slope: number, scale?: number): number =>
    mean(logLosses(tilted(heldOut, { slope, centre, low, high }), scale), heldOut.rowWeights);
  const slopeAt = (scale: number): number =>
    lowestOf((slope) => lossAt(slope / sd, scale), -TILT.steepest, TILT.steepest) / sd;
  const flat = bestNoiseScale(heldOut);
  const scale = bestNoiseScale(tilted(heldOut, { slope: slopeAt(flat), centre, low, high }));
  const slope = slopeAt(scale);
  const gain = rows * (lossAt(0, flat) - lossAt(slope, scale));
  // A slope that only just shows is likely to be overstated.
  return gain > TILT.evidence ? { slope: slope * (1 - TILT.evidence / 2 / gain), centre, low, high } : undefined;
}
