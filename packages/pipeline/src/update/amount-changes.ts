import type { Matrix } from "@shiftwise/core";
import { atShare, mean, rootMeanSquare } from "@shiftwise/core/statistics";
import { type CalibratedFit, distributionFor, summarise, tiltAt } from "@shiftwise/model/parts";
import { outcomeOf } from "../scoring/outcomes.js";
import type { Outcome } from "../tasks/task.js";
import { type ChangeScale, type Observed, TINY, withSteps } from "./readings.js";

/** A large change is at most this share of a positive label's mean, however noisy the label. */
const SHARE_OF_MEAN = 0.6;
/** No row's noise counts as less than this share of a large change. */
const LEAST_NOISE = 0.2;

/** The family's noise for each row, under the model's own calibration. */
function noisesOf({ calibration }: CalibratedFit, { scores, aleatoric, family }: Outcome): Float64Array {
  const { own, valid } = distributionFor(family!);
  return aleatoric.map(
    (noise, row) => noise * calibration.noiseScale * tiltAt(calibration.tilt, own.to(valid(scores.data[row]!))),
  );
}

/** Each label's standard deviation around its prediction. */
export const spreadsOf = (model: CalibratedFit, outcome: Outcome): Float64Array =>
  distributionFor(outcome.family!)
    .sd(outcome.scores.data, noisesOf(model, outcome))
    .map((sd, row) => Math.hypot(sd, outcome.epistemic[row]!));

/** A skewed label may lie many standard deviations above its mean, as one event does where they are rare. Up to here it is not odd. */
const reachOf = ({ y, family }: Outcome, means: Float64Array, noises: Float64Array): Float64Array =>
  distributionFor(family!).shape.support
    ? distributionFor(family!)
        .quantiles(1 - 1 / (4 * y.length + 40), means, noises)
        .map((end, row) => Math.max(0, end - means[row]!))
    : y.map(() => 0);

/** For a change that is added to the mean of each unit of exposure. */
function observeSums(model: CalibratedFit, outcome: Outcome, least: number): Observed {
  const { y, scores, exposure } = outcome;
  const perUnit = (value: number, row: number): number => value / (exposure?.[row] ?? 1);
  const errors = y.map((label, row) => perUnit(label - scores.data[row]!, row));
  const variances = spreadsOf(model, outcome).map((sd, row) => Math.max(perUnit(sd, row), least) ** 2);
  let reach: Float64Array | undefined;
  return {
    guess: atShare(errors.toSorted(), 0.5),
    near([changes], most) {
      const left = errors.map((error, row) => error - changes![row]!);
      if (most) reach ??= reachOf(outcome, scores.data, noisesOf(model, outcome)).map(perUnit);
      return [withSteps(changes!, most ? limited(left, variances.map(most), reach!) : left, variances)];
    },
  };
}

const limited = (errors: Float64Array, most: Float64Array, reach: Float64Array): Float64Array =>
  errors.map((error, row) => Math.max(-most[row]!, Math.min(Math.max(most[row]!, reach[row]!), error)));

/** For a change in the log of the mean. A label's variance follows the changed mean: else zeros would pull it down without end. */
function observeFactors(model: CalibratedFit, outcome: Outcome, least: number): Observed {
  const { y, scores, epistemic, family } = outcome;
  const [distribution, noises] = [distributionFor(family!), noisesOf(model, outcome)];
  const old = scores.data.map(distribution.valid);
  const variancesAt = (means: Float64Array): Float64Array =>
    distribution
      .sd(means, noises)
      .map((sd, row) => Math.max(Math.hypot(sd / means[row]!, epistemic[row]! / old[row]!), least) ** 2);
  const ratios = y.map((label, row) => label / old[row]!).sort();
  const usual = mean(variancesAt(old)) / y.length;
  return {
    // Among zeros the median says nothing, so the mean is used, with the largest taken down to the next.
    guess: Math.log(
      ratios[0]! > 0 ? atShare(ratios, 0.5) : (mean(ratios.copyWithin(-1, -2, -1)) + usual) / (1 + usual),
    ),
    near([changes], most) {
      const means = old.map((each, row) => distribution.valid(each * Math.exp(changes![row]!)));
      const [errors, variances] = [y.map((label, row) => label / means[row]! - 1), variancesAt(means)];
      const reach = most && reachOf(outcome, means, noises).map((each, row) => each / means[row]!);
      const left = reach ? limited(errors, variances.map(most), reach) : errors;
      return [withSteps(changes!, left, variances, (error) => (error > 0 ? Math.log1p(error) : error))];
    },
  };
}

/** Changes are added to the mean or, under a link, to its logarithm. */
export function amountChanges(model: CalibratedFit, x: Matrix): ChangeScale {
  const { fitted, calibration } = model;
  const isFactor = fitted.stored.members[0]!.link !== undefined;
  const usual = outcomeOf(fitted, { x: x as Matrix<Float32Array>, columns: {}, y: new Float64Array(x.rows) });
  const [noise, size] = [rootMeanSquare(spreadsOf(model, usual)), rootMeanSquare(usual.scores.data) + TINY];
  const { shape, own, settings } = fitted.family.distribution!;
  const typical = isFactor ? size : Math.max(size, settings.typical);
  const [large, per] = [shape.support ? Math.min(noise, SHARE_OF_MEAN * typical) : noise, isFactor ? size : 1];
  return {
    ...{ outputs: 1, isFactor, hasNoise: true, isSkewed: shape.support !== undefined, unit: large / per },
    expected: (calibration.drift * own.unit(size)) / large,
    toDrift: per / own.unit(size),
    toLocation: isFactor ? 1 : 1 / fitted.family.scale,
    scoresOf(some, rows) {
      const { data } = summarise(some, rows).means;
      const { centre, scale } = some.stored.family as unknown as Record<"centre" | "scale", number>;
      return [data.map((each) => (isFactor ? Math.log(each / scale + TINY) : each - centre))];
    },
    centreOf: (scores) => mean(scores, isFactor ? scores.map(Math.exp) : undefined),
    observe: (outcome) => (isFactor ? observeFactors : observeSums)(model, outcome, (LEAST_NOISE * large) / per),
    changed(outcome, [changes]) {
      const data = outcome.scores.data.map((each, row) =>
        isFactor ? each * Math.exp(changes![row]!) : each + changes![row]! * (outcome.exposure?.[row] ?? 1),
      );
      return { ...outcome, scores: { ...outcome.scores, data } };
    },
  };
}
