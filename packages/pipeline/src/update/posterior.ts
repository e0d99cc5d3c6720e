// The posterior of a correction, for a few hundred rows at a time.
import { dot, type Key, randomStream } from "@shiftwise/core";
import { atShare, mean, upTo } from "@shiftwise/core/statistics";
import { type Basis, BLOCKS } from "./basis.js";
import type { ByOutput, ChangeScale, Observed, Readings } from "./readings.js";
import { fitGaussian, type GaussianFit } from "./gaussian.js";
import { bestStart, firstState, type Sizes, sizesAt, sweep } from "./sizes.js";

/** Some labelled rows. */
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

/** The labels are read anew near the last fit before each round of so many sweeps. The last round's states are kept. */
const ROUNDS = [2, 2, 2, 8];
/** Fewer rows than these leave the sizes more open, and are quicker to solve. So their rounds are longer, in proportion. */
const CHAIN = { rows: 200, longest: 16, keptStates: { least: 16, most: 128 } };
const NEWTON_STEPS = 4;
/** The sizes are found from the classes that the model gets most wrong, up to this many. */
const SEARCHED_OUTPUTS = 3;
/** Classes step side by side, and each would else make up the others' errors too. */
const DAMPING = 0.7;
/** No state counts for more than this many times the average in a held-out prediction (Ionides, 2008). */
const MOST_IMPORTANCE = 4;

function addOuter(sum: Float64Array, values: Float64Array, factor: number): void {
  for (let row = 0, to = 0; row < values.length; row++) {
    const own = factor * values[row]!;
    for (let at = 0; at < values.length; at++) sum[to++]! += own * values[at]!;
  }
}

