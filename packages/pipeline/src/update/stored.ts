// Corrections and stacks, as the members of a stored blend.
import { dot, type Matrix, type Safetensors } from "@shiftwise/core";
import { joined, upTo } from "@shiftwise/core/statistics";
import { CORRECTION, type StoredFit, type StoredPredictor, type Terms } from "@shiftwise/model/parts";
import { meanTerms } from "./basis.js";
import type { ByOutput, ChangeScale } from "./readings.js";

/** `gain × the model + the terms`, on the scale of the predictor's location. The first term is the level. */
export interface Correction extends Terms {
  readonly gain: number;
  readonly isFactor: boolean;
  /** `[terms, width]`. */
  readonly weights: Float32Array;
}

/** However often a model is updated, no more of the earlier terms than this are kept. */
const MOST_TERMS = 2000;

/** `[terms, width]`, from each output's weights on the scale of the change. The first of two classes has none. */
export function toWeights(byOutput: ByOutput, { toLocation }: ChangeScale, width: number): Float32Array {
  const lacking = width - byOutput.length;
  return new Float32Array(byOutput[0]!.length * width).map(
    (_, at) => toLocation * (byOutput[(at % width) - lacking]?.[Math.floor(at / width)] ?? 0),
  );
}

export const contentsOf = ({ ramps, terms, weights, gain, isFactor }: Correction): Safetensors => ({
  tensors: {
    ramps: { shape: [ramps.length / 3, 3], data: ramps },
    terms: { shape: [terms.length / 3, 3], data: terms },
    weights: { shape: [weights.length], data: weights },
  },
  metadata: { gain: `${gain}`, form: isFactor ? "factor" : "sum" },
});

/** The correction that a fit ends in, and the members before it. */
function lastCorrection({ members }: StoredFit): [Correction | undefined, readonly StoredPredictor[]] {
  const { kind, weight, contents } = members.at(-1)!;
  if (kind !== CORRECTION || weight !== 1) return [undefined, members];
  const { ramps, terms, weights } = contents.tensors;
  const tensors = { ramps: ramps!.data, terms: terms!.data, weights: weights!.data } as Terms &
    Pick<Correction, "weights">;
  const { gain, form } = contents.metadata;
  return [{ ...tensors, gain: Number(gain), isFactor: form === "factor" }, members.slice(0, -1)];
}

/** Two corrections in a row become one. */
export function withCorrection(fit: StoredFit, next: Correction): StoredFit {
  const [last, members] = lastCorrection(fit);
  const both = last && {
    ...next,
    gain: last.gain * next.gain,
    ramps: Float32Array.from(joined([next.ramps, last.ramps])),
    terms: Int32Array.from(joined([next.terms, last.terms.map((ramp) => ramp && ramp + next.ramps.length / 3)])),
    weights: Float32Array.from(joined([next.weights, last.weights.map((weight) => next.gain * weight)])),
  };
  return { ...fit, members: [...members, { kind: CORRECTION, weight: 1, contents: contentsOf(both ?? next) }] };
}

/** The fit with only this share of the correction that it ends in. */
export function faded(fit: StoredFit, share: number): StoredFit {
  const [last, members] = lastCorrection(fit);
  if (!last) return fit;
  const weights = last.weights.map((weight) => share * weight);
  const contents = contentsOf({ ...last, gain: 1 + share * (last.gain - 1), weights });
  return { ...fit, members: [...members, { kind: CORRECTION, weight: 1, contents }] };
}

/** The fit without the smallest terms of a correction that has grown long. The level takes in their means over `x`. */
export function pruned(fit: StoredFit, x: Matrix): StoredFit {
  const [last, members] = lastCorrection(fit);
  if (!last || last.terms.length <= 3 * MOST_TERMS) return fit;
  const means = meanTerms(last, x);
  const width = last.weights.length / means.length;
  const weightsOf = (term: number): Float32Array => last.weights.subarray(term * width, (term + 1) * width);
  const sizes = means.map((_, term) => (term === 0 ? Number.MAX_VALUE : dot(weightsOf(term), weightsOf(term))));
  const kept = upTo(means.length).sort((first, second) => sizes[second]! - sizes[first]!);
  const dropped = kept.splice(MOST_TERMS);
  const weights = Float32Array.from(joined(kept.map(weightsOf)));
  for (const term of dropped) weightsOf(term).forEach((weight, at) => (weights[at]! += weight * means[term]!));
  const used = joined(kept.map((term) => last.terms.subarray(3 * term, 3 * term + 3)));
  const places = new Map([...new Set([0, ...used])].map((ramp, place) => [ramp, place]));
  const ramps = joined([...places.keys()].slice(1).map((ramp) => last.ramps.subarray(3 * ramp - 3, 3 * ramp)));
  const terms = Int32Array.from(used, (ramp) => places.get(ramp)!);
  return withCorrection({ ...fit, members }, { ...last, ramps: Float32Array.from(ramps), terms, weights });
}

/** The members that take shares of the source's blend: those before any correction, but for a constant. */
export function sharingIn({ members }: StoredFit): number[] {
  const end = members.findIndex(({ kind }) => kind === CORRECTION);
  return upTo(end < 0 ? members.length : end).filter((at) => members[at]!.kind !== "constant");
}

/** Those members' shares of what they have together. */
export function sharesIn(fit: StoredFit): number[] {
  const weights = sharingIn(fit).map((at) => fit.members[at]!.weight);
  return weights.map((weight) => weight / weights.reduce((sum, each) => sum + each));
}

export function withShares(fit: StoredFit, shares: ArrayLike<number>): StoredFit {
  const sharing = sharingIn(fit);
  const total = sharing.reduce((sum, at) => sum + fit.members[at]!.weight, 0);
  const members = fit.members.map((member, at) =>
    sharing.includes(at) ? { ...member, weight: total * shares[sharing.indexOf(at)]! } : member,
  );
  return { ...fit, members };
}

/** The average of fits. All but the first have one member, which for an amount is moved to the first's centre and scale. */
export function stacked([first, ...others]: readonly StoredFit[], [share, ...shares]: readonly number[]): StoredFit {
  const unitsOf = ({ family }: StoredFit): number[] => [family.centre ?? 0, family.scale ?? 1] as number[];
  const [centre, scale] = unitsOf(first!) as [number, number];
  // A correction's weight is that of all before it.
  const last = first!.members.findLastIndex(({ kind }) => kind === CORRECTION);
  const own = first!.members.map((member, at) => (at < last ? member : { ...member, weight: share! * member.weight }));
  const added = others.map((fit, at) => ({ ...fit.members[0]!, weight: (shares[at]! * unitsOf(fit)[1]!) / scale }));
  const move = others.reduce((sum, fit, at) => sum + (shares[at]! * (unitsOf(fit)[0]! - centre)) / scale, 0);
  const weight = 1 - share!;
  const contents = { tensors: { bias: { shape: [1], data: Float32Array.of(move / weight) } }, metadata: {} };
  return { ...first!, members: [...own, ...added, ...(move === 0 ? [] : [{ kind: "constant", weight, contents }])] };
}
