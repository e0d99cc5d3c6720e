// The shapes that a constrained network gives its ruled columns. Training has the same formulas on tensors.
import { damaged, isObject, numberIn, numbersIn } from "../stored/fields.js";
import { softplus } from "./activations.js";

/** A piecewise-linear function of one ruled column, which is added to one output. */
export type Curve = {
  /** The column's value is the sum of these features, each times its weight. */
  readonly features: readonly number[];
  readonly weights: readonly number[];
  /** Where the pieces meet, rising. */
  readonly knots: readonly number[];
  readonly output: number;
  /** Limits on the slope of every piece. */
  readonly min?: number;
  readonly max?: number;
  /** 1 if the slopes may only rise from piece to piece, and -1 if they may only fall. */
  readonly curvature?: number;
};

/** Raw parameters are centred on zero, and these shift them. They are part of the file format. */
export const CURVE = {
  /** A limited slope starts softplus(−1.5) = 0.2 inside its limit. */
  slope: -1.5,
  /** Each piece of a convex curve starts about this much steeper, before its softplus. */
  bend: -2,
  /** softplus of this is 1. */
  gain: 0.5413,
  unitWeight: -0.5,
  unitOutput: -3.5,
} as const;

/** Whether the curve may be multiplied by any positive number, and still keep its limits. */
export const isScalable = ({ min = 0, max = 0 }: Pick<Curve, "min" | "max">): boolean => min === 0 && max === 0;

/** 1 or -1 for a curve that only has to rise or to fall, and can so share the hidden units. Otherwise 0. */
export const plainDirection = ({ min, max, curvature }: Curve): number =>
  curvature ? 0 : min === 0 && max === undefined ? 1 : max === 0 && min === undefined ? -1 : 0;

/** It rises with `raw`, and stays within the limits. */
function limited(raw: number, { min, max }: Curve): number {
  if (min === undefined) return max === undefined ? raw : max - softplus(CURVE.slope - raw);
  return max === undefined ? min + softplus(CURVE.slope + raw) : min + (max - min) / (1 + Math.exp(-raw));
}

/** The slope of each piece, from the curve's raw level and one raw bend for each piece. */
export function slopesOf(curve: Curve, level: number, bends: Float32Array): Float64Array {
  const { curvature } = curve;
  if (!curvature) return Float64Array.from(bends, (bend) => limited(level + bend, curve));
  const steps = Float64Array.from(bends, (bend) => softplus(CURVE.bend + bend));
  let raw = -steps.reduce((sum, step) => sum + step, 0) / 2;
  return steps.map((step) => limited(level + curvature * (raw += step), curve));
}

export function readCurve(json: unknown, sizes: { inputs: number; outputs: number; pieces: number }): Curve {
  if (!isObject(json)) damaged("a curve cannot be read");
  const [features, weights] = [
    numbersIn("index", "features", json.features),
    numbersIn("finite", "weights", json.weights),
  ];
  const knots = numbersIn("finite", "knots", json.knots);
  for (const name of ["min", "max", "curvature"]) if (json[name] !== undefined) numberIn("finite", name, json[name]);
  const fits =
    features.length === weights.length &&
    features.every((feature) => feature < sizes.inputs) &&
    knots.length === sizes.pieces - 1 &&
    knots.every((knot, at) => at === 0 || knot >= knots[at - 1]!) &&
    numberIn("index", "output", json.output) < sizes.outputs;
  return fits ? (json as Curve) : damaged("a curve is not of the stated sizes");
}
