// The terms of which a correction is made. They are laid out where the target's rows lie.
import { type Feature, type Key, type Matrix, randomStream } from "@shiftwise/core";
import { atShare, columnOf, groupRows, mean, moments, upTo } from "@shiftwise/core/statistics";
import { termReader, type Terms } from "@shiftwise/model/parts";

/** Terms of one block share a variance. The first term is the level. */
export const BLOCKS = ["level", "effects", "curves", "interactions"] as const;
export type Block = (typeof BLOCKS)[number];

export interface Term {
  readonly block: Block;
  /** Counted from 1. */
  readonly ramps: readonly number[];
  /** Its prior standard deviation, such that each block varies by about 1 over the rows. */
  readonly scale: number;
  /** For a term of one ramp. */
  readonly feature?: number;
  /** The only sign that its weight may have. */
  readonly sign?: number;
}

export interface Basis {
  readonly terms: readonly Term[];
  readonly stored: Terms;
  /** How many columns the terms read. */
  readonly columns: number;
  /** Each term's mean, and 0 for the level. */
  readonly centres: Float64Array;
}

const SIZES = {
  /** A straight effect ends this many standard deviations from the mean. */
  reach: 3,
  /** A curve has up to `pieces`, and fewer in a table so wide that all curves would have more than `allPieces`. */
  pieces: 10,
  allPieces: 800,
  /** A curve that may only rise has few, since each that comes out falling is dropped. */
  ruledPieces: 3,
  interactions: 320,
};

/** The ends of a ramp are rounded to about a tenth of the spread, so that none is a row's cell. */
function rounded(value: number, sd: number): number {
  const step = 2 ** Math.floor(Math.log2(sd / 8));
  return Math.fround(Math.round(value / step) * step);
}

/** Terms for these rows, in the features that vary among them and that `directions` allows. Without a key, only straight ones. */
export function basisFor(x: Matrix, features: readonly Feature[], directions: readonly number[], key?: Key): Basis {
  const ramps: number[] = [];
  const addRamp = (feature: number, low: number, high: number): number => ramps.push(feature, low, high) / 3;
  const used = upTo(features.length).flatMap((feature) => {
    const values = columnOf(x, feature).sort();
    const varies = values.at(-1)! - values[0]! > 1e-4 && !Number.isNaN(directions[feature]);
    return varies ? [{ feature, values, isFlag: ["category", "missing"].includes(features[feature]!.role) }] : [];
  });
  const names = features.map(({ column }) => column);
  const columns = groupRows(Float64Array.from(used, ({ feature }) => names.indexOf(names[feature]!)));
  const numbers = used.filter(({ isFlag }) => !isFlag).length;
  const pieces = key ? Math.min(SIZES.pieces, Math.floor(SIZES.allPieces / numbers)) : 0;

  const terms: Term[] = [{ block: "level", ramps: [], scale: 1 }];
  const steps = columns.map((places) => {
    const own = places.map((at) => used[at]!);
    const share = 1 / Math.sqrt(columns.length * Math.max(1, own.filter(({ isFlag }) => !isFlag).length));
    return own.flatMap(({ feature, values, isFlag }) => {
      const sign = directions[feature]!;
      const { mean: centre, sd } = moments(values);
      const [low, high] = [-1, 1].map((side) => rounded(centre + side * SIZES.reach * sd, sd));
      const line = isFlag ? addRamp(feature, 0, 1) : addRamp(feature, low!, high!);
      terms.push({ block: "effects", ramps: [line], scale: share * (isFlag ? 0.7 : SIZES.reach), feature, sign });
      if (isFlag) return [line];
      const count = sign ? Math.min(pieces, SIZES.ruledPieces) : pieces;
      const knots = [...new Set(upTo(count + 1).map((at) => rounded(atShare(values, at / (count || 1)), sd)))];
      const bends = knots.slice(1).map((knot, at) => addRamp(feature, knots[at]!, knot));
      const scale = share * Math.sqrt(1.5 / bends.length);
      if (bends.length > 1)
        terms.push(...bends.map((ramp): Term => ({ block: "curves", ramps: [ramp], scale, feature, sign })));
      return sign ? [] : bends.length > 0 ? bends : [line];
    });
  });
  if (key)
    terms.push(
      ...interactionsAmong(
        steps.filter(({ length }) => length > 0),
        key,
      ),
    );

  const stored = {
    ramps: Float32Array.from(ramps),
    terms: Int32Array.from(terms.flatMap((term) => [0, 1, 2].map((at) => term.ramps[at] ?? 0))),
  };
  return { terms, stored, columns: columns.length, centres: meanTerms(stored, x).fill(0, 0, 1) };
}

/** Random products of two or three columns' steps. They stand for a kernel that falls with each step between two rows. */
function interactionsAmong(steps: readonly (readonly number[])[], key: Key): Term[] {
  if (steps.length < 2) return [];
  const random = randomStream(key);
  const among = <Item>(items: readonly Item[]): Item => items[random.integer(items.length)]!;
  const scale = Math.sqrt(1.3 / SIZES.interactions);
  return upTo(SIZES.interactions).map((at) => ({
    block: "interactions",
    ramps: upTo(2 + (at % 2)).map(() => among(among(steps))),
    scale,
  }));
}

/** Each term's mean over the rows. */
export function meanTerms(stored: Terms, x: Matrix): Float64Array {
  const [valuesOf, means] = [termReader(stored, x), new Float64Array(stored.terms.length / 3)];
  for (let row = 0; row < x.rows; row++) {
    const values = valuesOf(row);
    for (let term = 0; term < means.length; term++) means[term]! += values[term]! / x.rows;
  }
  return means;
}

/** For each row, the terms centred and scaled, so that weights on them are alike before any label. */
export function designOf({ terms, stored, centres }: Basis, x: Matrix): Float64Array[] {
  const valuesOf = termReader(stored, x);
  const scales = Float64Array.from(terms, ({ scale }) => scale);
  return upTo(x.rows).map((row) => valuesOf(row).map((value, term) => (value - centres[term]!) * scales[term]!));
}

/** Weights on the design, as weights on the terms themselves. */
export function onTerms({ terms, centres }: Basis, weights: Float64Array): Float64Array {
  const own = weights.map((weight, term) => weight * terms[term]!.scale);
  own[0]! -= mean(own.map((weight, term) => weight * centres[term]!)) * own.length;
  return own;
}