/** Fits the batch under any sizes. */
function solverFor({ design, directions }: Batch, { basis, hasGain }: Prior) {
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
  return (sizes: Sizes, readings: readonly Readings[], outputs: readonly number[]): GaussianFit => {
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

const averaged = (all: readonly ByOutput[]): Float64Array[] =>
  all[0]!.map((first, output) => first.map((_, row) => mean(all.map((each) => each[output]![row]!))));

/** Keeps a guess at the change, near which the labels are read, and moves it to the fits of some outputs. */
function readerFor({ observed, design, weights }: Batch, { scale, mostError }: Prior) {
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
    const fitted = averaged(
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
    const [whole] = averaged(fits.map((fit) => fit.heldOutVariances()));
    doubts = whole!.map((each, row) => Math.max(0, each - noise * readings[0]!.variances[row]!));
  }
  return { read, move };
}

const fittedBy = (fit: GaussianFit, { noise }: Sizes, readings: readonly Readings[]): ByOutput =>
  fit
    .pulls(fit.slopes)
    .map((pulls, at) =>
      pulls.map((pull, row) => readings[at]!.values[row]! - noise * readings[at]!.variances[row]! * pull),
    );

/** Half of the offers go to all effects alike, and half to those that the readings follow most. */
function offersFor({ design }: Batch, { basis }: Prior, readings: readonly Readings[]): Float64Array {
  const pulls = readings.map(({ values, variances }) => {
    const level = mean(
      values,
      variances.map((variance) => 1 / variance),
    );
    return values.map((value, row) => (value - level) / variances[row]!);
  });
  const isEffect = Float64Array.from(basis.terms, ({ block }) => Number(block === "effects"));
  const followed = isEffect.map((is, term) => {
    const own = is ? Float64Array.from(design, (row) => row[term]!) : [];
    return (pulls.reduce((sum, each) => sum + dot(own, each) ** 2, 0) / dot(own, own) || 0) ** 3;
  });
  const [effects, all] = [mean(isEffect), mean(followed)].map((each) => each * isEffect.length);
  const offers = isEffect.map((is, term) => is / effects! + (followed[term]! / all! || 0));
  return offers.map((offer) => offer / (all! > 0 ? 2 : 1) || 0);
}

/** Draws from the posterior of the sizes. */
export function sampleSizes(batch: Batch, prior: Prior, key: Key): Sizes[] {
  const [solve, { read, move }, random] = [solverFor(batch, prior), readerFor(batch, prior), randomStream(key)];
  const wrongness = read().map(({ values, variances }) =>
    mean(values.map((value, row) => Math.abs(value) / variances[row]!)),
  );
  const outputs = upTo(wrongness.length)
    .sort((first, second) => wrongness[second]! - wrongness[first]!)
    .slice(0, SEARCHED_OUTPUTS);
  const offers = offersFor(batch, prior, read());
  const likeliest = offers.reduce((best, offer, term) => (offer > offers[best]! ? term : best), 0);
  let states = [firstState(likeliest || undefined)];
  ROUNDS.forEach((sweeps, round) => {
    const readings = read();
    const evidenceAt = (state: (typeof states)[0]): number =>
      solve(sizesAt(state, prior.scale), readings, outputs).evidence;
    const { length: rows } = batch.design;
    const chain = { evidenceAt, offers, rows, hasNoise: prior.scale.hasNoise, random };
    states = sweep(
      round === 0 ? bestStart(states[0]!, evidenceAt) : states.at(-1)!,
      Math.ceil(Math.min(CHAIN.longest, CHAIN.rows / rows)) * sweeps,
      chain,
    );
    if (round === ROUNDS.length - 1) return;
    const sizes = states.slice(-4).map((state) => sizesAt(state, prior.scale));
    move(
      sizes.map((each) => solve(each, readings, outputs)),
      sizes,
      readings,
      outputs,
    );
  });
  const { least, most } = CHAIN.keptStates;
  const stride = Math.ceil(states.length / Math.min(most, Math.max(least, (4 * CHAIN.rows) / batch.design.length)));
  return states.filter((_, at) => at % stride === 0).map((state) => sizesAt(state, prior.scale));
}

export interface Posterior {
  /** The mean move along each of the directions. */
  readonly slopes: Float64Array;
  /** For each output, the mean weights on the design if the slopes are moved by `cut`. */
  weights(cut: Float64Array): Float64Array[];
  /** How far each row's own label moved its fit. */
  readonly optimism: ByOutput;
  /** The variance of the first output's change at a new row like these, under middling sizes. */
  readonly doubt: number;
}

/** Averaged over the sizes. A row is left out of that average too, by importance weights (Gelfand et al., 1992). */
export function posteriorOf(batch: Batch, prior: Prior, all: readonly Sizes[]): Posterior {
  const [solve, { read, move }] = [solverFor(batch, prior), readerFor(batch, prior)];
  const outputs = upTo(prior.scale.outputs);
  const some = all.filter((_, at) => at % Math.ceil(all.length / 3) === 0);
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const readings = read();
    move(
      some.map((sizes) => solve(sizes, readings, outputs)),
      some,
      readings,
      outputs,
    );
  }
  const readings = read();
  const fits = all.map((sizes) => solve(sizes, readings, outputs));
  const heldOut = fits.map((fit) => {
    const [variances, pulls] = [fit.heldOutVariances(), fit.pulls(fit.slopes)];
    const errors = pulls.map((own, output) => own.map((pull, row) => pull * variances[output]![row]!));
    const surprise = (row: number): number =>
      outputs.reduce((sum, at) => sum + (errors[at]![row]! * pulls[at]![row]! + Math.log(variances[at]![row]!)) / 2, 0);
    return { errors, variances, surprises: pulls[0]!.map((_, row) => surprise(row)) };
  });
  const importances = batch.design.map((_, row) => {
    const logs = heldOut.map(({ surprises }) => surprises[row]!);
    const own = logs.map((log) => Math.exp(log - Math.max(...logs)));
    return own.map((each) => Math.min(each, MOST_IMPORTANCE * mean(own)));
  });
  const fitted = averaged(fits.map((fit, at) => fittedBy(fit, all[at]!, readings)));
  const doubts = Float64Array.from(heldOut, ({ variances }, at) =>
    mean(variances[0]!.map((own, row) => Math.max(0, own - all[at]!.noise * readings[0]!.variances[row]!))),
  );
  return {
    doubt: atShare(doubts.sort(), 0.5),
    slopes: averaged(fits.map(({ slopes }) => [slopes]))[0]!,
    optimism: fitted.map((own, output) =>
      own.map(
        (each, row) =>
          each -
          readings[output]!.values[row]! +
          mean(
            heldOut.map(({ errors }) => errors[output]![row]!),
            importances[row],
          ),
      ),
    ),
    weights: (cut) =>
      averaged(
        fits.map((fit, at) =>
          fit
            .pulls(fit.slopes.map((slope, place) => slope + cut[place]!))
            .map((pulls) => weightsFrom(pulls, batch, prior.basis, all[at]!)),
        ),
      ),
  };
}

function weightsFrom(pulls: Float64Array, { design }: Batch, { terms, columns }: Basis, sizes: Sizes): Float64Array {
  const sums = new Float64Array(terms.length);
  design.forEach((own, row) => {
    for (let term = 0; term < sums.length; term++) sums[term]! += pulls[row]! * own[term]!;
  });
  const weights = sums.map((sum, term) => sum * sizes[terms[term]!.block]);
  for (const { term, variance } of sizes.singles) weights[term]! += sums[term]! * variance * columns;
  return weights;
}
