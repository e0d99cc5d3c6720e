import { logSoftmax, tf } from "@shiftwise/backend";
import { expect } from "vitest";

export const values = (names) => names.map((column) => ({ column, role: "value" }));

/** An `h` with the given logits. A regression's label has the given centre and scale. */
export function hypothesis(logits, options = {}) {
  const {
    task = "regression",
    width = 1,
    features = values(["a", "b", "c"]),
    scales,
    denseInput,
    centre = 0,
    scale = 1,
  } = options;
  const h = (x) => (task === "regression" ? logits(x).mul(scale).add(centre) : logSoftmax(logits(x)).exp());
  const inputs = { features, scales: scales ?? features.map(() => 1) };
  return Object.assign(h, {
    logits,
    task,
    width,
    denseInput,
    inputs,
    scale: () => scale,
    standardise: (value) => (value - centre) / scale,
  });
}

export const linear = (kernel, options) => hypothesis((x) => x.matMul(tf.tensor(kernel)), options);

export function expectClose(actual, expected, tolerance = 1e-4) {
  expect(actual.length).toBe(expected.length);
  expected.forEach((value, at) => expect(Math.abs(actual[at] - value)).toBeLessThan(tolerance * (1 + Math.abs(value))));
}
