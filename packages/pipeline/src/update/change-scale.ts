// The scale on which a correction is added: the label's own, its logarithm under a link, or the log-odds. Near a guess at
// the change, each label is a noisy reading of it. So one linear model serves every family, as in Laplace's approximation.
import { type Matrix, rowOf } from "@shiftwise/core";
import { columnOf, mean, rootMeanSquare, upTo } from "@shiftwise/core/statistics";
import { type CalibratedFit, distributionFor, type Fitted, summarise, tiltAt } from "@shiftwise/model/parts";
import { softmaxRows } from "@shiftwise/uncertainty";
import { outcomeOf } from "../scoring/outcomes.js";
import type { Outcome } from "../tasks/task.js";

/** `[outputs][rows]`. An amount has one output, as have two classes. */
export type ByOutput = readonly Float64Array[];

/** What some labels say of one output's change at their rows. */
export interface Readings {
  readonly values: Float64Array;
  readonly variances: Float64Array;
}

/** Labelled rows, as a model sees them. */
export interface Observed {
  /** Near these `changes`. An amount's error counts up to `most` for each row, so that one odd label decides little. */
  near(changes: ByOutput, most?: ByOutput): Readings[];
  /** A change to start from. */
  readonly guess: number;
}

export interface ChangeScale {
  readonly outputs: number;
  /** Whether a change multiplies the mean. */
  readonly isFactor: boolean;
  /** Whether the labels have a noise of their own, whose size may have changed too. */
  readonly hasNoise: boolean;
  readonly isSkewed?: boolean;
  /** A large change. */
  readonly unit: number;
  /** How many of those the model itself expects. */
  readonly expected: number;
  /** A change of 1, as the predictor's location has it, and on the family's own scale. */
  readonly toLocation: number;
  readonly toDrift: number;
  /** A model's predictions, on this scale. */
  scoresOf(fitted: Fitted, x: Matrix): ByOutput;
  /** The typical one of an output's scores. A change in gain leaves it as it is. */
  centreOf(scores: Float64Array): number;
  observe(outcome: Outcome): Observed;
  changed(outcome: Outcome, changes: ByOutput): Outcome;
}

const LIMITS = {
  /** A large change is at most this share of a positive label's mean, however noisy the label. */
  shareOfMean: 0.6,
  /** No row's noise counts as less than this share of the usual one. */
  leastNoise: 0.2,
  /** In log-odds: a large change, the longest step towards a label, and the lowest score that counts in a centre. */
  odds: { unit: 1.2, step: 5, floor: -12 },
};
const TINY = 1e-30;

/** Each row's standard deviation under the model's own calibration. */
function spreadsOf({ calibration }: CalibratedFit, { scores, aleatoric, epistemic, family }: Outcome): Float64Array {
  const { sd, own, valid } = distributionFor(family!);
  const noises = aleatoric.map(
    (noise, row) => noise * calibration.noiseScale * tiltAt(calibration.tilt, own.to(valid(scores.data[row]!))),
  );
  return sd(scores.data, noises).map((each, row) => Math.hypot(each, epistemic[row]!));
}

