import { remembering } from "@shiftwise/table/reading";
import * as z from "@shiftwise/table/schema";
import { onNumbers } from "./cells.js";
import type { AmountShape, Settings } from "./shape.js";

const positive = z.number().check(z.positive());

/** A predictor gives `(mean − centre) / scale`. The rest is for families that need it. */
export const amountSchema = z.object({
  centre: z.number(),
  scale: positive,
  shape: z.optional(positive),
  positives: z.optional(positive),
  typical: z.optional(positive),
  zeros: z.optional(z.number().check(z.positive(), z.lt(1))),
  /** The least mean, the largest label, and the labels' standard deviation on the family's own scale. */
  range: z.optional(z.object({ least: positive, top: positive, spread: positive })),
});

/** The scale on which errors are alike for small and large rows. Doubt and drift are added on it. */
export interface OwnScale {
  readonly to: (label: number) => number;
  readonly from: (value: number) => number;
  /** The change in the label for one unit of the scale, near this label. */
  readonly unit: (label: number) => number;
  /** The labels' standard deviation on it. */
  readonly spread: number;
}

/** A family of amounts with its settings. Each array has one value for each row. */
export interface Distribution {
  readonly shape: AmountShape;
  readonly settings: Settings;
  readonly own: OwnScale;
  /** A mean that the family can have. A predictor without a link may give one below 0. */
  readonly valid: (mean: number) => number;
  /** The own scale's unit for a mean with this doubt. A mean near 0 is not taken to be unsure by many times its size. */
  readonly unitAt: (mean: number, doubt: number) => number;
  readonly negLogDensity: (labels: Float64Array, means: Float64Array, noises: Float64Array) => Float64Array;
  sd(means: Float64Array, noises: Float64Array): Float64Array;
  quantiles(level: number, means: Float64Array, noises: Float64Array): Float64Array;
}

/** A logarithm up to the largest label and a line from there, so that doubt cannot explode. */
export function logScale(offset: number, top: number, spread: number): OwnScale {
  const [corner, knee] = [top + offset, Math.log(top + offset)];
  return {
    to: (label) => (label > top ? knee + (label - top) / corner : Math.log(Math.max(Number.MIN_VALUE, label + offset))),
    from: (value) => (value > knee ? top + (value - knee) * corner : Math.exp(value) - offset),
    unit: (label) => Math.min(label, top) + offset,
    spread,
  };
}

/** Throws on a spec that is not of this family. */
export function distributionOf(shape: AmountShape, spec: unknown): Distribution {
  const { scale, range, ...given } = amountSchema.parse(spec);
  const settings = {
    shape: given.shape ?? shape.shapes?.[0] ?? 1,
    typical: given.typical ?? 1,
    zeros: given.zeros ?? 0.5,
    positives: given.positives ?? Infinity,
  };
  const least = shape.support ? range!.least : -Infinity;
  const valid = (mean: number): number => Math.max(least, mean);
  const own: OwnScale = shape.support
    ? logScale(shape.support.offset(settings), range!.top, range!.spread)
    : { to: (label) => label, from: (value) => value, unit: () => 1, spread: scale };
  // A level may take a search, and each run of rows asks for the same ones.
  const quantileAt = remembering((level: number) => shape.quantile(level, settings));
  return {
    ...{ shape, settings, valid, own },
    unitAt: (mean, doubt) => own.unit(Math.max(valid(mean), doubt)),
    negLogDensity: (labels, means, noises) =>
      onNumbers(
        (label, mean, noise) => shape.negLogDensity(label, mean, noise, settings),
        labels,
        means.map(valid),
        noises,
      ),
    sd: (means, noises) => onNumbers((mean, noise) => shape.sd(mean, noise, settings), means.map(valid), noises),
    quantiles(level, means, noises) {
      const quantile = quantileAt(level);
      return means.map((mean, row) => quantile(valid(mean), noises[row]!));
    },
  };
}
