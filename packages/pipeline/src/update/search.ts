// Runs the chain over the sizes of a correction, on one batch.
import { dot, type Key, randomStream } from "@shiftwise/core";
import { mean, upTo } from "@shiftwise/core/statistics";
import { type Batch, type Prior, readerFor, solverFor } from "./batch.js";
import type { Readings } from "./readings.js";
import { bestStart, firstState, type Sizes, sizesAt, type State, sweep } from "./sizes.js";

/** The labels are read anew near the last fit before each round of so many sweeps. The last round's states are kept. */
const ROUNDS = [2, 2, 2, 8];
/** Fewer rows than these leave the sizes more open, and are quicker to solve. So their rounds are longer, in proportion. */
const CHAIN = { rows: 200, longest: 16, keptStates: { least: 16, most: 128 } };
/** The sizes are found from the classes that the model gets most wrong, up to this many. */
const SEARCHED_OUTPUTS = 3;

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
    const evidenceAt = (state: State): number => solve(sizesAt(state, prior.scale), readings, outputs).evidence;
    const { length: rows } = batch.design;
    // One label cannot tell a larger noise from a change, so the noise then stays.
    const chain = { evidenceAt, offers, rows, hasNoise: prior.scale.hasNoise && rows > 1, random };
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
