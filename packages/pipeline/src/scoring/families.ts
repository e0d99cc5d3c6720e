import { mean, rootMeanSquare } from "@shiftwise/core/statistics";
import { distributionFor, type FamilySpec } from "@shiftwise/model/parts";
import type { Outcome } from "../tasks/task.js";
import { lowestOf } from "./lowest.js";

export interface FamilyScore {
  /** Each row's negative log-likelihood. */
  readonly losses: Float64Array;
  /** The best of the family's `shapes`. */
  readonly shape?: number;
}

/**
 * How likely held-out labels are around these means, under the family's best noise: one value, or a multiple of the outcome's
 * own if that `isByRow`. A density is put on a par with a
 * chance: a label of 0 gets all that a family has below it, and a whole number at most 1.
 */
export function scoreFamily(
  family: FamilySpec,
  { y, scores: { data: means }, aleatoric, rowWeights, exposure }: Outcome,
  isByRow = false,
): FamilyScore {
  const { shapes, support, exposurePower = 0, cdf } = distributionFor(family).shape;
  const unit = support ? 1 : rootMeanSquare(y.map((label, row) => label - means[row]!)) || 1;
  const usual = rootMeanSquare(aleatoric);
  const profile = aleatoric.map((own, row) => (isByRow ? own / usual : (exposure?.[row] ?? 1) ** exposurePower));
  const isWhole = y.every(Number.isInteger);
  const hasFloor = y.every((label) => label >= 0);

  function lossesAt(log: number, shape?: number, isFinal = false): Float64Array {
    const { negLogDensity, settings } = distributionFor(shape === undefined ? family : { ...family, shape });
    const noises = y.map((_, row) => unit * Math.exp(log) * profile[row]!);
    const losses = negLogDensity(y, means, noises).map((loss) => (isWhole ? Math.max(0, loss) : loss));
    if (!isFinal || !cdf || !hasFloor) return losses;
    const ofZero = (row: number): number => cdf(isWhole ? 0.5 : 0, means[row]!, noises[row]!, settings);
    return losses.map((loss, row) => (y[row] === 0 ? -Math.log(Math.max(1e-12, ofZero(row))) : loss));
  }
  const lossAt = (log: number, shape?: number): number => mean(lossesAt(log, shape), rowWeights);
  const noiseFor = (shape?: number): number => lowestOf((log) => lossAt(log, shape), -8, 4);
  if (!shapes) return { losses: lossesAt(noiseFor(), undefined, true) };
  // A noise without a unit hardly moves with the shape.
  const shared = support && noiseFor();
  const tried = shapes
    .map((shape) => ({ shape, log: shared ?? noiseFor(shape) }))
    .map((each) => ({ ...each, loss: lossAt(each.log, each.shape) }));
  const { shape, log } = tried.reduce((least, next) => (next.loss < least.loss ? next : least));
  return { losses: lossesAt(log, shape, true), shape };
}
