import type { Matrix, Safetensors } from "@shiftwise/core";
import { checkFinite } from "./checks.js";
import { ANY_EFFECT, type Direction, type Effect, NO_EFFECT, plus, signsOf, times } from "./effect.js";
import type { Predictor } from "./predictor.js";
import { damaged } from "./stored/fields.js";

/** A weighted sum of terms. Each is a product of up to three ramps, which rise from −1 to 1 along one feature. */
export interface Terms {
  /** `[ramps, 3]`: the feature, and the values between which the ramp rises. */
  readonly ramps: Float32Array;
  /** `[terms, 3]`: ramps counted from 1, and 0 for none. */
  readonly terms: Int32Array;
}

/** Gives the terms' values for a row of `x`, in an array that the next call overwrites. */
export function termReader({ ramps, terms }: Terms, { cols, data }: Matrix): (row: number) => Float64Array {
  const [values, own] = [new Float64Array(terms.length / 3), new Float64Array(1 + ramps.length / 3).fill(1)];
  return (row) => {
    for (let at = 0, to = 1; at < ramps.length; at += 3) {
      const share = (data[row * cols + ramps[at]!]! - ramps[at + 1]!) / (ramps[at + 2]! - ramps[at + 1]!);
      own[to++] = share <= 0 ? -1 : share >= 1 ? 1 : 2 * share - 1;
    }
    for (let at = 0, to = 0; at < terms.length; at += 3)
      values[to++] = own[terms[at]!]! * own[terms[at + 1]!]! * own[terms[at + 2]!]!;
    return values;
  };
}

/**
 * What labels of another place or time changed in a predictor: `gain × its location + the terms`. With the metadata `form` of
 * `factor`, the same holds for the logarithm of the location. `weights` is `[terms, width]`.
 */
export function corrected(inner: Predictor, { tensors, metadata }: Safetensors): Predictor {
  const [ramps, terms, weights] = ["ramps", "terms", "weights"].map((name) => tensors[name]?.data);
  const [gain, isFactor] = [Number(metadata.gain), metadata.form === "factor"];
  const isWhole =
    ramps instanceof Float32Array &&
    terms instanceof Int32Array &&
    weights instanceof Float32Array &&
    ramps.every((value, at) => at % 3 < 2 || value > ramps[at - 1]!);
  if (!isWhole || !(gain >= 0)) damaged("its correction is not whole");
  const count = terms.length / 3;
  const width = weights.length / count;

  function along(direction: Direction, output: number): Effect {
    let sum = NO_EFFECT;
    terms!.forEach((ramp, at) => {
      const move = (direction.get(ramps![3 * ramp - 3]!) ?? 0) * weights![Math.floor(at / 3) * width + output]!;
      const isAlone = at % 3 === 0 && !terms![at + 1] && !terms![at + 2];
      if (move) sum = plus(sum, isAlone ? times({ ...ANY_EFFECT, low: 0 }, move) : ANY_EFFECT);
    });
    return sum;
  }

  return {
    ...inner,
    effects: (direction) =>
      inner.effects(direction).map((effect, output) => {
        const own = times(effect, gain);
        return plus(isFactor ? signsOf(own) : own, along(direction, output));
      }),
    predict(x, draws) {
      const drawn = inner.predict(x, draws);
      if (drawn.width !== width) damaged("its correction is not of the stated size");
      const [valuesOf, moves] = [termReader({ ramps, terms }, x), new Float64Array(x.rows * width)];
      for (let row = 0; row < x.rows; row++) {
        const values = valuesOf(row);
        for (let output = 0; output < width; output++) {
          let sum = 0;
          for (let term = 0; term < count; term++) sum += values[term]! * weights[term * width + output]!;
          moves[row * width + output] = isFactor ? Math.exp(sum) : sum;
        }
      }
      const location = drawn.location.map((own, at) =>
        isFactor ? Math.max(0, own) ** gain * moves[at % moves.length]! : gain * own + moves[at % moves.length]!,
      );
      checkFinite(location, drawn);
      return { ...drawn, location };
    },
  };
}
