import { detach } from "../detach.js";
import { type Tensor, tf } from "../tfjs.js";
import { rule } from "./rule.js";

/** Tied elements share the gradient, so that it sums to `dy` as a shift of all of them demands. */
function extremeGradient(dy: Tensor, x: Tensor, axis: number | number[], extreme: "max" | "min"): Tensor {
  const held = detach(x);
  const best = held[extreme](axis, true);
  const chosen = held.equal(best).toFloat();
  return chosen.mul(dy.reshape(best.shape).div(chosen.sum(axis, true)));
}

export function reductionGradients(): tf.GradConfig[] {
  return [
    rule("Max", ["x"], (dy, { x }, { reductionIndices }: tf.MaxAttrs) => ({
      x: () => extremeGradient(dy, x, reductionIndices, "max"),
    })),
    rule("Min", ["x"], (dy, { x }, { axis }: tf.MinAttrs) => ({ x: () => extremeGradient(dy, x, axis, "min") })),
    rule("Softmax", ["logits"], (dy, { logits }) => ({
      logits() {
        const y = tf.softmax(logits);
        const weighted = dy.mul(y);
        return weighted.sub(weighted.sum(-1, true).mul(y));
      },
    })),
  ];
}