function ofAmounts(model: CalibratedFit, x: Matrix): ChangeScale {
  const { fitted, calibration } = model;
  const isFactor = fitted.stored.members[0]!.link !== undefined;
  const usual = outcomeOf(fitted, { x: x as Matrix<Float32Array>, columns: {}, y: new Float64Array(x.rows) });
  const [noise, size] = [rootMeanSquare(spreadsOf(model, usual)), rootMeanSquare(usual.scores.data) + TINY];
  const { shape, own, settings } = fitted.family.distribution!;
  const typical = isFactor ? size : Math.max(size, settings.typical);
  const [large, per] = [shape.support ? Math.min(noise, LIMITS.shareOfMean * typical) : noise, isFactor ? size : 1];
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
    observe(outcome) {
      const { y, scores, exposure } = outcome;
      // What a change of 1 adds to each row's mean.
      const slopes = scores.data.map((each, row) => (isFactor ? each + TINY : (exposure?.[row] ?? 1)));
      const variances = spreadsOf(model, outcome).map(
        (sd, row) => Math.max(sd / slopes[row]!, (LIMITS.leastNoise * large) / per) ** 2,
      );
      const errors = y.map((label, row) => (label - scores.data[row]!) / slopes[row]!);
      // The largest is taken down to the next.
      const sorted = errors.toSorted().copyWithin(-1, -2, -1);
      return {
        guess: isFactor ? Math.log1p((mean(sorted) * y.length) / (y.length + 0.3)) : sorted[y.length >> 1]!,
        near([changes], most) {
          const left = errors.map((error, row) => {
            const all = isFactor ? (1 + error) * Math.exp(-changes![row]!) - 1 : error - changes![row]!;
            return most ? Math.max(-most[0]![row]!, Math.min(most[0]![row]!, all)) : all;
          });
          return [
            withSteps(
              changes!,
              left,
              variances,
              isFactor ? (error) => (error > 0 ? Math.log1p(error) : error) : undefined,
            ),
          ];
        },
      };
    },
    changed(outcome, [changes]) {
      const data = outcome.scores.data.map((each, row) =>
        isFactor ? each * Math.exp(changes![row]!) : each + changes![row]! * (outcome.exposure?.[row] ?? 1),
      );
      return { ...outcome, scores: { ...outcome.scores, data } };
    },
  };
}

/** A full Newton step may overshoot, so it is shortened. Its variance shrinks alike, which keeps the label's pull as it is. */
function withSteps(
  changes: Float64Array,
  errors: Float64Array,
  variances: Float64Array,
  shorten = (error: number): number => error,
): Readings {
  return {
    values: errors.map((error, row) => changes[row]! + shorten(error)),
    variances: errors.map((error, row) => variances[row]! * (shorten(error) / error || 1)),
  };
}

function ofClasses({ fitted }: CalibratedFit): ChangeScale {
  const { width } = fitted;
  const outputs = width === 2 ? [1] : upTo(width);
  const { unit, step, floor } = LIMITS.odds;
  const logsOf = (some: Fitted, x: Matrix): Outcome["scores"] => {
    const { means } = summarise(some, x);
    return { ...means, data: means.data.map((chance) => Math.log(chance + TINY)) };
  };
  function added(logs: Outcome["scores"], changes: ByOutput): Outcome["scores"] {
    const data = logs.data.slice();
    outputs.forEach((output, at) => changes[at]!.forEach((change, row) => (data[row * width + output]! += change)));
    return { ...logs, data };
  }
  return {
    ...{ outputs: outputs.length, isFactor: false, hasNoise: false, unit, expected: 0, toLocation: 1, toDrift: 0 },
    scoresOf(some, x) {
      const logs = logsOf(some, x);
      const typical = new Float64Array(x.rows).map((_, row) =>
        width === 2 ? rowOf(logs, row)[0]! : mean(rowOf(logs, row), rowOf(logs, row).map(Math.exp)),
      );
      return outputs.map((output) => columnOf(logs, output).map((log, row) => log - typical[row]!));
    },
    centreOf: (scores) => mean(scores.map((score) => Math.max(floor, Math.min(-floor, score)))),
    observe({ scores: logs, y }) {
      return {
        guess: 0,
        near(changes) {
          const chances = softmaxRows(added(logs, changes));
          return outputs.map((output, at) => {
            const own = columnOf(chances, output);
            const variances = own.map((chance) => 1 / Math.max(1e-4, chance * (1 - chance)));
            const errors = own.map((chance, row) => (Number(y[row] === output) - chance) * variances[row]!);
            return withSteps(changes[at]!, errors, variances, (error) => Math.max(-step, Math.min(step, error)));
          });
        },
      };
    },
    changed: (outcome, changes) => ({ ...outcome, scores: added(outcome.scores, changes) }),
  };
}

/** For a model that will predict rows like `x`. */
export const changeScaleOf = (model: CalibratedFit, x: Matrix): ChangeScale =>
  model.fitted.width > 1 ? ofClasses(model) : ofAmounts(model, x);
