// The low-rank part of a correction: one gain on all of a model's effects, and new shares for its members.
import type { Matrix } from "@shiftwise/core";
import { type CalibratedFit, CORRECTION, type Fitted, openFit } from "@shiftwise/model/parts";
import type { ByOutput, ChangeScale } from "./readings.js";
import { sharesIn, withShares } from "./stored.js";

/** A model is never flattened altogether, nor steepened by more than this. */
const GAIN = { least: 1e-4, most: 4 };

/** The gain's direction comes first, and then each member's. */
export interface Directions {
  /** The members', as they are. */
  readonly shares: readonly number[];
  /** `[directions][outputs]`: what is taken off each direction, so that it leaves the level alone. */
  readonly centres: readonly (readonly number[])[];
  /** How the scores of these rows move along each. */
  along(rows: Matrix): ByOutput[];
}

export interface Bounded {
  readonly gain: number;
  readonly shares: readonly number[];
  /** The moves along the directions that stand for those. */
  readonly slopes: Float64Array;
}

/** For a model that will predict rows like `x`. */
export function directionsFor(model: CalibratedFit, scale: ChangeScale, x: Matrix, keepsShares = false): Directions {
  const { stored } = model.fitted;
  const shares = sharesIn(stored);
  function onlyWith(member: number): Fitted {
    const { family, members } = withShares(
      stored,
      shares.map((_, at) => Number(at === member)),
    );
    // The first gives the noise.
    return openFit({
      family,
      members: members.filter(({ weight, kind }, at) => at === 0 || weight > 0 || kind === CORRECTION),
    });
  }
  // Under a link, shares do not add in the logarithm.
  const hasShares = !keepsShares && !scale.isFactor && shares.length > 1 && shares.every(Number.isFinite);
  const alone = hasShares ? shares.map((_, member) => onlyWith(member)) : [];
  function raw(rows: Matrix): ByOutput[] {
    const own = scale.scoresOf(model.fitted, rows);
    const gaps = alone.map((fitted) =>
      scale.scoresOf(fitted, rows).map((each, output) => each.map((score, row) => score - own[output]![row]!)),
    );
    return [own, ...gaps];
  }
  const centres = raw(x).map((direction) => direction.map(scale.centreOf));
  const along = (rows: Matrix): ByOutput[] =>
    raw(rows).map((direction, at) => direction.map((own, output) => own.map((score) => score - centres[at]![output]!)));
  return { shares: alone.length > 0 ? shares : [1], centres, along };
}

/** The nearest gain and shares that are not negative. A share that is cut off at 0 must not add to the gain. */
export function withinBounds([ofGain, ...ofShares]: Float64Array, old: readonly number[], hasGain: boolean): Bounded {
  const moved = ofShares.reduce((sum, each) => sum + each, 0);
  const weights = old.map((share, at) => Math.max(1e-6 * share, share * (1 + ofGain! - moved) + (ofShares[at] ?? 0)));
  const total = weights.reduce((sum, each) => sum + each);
  const gain = hasGain ? Math.max(GAIN.least, Math.min(GAIN.most, 1 + ofGain!)) : 1;
  const shares = weights.map((weight) => weight / total);
  return {
    gain,
    shares,
    slopes: Float64Array.of(gain - 1, ...ofShares.map((_, at) => gain * (shares[at]! - old[at]!))),
  };
}
