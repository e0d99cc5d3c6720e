import { type Tensor, tf } from "@shiftwise/backend";
import fc from "fast-check";
import { test } from "vitest";
import type { Step } from "../src/index.js";
import { expectSameAsEager, floats } from "./harness.js";

/** `other` has been made to broadcast against `x`. `choice` picks an axis, a length or the like. */
type Move = (x: Tensor, other: Tensor, choice: number) => Tensor;

const axisOf = (x: Tensor, choice: number): number => choice % x.rank;

/** Any tensor, cycled or cut to a shape. It is a view wherever the sizes allow. */
function conform(x: Tensor, shape: number[]): Tensor {
  const size = tf.util.sizeFromShape(shape);
  return x
    .flatten()
    .tile([Math.ceil(size / x.size)])
    .slice(0, size)
    .reshape(shape);
}

// All are continuous and keep values near 1, so rounding cannot make the two runs part.
const MOVES: Move[] = [
  (x, other) => x.add(other).mul(0.5),
  (x, other) => other.sub(x).tanh(),
  (x, other) => x.mul(other).sin(),
  (x, other) => x.div(other.square().add(1)),
  (x, other) => x.maximum(other),
  (x, other) => tf.where(x.greater(other), other, x),
  (x, other) => x.mul(tf.zerosLike(other)).add(other),
  (x) => x.relu(),
  (x) => x.neg().sigmoid(),
  (x) => x.softmax(),
  (x, _, choice) => x.mean(axisOf(x, choice), true),
  (x, _, choice) => x.sub(x.max(axisOf(x, choice), true)).exp(),
  (x) => x.mean().reshape([1]),
  (x) => x.transpose(),
  (x) => x.flatten(),
  (x, _, choice) => x.reshape([x.shape[axisOf(x, choice)]!, -1]),
  (x, _, choice) => x.reverse(axisOf(x, choice)),
  (x, _, choice) => x.slice(x.shape.map((length, axis) => (axis === axisOf(x, choice) ? length >> 1 : 0))),
  (x, other, choice) => tf.concat([x, conform(other, x.shape)], axisOf(x, choice)),
  (x, _, choice) => x.pad(x.shape.map((_, axis) => [axis & 1, choice % 2])),
  (x, _, choice) => x.broadcastTo([1 + (choice % 3), ...x.shape]).reshape([-1, ...x.shape.slice(1)]),
  (x, _, choice) => x.gather([x.shape[axisOf(x, choice)]! - 1, 0, 0], axisOf(x, choice)),
  (x, other, choice) => {
    const inner = x.shape.at(-1)!;
    const columns = 1 + (choice % 11);
    const right = choice % 2 ? conform(other, [inner, columns]) : conform(other, [columns, inner]).transpose();
    return x.reshape([-1, inner]).matMul(right).div(inner);
  },
  (x, other) =>
    tf
      .grad((at) => at.mul(other).tanh().sum())(x)
      .tanh(),
];

const LARGEST = 2000;
const pick = fc.nat(1000);
const shape = fc.array(fc.constantFrom(1, 2, 3, 4, 5, 7, 9), { minLength: 1, maxLength: 3 });
const moves = fc.array(fc.tuple(fc.nat(MOVES.length - 1), pick, pick, pick), {
  minLength: 1,
  maxLength: 24,
  size: "max",
});

test("random graphs match eager execution over several steps", () =>
  fc.assert(
    fc.asyncProperty(shape, shape, moves, fc.tuple(pick, pick, pick, pick), (first, second, program, results) => {
      const step: Step = ({ a, b, c }) => {
        const pool = [a!, b!, c!];
        const recent = (back: number): Tensor => pool.at(-1 - (back % Math.min(pool.length, back % 2 ? 3 : 99)))!;
        for (const [move, left, right, choice] of program) {
          const x = recent(left);
          const thinned = x.shape.map((length, axis) => (choice % 3 === 0 && (right >> axis) & 1 ? 1 : length));
          const result = MOVES[move]!(x, conform(recent(right), thinned), choice);
          if (result.size <= LARGEST) pool.push(result);
        }
        const [nextA, nextB, nextC, shown] = results.map(recent) as [Tensor, Tensor, Tensor, Tensor];
        return {
          state: { a: conform(nextA, first), b: conform(nextB, first), c: conform(nextC, second) },
          outputs: { shown, last: pool.at(-1)! },
        };
      };
      const state = { a: floats(first, 1), b: floats(first, 2), c: floats(second, 3) };
      return expectSameAsEager(step, state, { steps: 2, tolerance: 2e-4 });
    }),
    { seed: 1, numRuns: 300 },
  ));

const ALIASES: Record<string, Step> = {
  "a swap": ({ a, b }) => ({ state: { a: b!, b: a! } }),
  "a swap within one loop": ({ a, b }) => ({ state: { a: a!.add(b!).sub(a!), b: a!.add(b!).sub(b!) } }),
  "a transpose in place": ({ a }) => ({ state: { a: a!.transpose().add(a!) } }),
  "a reversal in place": ({ a }) => ({ state: { a: a!.reverse() } }),
  "a row broadcast over its own matrix": ({ a }) => ({ state: { a: a!.sub(a!.slice(0, 1)).add(1) } }),
  "one value for two entries and an output": ({ a }) => ({
    state: { a: a!.cos(), b: a!.cos() },
    outputs: { c: a!.cos() },
  }),
  "an old value as output": ({ a, b }) => ({
    state: { a: a!.add(1), b: b! },
    outputs: { c: a!, d: a!.matMul(a!.add(1)) },
  }),
};

test.each(Object.entries(ALIASES))("state may alias: %s", (_, step) =>
  expectSameAsEager(step, { a: floats([9, 9], 1), b: floats([9, 9], 2) }, { steps: 3 }),
);
