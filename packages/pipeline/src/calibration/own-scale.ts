// A family's errors, put on the scale on which they are alike for small and large rows. There they can be treated as a
// normal's, exactly so at the ends of a 90% interval.
import { upTo } from "@shiftwise/core/statistics";
import type { Calibration } from "@shiftwise/model/parts";
import { shapedOf } from "../scoring/noise.js";
import { effectiveRows } from "../scoring/outcomes.js";
import type { Outcome } from "../tasks/task.js";
import { covered } from "./drift.js";
import { LEAST_CALIBRATION_ROWS, NOMINAL, STRETCH } from "./evidence.js";

export type Widths = Pick<Calibration, "noiseScale" | "stretch" | "lowerStretch">;

const TAIL = (1 - NOMINAL.coverage) / 2;
/** The multiples of this, less their whole parts, spread evenly from 0 to 1. */
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** On the own scale. `below` and `above` are the noise's standard deviation on each side, and 0 where it ends at a zero. */
type Sides = Record<"labels" | "medians" | "doubt" | "below" | "above", Float64Array>;

function sidesOf(outcome: Outcome, noiseScale: number): Sides {
  const distribution = shapedOf(outcome)!;
  const { own, shape } = distribution;
  const { y, scores, epistemic, aleatoric } = outcome;
  const noises = aleatoric.map((noise) => noiseScale * noise);
  const [lower, median, upper] = [TAIL, 0.5, 1 - TAIL].map((level) =>
    distribution.quantiles(level, scores.data, noises),
  );
  const medians = median!.map(own.to);
  const reach = (ends: Float64Array): Float64Array =>
    ends.map((end, row) =>
      end === 0 && shape.chanceOfZero ? 0 : Math.abs(own.to(end) - medians[row]!) / NOMINAL.halfWidth,
    );
  // A count's quantiles are those of the count spread over its step, so the labels are spread too.
  const isCount = shape.support?.isWhole;
  return {
    labels: y.map((label, row) => own.to(isCount ? label - 0.5 + (((row + 1) * GOLDEN) % 1) : label)),
    doubt: epistemic.map((sd, row) => sd / distribution.unitAt(scores.data[row]!, sd)),
    ...{ medians, below: reach(lower!), above: reach(upper!) },
  };
}

/** The stretch of each side under which a twentieth of these rows lie past it. Too few rows leave it at 1. */
export function stretchesOn(outcome: Outcome, noiseScale: number): Omit<Widths, "noiseScale"> {
  const { labels, medians, doubt, below, above } = sidesOf(outcome, noiseScale);
  function stretchOf(sds: Float64Array, sign: number): number {
    const rows = upTo(labels.length).filter((row) => sds[row]! > 0);
    const weights = Float64Array.from(rows, (row) => outcome.weights[row]!);
    if (effectiveRows({ ...outcome, weights }) < LEAST_CALIBRATION_ROWS) return 1;
    const needed = rows.map((row) => {
      const error = Math.max(0, sign * (labels[row]! - medians[row]!)) / NOMINAL.halfWidth;
      return Math.sqrt(Math.max(0, error ** 2 - doubt[row]! ** 2)) / sds[row]!;
    });
    return Math.max(STRETCH.least, Math.min(STRETCH.most, covered(needed, { weights }, 1 - TAIL)));
  }
  return { stretch: stretchOf(above, 1), lowerStretch: stretchOf(below, -1) };
}

/** The outcome as a normal's, whose noise is that of the side on which each label fell. A normal's stays as it is. */
export function onOwnScale(outcome: Outcome, { noiseScale, stretch, lowerStretch = stretch }: Widths): Outcome {
  if (!shapedOf(outcome)) return outcome;
  const { labels, medians, doubt, below, above } = sidesOf(outcome, noiseScale);
  const sds = labels.map((label, row) => (label < medians[row]! ? lowerStretch * below[row]! : stretch * above[row]!));
  // An end that stays at zero cannot be widened, so its row says nothing of the width.
  const y = labels.map((label, row) => (sds[row]! > 0 ? label : medians[row]!));
  const aleatoric = sds.map((sd) => sd || Number.EPSILON);
  return {
    ...outcome,
    family: undefined,
    y,
    scores: { ...outcome.scores, data: medians },
    epistemic: doubt,
    aleatoric,
  };
}
