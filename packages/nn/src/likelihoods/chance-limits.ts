import { stopGradient, type Tensor, tf } from "@shiftwise/backend";
import { type ChanceLimits, CUT_OFF } from "@shiftwise/uncertainty";

/**
 * `cutOffRows` on a tensor, with a straight-through gradient, so that a rule can still move a row that is at a limit.
 */
export function cutOff(chances: Tensor, limits: ChanceLimits): Tensor {
  const [min, max] = [tf.tensor1d([...limits.min]), tf.tensor1d([...limits.max])];
  const free = stopGradient(chances);
  let cut = free;
  let isUnclamped: Tensor = tf.ones(chances.shape);
  for (let round = 0; round < CUT_OFF.rounds(limits); round++) {
    const gaps = cut.maximum(min).minimum(max).sub(cut);
    const side = gaps.sum(1, true).greaterEqual(0).toFloat().mul(2).sub(1);
    isUnclamped = isUnclamped.mul(gaps.mul(side).lessEqual(0).toFloat());
    const fixed = cut.add(gaps).mul(tf.sub(1, isUnclamped));
    const unclamped = free.add(CUT_OFF.tiny).mul(isUnclamped);
    cut = fixed.add(unclamped.div(unclamped.sum(1, true).maximum(CUT_OFF.tiny)).mul(tf.sub(1, fixed.sum(1, true))));
  }
  return chances.add(stopGradient(cut.sub(free)).mul(1 - CUT_OFF.kept));
}
