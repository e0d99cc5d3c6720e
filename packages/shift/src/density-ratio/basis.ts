import {
  checkOption,
  deriveKey,
  InputError,
  type Key,
  type Matrix,
  type MatrixLike,
  permutation,
  takeRows,
  toMatrix,
  toRows,
} from "@shiftwise/core";
import { gaussianKernel, medianDistance, squaredDistances } from "../kernel.js";
import { atMost, checkSamples, checkWidth, keyOf, pooled, type Samples, type Seeded } from "../samples.js";
import { fitScaling, standardise } from "../scaling.js";
import { type Dense, rowRange } from "../algebra.js";
import { candidates } from "./choice.js";
import type { KernelModel } from "./model.js";

export const CENTRES = 100;
const MOST_CENTRES = 500;
/** Settings are chosen on this many rows of each sample at most. */
const CHOICE_ROWS = 2000;
/** The greatest share of the target that a rare row's copies make up. */
const RARE = 0.05;
/** Multiples of the median distance. */
const BANDWIDTHS = [0.125, 0.25, 0.5, 0.7, 1, 2];

export interface KernelOptions extends Seeded {
  /** The Gaussian kernel's σ, in standard deviations, or a list to choose from. @default 0.125 to 2 median distances */
  readonly bandwidth?: number | readonly number[];
  /** How many rows to centre kernels on, or the centres themselves: 500 at most. @default 100 */
  readonly centres?: number | MatrixLike;
  /** With `false`, distances and `bandwidth` are in the columns' own units. @default true */
  readonly standardise?: boolean;
}

/** What the kernel estimators share. */
export interface Basis {
  readonly samples: Samples<Matrix>;
  readonly bandwidths: readonly number[];
  /** Squared distances to the centres, among themselves and from the rows that settings are chosen on. */
  readonly distances: Samples<Dense> & { readonly centres: Dense };
  /** `[rows, centres]`, from rows in their own units. */
  features(rows: Matrix, bandwidth: number): Dense;
  model(bandwidth: number, coefficients: Float64Array, constant?: number): KernelModel;
}

/** A random `most` rows of each sample, in random order. */
export function shuffled(samples: Samples<Matrix>, most: number, key: Key): Samples<Matrix> {
  const draw = (name: keyof Samples): Matrix =>
    takeRows(samples[name], permutation(deriveKey(key, name), samples[name].rows).subarray(0, most));
  return { source: draw("source"), target: draw("target") };
}

/**
 * The typical distance from a centre to its nearest source row or other target row. A much narrower kernel sees only
 * its own centre, and repeated target rows would make that look like a good fit.
 */
function spacing({ source, target }: Samples<Dense>): number {
  const { cols } = source;
  const nearest = new Float64Array(cols).fill(Infinity);
  for (const { data } of [source, target])
    for (let at = 0; at < data.length; at++)
      if (data[at]! < nearest[at % cols]! && (data[at]! > 0 || data === source.data)) nearest[at % cols] = data[at]!;
  return Math.sqrt(nearest.sort()[cols >> 1]!);
}

/**
 * Sets a centre's distance to its own duplicates to infinity, if it is a rare row that only the target repeats.
 * Otherwise the duplicates leak into leave-one-out, which then favours the narrowest kernel. A common or shared value
 * is a category, and stays.
 */
function hideCopies({ source, target }: Samples<Dense>): void {
  const copiesOf = (centre: number, { cols, data }: Dense): number[] => {
    const places: number[] = [];
    for (let at = centre; at < data.length; at += cols) if (data[at] === 0) places.push(at);
    return places;
  };
  for (let centre = 0; centre < target.cols; centre++) {
    const copies = copiesOf(centre, target);
    if (copies.length > 1 && copies.length <= RARE * target.rows && copiesOf(centre, source).length === 0)
      for (const at of copies) target.data[at] = Infinity;
  }
}

/** Drawn from the target, centre `i` is row `i` of `distances.target`. */
export function basisOf(input: Samples, options: KernelOptions, centredOn: "target" | "both"): Basis {
  const samples = checkSamples(input);
  const { cols } = samples.source;
  const key = keyOf(options);
  const scaling =
    options.standardise === false
      ? { centre: new Float64Array(cols), scale: new Float64Array(cols).fill(1) }
      : fitScaling(samples.source, samples.target);
  if (![...scaling.centre, ...scaling.scale].every(Number.isFinite))
    throw new InputError("OVERFLOW", "A column's values are too large to square. Rescale it, or take its logarithm.");
  const drawn = shuffled(samples, CHOICE_ROWS, key);
  const some = { source: standardise(drawn.source, scaling), target: standardise(drawn.target, scaling) };

  const { centres: wanted = CENTRES } = options;
  let centres: Matrix;
  if (typeof wanted !== "number")
    centres = standardise(checkWidth(toMatrix(wanted, "centres"), cols, "centres"), scaling);
  else if (centredOn === "target") centres = rowRange(some.target, 0, checkOption("centres", wanted, "count"));
  else centres = atMost(pooled(some), checkOption("centres", wanted, "count"), deriveKey(key, "centres"));
  const count = typeof wanted === "number" ? wanted : centres.rows;
  if (count < 1 || count > MOST_CENTRES)
    throw new InputError("BAD_OPTION", `centres asks for ${count} kernels. Give 1 to ${MOST_CENTRES}.`);

  const distances = {
    source: squaredDistances(some.source, centres),
    target: squaredDistances(some.target, centres),
    centres: squaredDistances(centres, centres),
  };
  if (centredOn === "target") hideCopies(distances);
  function usualBandwidths(): number[] {
    const median = medianDistance(pooled(some), deriveKey(key, "median"));
    const least = Math.min(median, spacing(distances) / 2);
    return BANDWIDTHS.map((factor) => factor * median).filter((bandwidth) => bandwidth >= least);
  }
  const bandwidths = candidates("bandwidth", options.bandwidth ?? usualBandwidths());
  if (bandwidths.some((bandwidth) => !Number.isFinite(bandwidth ** -2)))
    throw new InputError("BAD_OPTION", `bandwidth is ${String(bandwidths)}, too small to square. Give a larger one.`);
  return {
    samples,
    distances,
    bandwidths,
    features: (rows, bandwidth) => gaussianKernel(squaredDistances(standardise(rows, scaling), centres), bandwidth),
    model: (bandwidth, coefficients, constant = 0) => ({
      kind: "kernel",
      centre: [...scaling.centre],
      scale: [...scaling.scale],
      centres: toRows(centres),
      bandwidth,
      coefficients: [...coefficients],
      constant,
    }),
  };
}
