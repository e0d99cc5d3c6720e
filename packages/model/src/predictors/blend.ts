import { InputError, type Matrix } from "@shiftwise/core";
import { checkFinite } from "./checks.js";
import { plus, times } from "./effect.js";
import type { Predictor } from "./predictor.js";

export interface BlendMember {
  readonly predictor: Predictor;
  readonly weight: number;
}

/**
 * A weighted sum of predictors' means or logits. Each member's draws are repeated in turn, all equally often.
 * Its noise is that of the first member that has one.
 */
export function blend(members: readonly BlendMember[]): Predictor {
  if (members.length === 0) throw new InputError("BAD_OPTION", "The blend is empty. Give it at least one member.");
  const condition = (x: Matrix): Predictor =>
    blend(members.map(({ predictor, weight }) => ({ predictor: predictor.condition?.(x) ?? predictor, weight })));
  return {
    isSingle: members.every(({ predictor }) => predictor.isSingle),
    effects: (direction) =>
      members
        .map(({ predictor, weight }) => predictor.effects(direction).map((effect) => times(effect, weight)))
        .reduce((sums, own) => sums.map((sum, at) => plus(sum, own[at]!))),
    predict(x, count) {
      const parts = members.map(({ predictor }) => predictor.predict(x, count));
      const { rows, width } = parts[0]!;
      if (parts.some((part) => part.width !== width))
        throw new InputError("BAD_OPTION", "The blend's members differ in width. Give them all the same label.");
      const draws = parts.map((part) => part.draws).reduce(leastCommonMultiple);
      const location = new Float32Array(draws * rows * width);
      parts.forEach((part, at) => addRepeated(location, part.location, members[at]!.weight));
      checkFinite(location, { rows, width });
      const own = parts.find((part) => part.noise)?.noise;
      const noise = own && own.length < location.length ? addRepeated(new Float32Array(location.length), own, 1) : own;
      return { draws, rows, width, location, ...(noise && { noise }) };
    },
    ...(members.some(({ predictor }) => predictor.condition) && { condition }),
  };
}

function leastCommonMultiple(first: number, second: number): number {
  let multiple = first;
  while (multiple % second !== 0) multiple += first;
  return multiple;
}

/** Adds `weight × values` to `sum`, starting over whenever `values` ends. */
function addRepeated(sum: Float32Array, values: Float32Array, weight: number): Float32Array {
  for (let at = 0, from = 0; at < sum.length; at++) {
    sum[at]! += weight * values[from]!;
    if (++from === values.length) from = 0;
  }
  return sum;
}
