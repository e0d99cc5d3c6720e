import type { Matrix } from "@shiftwise/core";
import type { Predictor } from "./predictor.js";

/** A copy with one feature at 0. */
export function withoutFeature<Rows extends Matrix>(x: Rows, feature: number): Rows {
  const data = x.data.slice();
  for (let at = feature; at < data.length; at += x.cols) data[at] = 0;
  return { ...x, data };
}

/** A predictor that was trained with one feature at 0, and so must always see it there. */
export const notReading = (inner: Predictor, feature: number): Predictor => ({
  ...inner,
  effects: (direction) => inner.effects(new Map(direction).set(feature, 0)),
  predict: (x, draws) => inner.predict(withoutFeature(x, feature), draws),
});
