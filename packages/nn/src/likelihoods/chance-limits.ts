import { stopGradient, type Tensor, tf } from "@shiftwise/backend";
import { type ChanceLimits, CUT_OFF } from "@shiftwise/uncertainty";

/** `cutOffRows` on a tensor. The gradient is that of the uncut chances, so a rule can still move a row that is at a limit. */
export function cutOff(chances: Tensor, limits: ChanceLimits): Tensor {
  const [min, max] = [tf.tensor1d([...limits.min]), tf.tensor1d([...limits.max])];
  const free = stopGradient(chances);
  let cut = free;
  let isLoose: Tensor = tf.ones(chances.shape);
  for (let round = 0; round < CUT_OFF.rounds(limits); round++) {
    const gaps = cut.maximum(min).minimum(max).sub(cut);
    const side = gaps.sum(1, true).greaterEqual(0).toFloat().mul(2).sub(1);
    isLoose = isLoose.mul(gaps.mul(side).lessEqual(0).toFloat());
    const fixed = cut.add(gaps).mul(tf.sub(1, isLoose));
    const loose = free.add(CUT_OFF.tiny).mul(isLoose);
    cut = fixed.add(loose.div(loose.sum(1, true).maximum(CUT_OFF.tiny)).mul(tf.sub(1, fixed.sum(1, true))));
  }
  return chances.add(stopGradient(cut.sub(free)).mul(1 - CUT_OFF.kept));
}
