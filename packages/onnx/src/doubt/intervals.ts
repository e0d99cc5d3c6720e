// An amount's outputs, step for step as in `predictAmounts`. What has one value for each row is `[rows, 1]`.
import type { PredictOptions } from "@shiftwise/model";
import type { Calibration, Distribution, ModelParts, Tilt } from "@shiftwise/model/parts";
import type { Rows } from "../encoding/encode.js";
import { type OwnScale, ownScaleOf } from "../families/own-scale.js";
import { chanceOfZero, mixtureQuantiles, normalQuantiles, QUANTILES } from "../families/quantiles.js";
import { log1p, meanOfDraws } from "../graph/arrays.js";
import type { Value } from "../graph/value.js";
import { exportable } from "../refusal.js";
import { remoteness, unfamiliar } from "./familiarity.js";
import { clampOf } from "./limits.js";
import type { Outputs } from "./outputs.js";
import { sample } from "./sample.js";
import { driftAndNoise, errorOfBlanks, varianceOfAge } from "./shift.js";
import { keepWithinLimits } from "./support.js";

const tiltAt = (tilt: Tilt | undefined, values: Value): Value | number =>
  tilt ? values.clamp(tilt.low, tilt.high).sub(tilt.centre).mul(tilt.slope).exp() : 1;

/** `[rows, levels]`. The noise's reach from the median is stretched, and joined with the doubt below or above. */
function widenedQuantiles(
  distribution: Distribution,
  own: OwnScale,
  { stretch, lowerStretch = stretch }: Calibration,
  levels: readonly number[],
  { means, noises, doubt, below, above }: Record<"means" | "noises" | "doubt" | "below" | "above", Value>,
): Value {
  const { shape } = distribution;
  const all = exportable(QUANTILES, "family", shape.name)([0.5, ...levels], own.valid(means), noises, distribution);
  const [median, quantiles, z] = [own.to(all.slice(0, 1)), all.slice(1, levels.length + 1), normalQuantiles(levels)];
  const isLower = z.less(0);
  const noise = own.to(quantiles).sub(median).mul(isLower.pick(lowerStretch, stretch));
  const reach = isLower.pick(below, above).square().add(doubt.square()).mul(z.square()).add(noise.square()).sqrt();
  const widened = own.from(reach.mul(z.sign()).add(median));
  return shape.chanceOfZero ? quantiles.equals(0).pick(0, widened) : widened;
}

export function amountOutputs(parts: ModelParts, rows: Rows, options: PredictOptions): Outputs {
  const { fitted, calibration, familiarity, rules } = parts;
  const [distribution, { stretch, tilt }] = [fitted.family.distribution!, calibration];
  const [{ shape, settings }, own] = [distribution, ownScaleOf(distribution, fitted.stored.family)];
  const [drawn, { drift, noiseScale }] = [sample(parts, rows), driftAndNoise(parts, rows)];
  const exposure = rows.exposure ?? rows.zeros.add(1);
  const mixture = drawn.means.mul(exposure);
  const centre = meanOfDraws(mixture);
  const variance = mixture.sub(centre).square().mean(0);
  const means = shape.interval ? centre : clampOf(rules, rows, 1)(centre);
  const valid = own.valid(means);
  const factors = noiseScale.mul(tiltAt(tilt, own.to(valid))).mul(exposure.pow(shape.exposurePower ?? 0));
  const noises = drawn.sds!.square().mean(0).sqrt().mul(factors);
  const aleatoric = shape.sd(valid, noises, settings) as Value;
  const units = own.unit(valid.maximum(variance.sqrt()));
  const doubt = variance.sqrt().div(units);

  const usual = aleatoric.mul(stretch).div(units).square().add(doubt.square());
  const others = errorOfBlanks(calibration, rows).square().sub(usual).maximum(0).add(varianceOfAge(calibration, rows));
  const remote = log1p(remoteness(familiarity, rows)).mul(distribution.own.spread);
  const addedBy = (far: Value): Value => drift.maximum(remote).maximum(far).square().add(others).sqrt();
  const moved = drawn.movedByFarValues((each) => own.to(own.valid(each)));
  const below = addedBy(moved);
  const above = shape.support
    ? addedBy(moved.minimum(log1p(drawn.movedByFarValues().mul(exposure).div(units))))
    : below;

  const { coverage = 0.9, quantiles: asked = [] } = options;
  const further = [...new Set(asked)];
  const levels = [(1 - coverage) / 2, (1 + coverage) / 2, ...further];
  const ends =
    shape.name === "normal"
      ? mixtureQuantiles(levels, mixture, drawn.sds!.mul(factors).mul(stretch).square().add(below.square()).sqrt())
      : widenedQuantiles(distribution, own, calibration, levels, { means, noises, doubt, below, above });
  const free = { prediction: means, quantiles: levels.map((_, at) => ends.take([at], 1)) };
  const { prediction, quantiles } = keepWithinLimits(parts, rows, free, levels);
  const epistemic = doubt.square().add(below.square()).sqrt().mul(units);
  return {
    ...{ prediction, lower: quantiles[0]!, upper: quantiles[1]!, epistemic, aleatoric },
    unfamiliar: unfamiliar(parts, rows, { epistemic }),
    ...(shape.chanceOfZero && { p_zero: chanceOfZero(valid, noises, distribution) }),
    ...Object.fromEntries(further.map((level, at) => [`q_${level}`, quantiles[at + 2]!])),
  };
}
