// A few hundred labelled rows, which are solved at once.
import { dot } from "@shiftwise/core";
import { mean, upTo } from "@shiftwise/core/statistics";
import { type Basis, BLOCKS } from "./basis.js";
import { fitGaussian, type GaussianFit } from "./gaussian.js";
import type { ByOutput, ChangeScale, Observed, Readings } from "./readings.js";
import type { Sizes } from "./sizes.js";

export interface Batch {
  readonly observed: Observed;
  /** For each row, as `designOf` gives it. */
  readonly design: readonly Float64Array[];
  /** How the scores move with the gain, and then with each share. */
  readonly directions: readonly ByOutput[];
  /** The user's, with a mean of 1. */
  readonly weights?: Float64Array;
}

export interface Prior {
  readonly basis: Basis;
  readonly scale: ChangeScale;
  readonly hasGain: boolean;
  /** An amount's error counts up to this many standard deviations. */
  readonly mostError: number;
}

/** Classes step side by side, and each would else make up the others' errors too. */
const DAMPING = 0.7;

function addOuter(sum: Float64Array, values: Float64Array, factor: number): void {
  for (let row = 0, to = 0; row < values.length; row++) {
    const own = factor * values[row]!;
    for (let at = 0; at < values.length; at++) sum[to++]! += own * values[at]!;
  }
}

/** Fits some of a batch's outputs under any sizes. */
export type Solver = (sizes: Sizes, readings: readonly Readings[], outputs: readonly number[]) => GaussianFit;

export function solverFor({ design, directions }: Batch, { basis, hasGain }: Prior): Solver {
  const rows = design.length;
  const grams = BLOCKS.map((block) => {
    const terms = upTo(basis.terms.length).filter((term) => basis.terms[term]!.block === block);
    const own = design.map((row) => new Float64Array(terms.length).map((_, at) => row[terms[at]!]!));
    const gram = new Float64Array(rows * rows);
    for (let row = 0; row < rows; row++)
      for (let at = 0; at <= row; at++) gram[row * rows + at] = gram[at * rows + row] = dot(own[row]!, own[at]!);
    return gram;
  });
  const covariance = new Float64Array(rows * rows);
  return (sizes, readings, outputs) => {
    const [level, effects, curves, interactions] = grams as [Float64Array, Float64Array, Float64Array, Float64Array];
    for (let at = 0; at < covariance.length; at++)
      covariance[at] =
        sizes.level * level[at]! +
        sizes.effects * effects[at]! +
        sizes.curves * curves[at]! +
        sizes.interactions * interactions[at]!;
    for (const { term, variance } of sizes.singles)
      addOuter(covariance, Float64Array.from(design.map((row) => row[term]!)), variance * basis.columns);
    const shared = directions.map((along, at) => ({
      along: outputs.map((output) => along[output]!),
      sd: Math.sqrt(at > 0 ? sizes.shares : Number(hasGain) * sizes.gain),
    }));
    return fitGaussian(
      { covariance, noise: sizes.noise, shared },
      outputs.map((output) => readings[output]!),
    );
  };
}

export const meanOutputs = (all: readonly ByOutput[]): Float64Array[] =>
  all[0]!.map((first, output) => first.map((_, row) => mean(all.map((each) => each[output]![row]!))));

/** Keeps a guess at the change. */
export interface Reader {
  /** The labels, near that guess. */
  readonly read: () => Readings[];
  /** Moves the guess for some outputs to the mean of their fits. */
  readonly move: (
    fits: readonly GaussianFit[],
    sizes: readonly Sizes[],
    readings: readonly Readings[],
    outputs: readonly number[],
  ) => void;
}

export function readerFor({ observed, design, weights }: Batch, { scale, mostError }: Prior): Reader {
  const filled = (value: number): Float64Array[] =>
    upTo(scale.outputs).map(() => new Float64Array(design.length).fill(value));
  const changes = filled(observed.guess);
  const weightOf = (row: number): number => weights?.[row] ?? 1;
  // What a label's error is compared with: its noise, and the doubt of the change at its row.
  let [noise, doubts] = [1, filled(scale.unit ** 2)[0]!];
  const most = (variance: number, row: number): number => mostError * Math.sqrt(noise * variance + doubts[row]!);
  const read = (): Readings[] =>
    observed
      .near(changes, most)
      .map(({ values, variances }) => ({ values, variances: variances.map((each, row) => each / weightOf(row)) }));
  function move(
    fits: readonly GaussianFit[],
    sizes: readonly Sizes[],
    readings: readonly Readings[],
    outputs: readonly number[],
  ): void {
    const fitted = meanOutputs(
      fits.map((fit, at) =>
        fittedBy(
          fit,
          sizes[at]!,
          outputs.map((output) => readings[output]!),
        ),
      ),
    );
    const step = scale.outputs > 1 ? DAMPING : 1;
    outputs.forEach((output, at) =>
      changes[output]!.forEach((old, row, own) => (own[row] = old + step * (fitted[at]![row]! - old))),
    );
    if (!scale.hasNoise) return;
    noise = mean(sizes.map((each) => each.noise));
    const [whole] = meanOutputs(fits.map((fit) => fit.heldOutVariances()));
    doubts = whole!.map((each, row) => Math.max(0, each - noise * readings[0]!.variances[row]!));
  }
  return { read, move };
}

/** The change at each row. */
export const fittedBy = (fit: GaussianFit, { noise }: Sizes, readings: readonly Readings[]): ByOutput =>
  fit
    .pulls(fit.slopes)
    .map((pulls, at) =>
      pulls.map((pull, row) => readings[at]!.values[row]! - noise * readings[at]!.variances[row]! * pull),
    );
