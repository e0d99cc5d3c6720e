import { normal, type Tensor, tensorKey, tf, useBackend, valueAndGradients } from "@shiftwise/backend";
import { createKey } from "@shiftwise/core";
import { mapValues, type Term, type TermContext } from "@shiftwise/nn";
import { afterAll, beforeAll, expect, test } from "vitest";
import { coral, dann, mmd, tlda, wdgrl } from "../src/adapt/index.js";
import { TERMS } from "./unlabelled-support.js";

beforeAll(() => useBackend("cpu"));
afterAll(() => useBackend("wasm"));

const key = (seed: number) => tensorKey(createKey(seed));
const read = (scalar: Tensor) => scalar.dataSync()[0]!;

/** The end of training, for a network whose features are its inputs times `gain` and whose head undoes that. */
function contextOf(term: Term, source: Tensor, target: Tensor, gain = 1): TermContext {
  const head = (features: Tensor) => features.div(gain).matMul(normal(key(7), [source.shape[1]!, 2]));
  const batch = { source: { x: source, y: source.slice([0, 0], [-1, 1]).step() }, target: { x: target } };
  const context = {
    batch,
    h: { task: "classification", width: 2, inputs: { scales: new Array(source.shape[1]).fill(1) } },
    outputs: (name: keyof typeof batch) => ({ features: batch[name].x.mul(gain) }),
    network: { head },
    key: key(8),
    progress: tf.scalar(10),
  } as unknown as TermContext;
  return { ...context, params: mapValues(term.own?.init(context) ?? {}, ({ shape }) => normal(key(9), shape)) };
}

const valueOf = (term: Term, source: number[], target: number[], params = {}) => {
  const [from, to] = [source, target].map((values) => tf.tensor2d(values, [values.length, 1]));
  return read(term.loss({ ...contextOf(term, from!, to!), params }));
};

test.each(Object.entries(TERMS))("%s gains nothing from shrinking the features", (_, create) => {
  const term = create();
  const [source, target] = [normal(key(1), [12, 3]), normal(key(2), [12, 3]).add(1)];
  const [full, shrunk] = [1, 0.001].map((gain) => read(term.loss(contextOf(term, source, target, gain))));
  expect(shrunk! / full!).toBeCloseTo(1, 3);
});

test("the values match closed forms", () => {
  // Domains at −1 and 1 are standardised already.
  const apart = [
    [1, 1],
    [-1, -1],
  ] as [number[], number[]];
  expect(valueOf(coral(), ...apart)).toBeCloseTo(4, 1);
  expect(valueOf(coral({ means: false }), ...apart)).toBe(0);
  // Variances of 2 and 0.
  expect(valueOf(coral({ means: false }), [-Math.SQRT2, Math.SQRT2], [0, 0])).toBeCloseTo(4, 1);
  expect(valueOf(mmd({ bandwidths: [1] }), ...apart)).toBeCloseTo(2 - 2 * Math.exp(-2), 2);
  const identity = { kernel0: tf.ones([1, 1]), bias0: tf.tensor([5]), kernel1: tf.ones([1]), bias1: tf.tensor([-5]) };
  expect(valueOf(wdgrl({ hidden: 1 }), ...apart, identity)).toBeCloseTo(2, 2);
  expect(valueOf(dann({ hidden: 1 }), ...apart, identity)).toBeCloseTo(Math.LN2 - Math.log1p(Math.exp(-1)), 2);
  // The decoder gives half of each value, and the one unit's means are the sigmoids of 1 and −1.
  const halving = { kernel: tf.tensor([[0.5]]), bias: tf.zeros([1]) };
  expect(valueOf(tlda({ divergence: 0 }), ...apart, halving)).toBeCloseTo(0.25, 2);
  expect(valueOf(tlda({ divergence: 1 }), ...apart, halving)).toBeCloseTo(0.25 + 2 * Math.tanh(0.5), 2);
});

test("dann's network gets the discriminator's gradient, reversed and ramped", () => {
  const term = dann();
  const [source, target] = [normal(key(1), [6, 2]), normal(key(2), [6, 2])];
  const slope = (loss: (context: TermContext) => Tensor) =>
    valueAndGradients(({ x }) => loss({ ...contextOf(term, x!, target), progress: tf.scalar(0.1) }), { x: source })
      .gradients.x!;
  const expected = slope(term.own!.loss).mul(1 - 2 / (1 + Math.exp(-1)));
  expect(read(slope(term.loss).sub(expected).abs().max())).toBeLessThan(1e-5);
});

test("the gradient of wdgrl's penalised critic matches finite differences", () => {
  const term = wdgrl({ hidden: 4 });
  const context = contextOf(term, normal(key(1), [5, 3]), normal(key(2), [5, 3]).add(1));
  const start = mapValues(context.params, (param) => param.mul(1.5));
  const loss = (params: typeof start) => term.own!.loss({ ...context, params });
  // The penalty is in force.
  expect(read(loss(start))).toBeGreaterThan(read(wdgrl({ penalty: 1 }).own!.loss({ ...context, params: start })) + 1);
  const { gradients } = valueAndGradients(loss, start);
  for (const name of ["kernel0", "kernel1"]) {
    const step = normal(key(3), start[name]!.shape).mul(1e-3);
    const at = (sign: number) => read(loss({ ...start, [name]: start[name]!.add(step.mul(sign)) }));
    expect((at(1) - at(-1)) / 2 / read(gradients[name]!.mul(step).sum())).toBeCloseTo(1, 1);
  }
});
