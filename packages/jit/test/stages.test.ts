import { normal, type Tensor, tensorKey, tf, useBackend } from "@shiftwise/backend";
import { beforeAll, expect, test } from "vitest";
import { fuse } from "../src/fuse/fuse.js";
import type { Step } from "../src/index.js";
import { planMemory } from "../src/plan/plan.js";
import { signatureOf } from "../src/signature.js";
import { liveNodes } from "../src/simplify/live-nodes.js";
import { trace } from "../src/trace/trace.js";
import { expectSameAsEager, floats, type HostTensors, integers } from "./harness.js";

beforeAll(() => useBackend("cpu"));

/** What one step does, as the operations of each kernel. Equal results would not show that this has grown. */
function compile(step: Step, state: HostTensors): { kernels: string[][]; copies: number; bytes: number } {
  const graph = trace(step, signatureOf({ state }));
  const { constants, setUp, perStep } = liveNodes(graph);
  const schedule = { setUp: fuse(setUp), perStep: fuse(perStep) };
  const { commits, bytes } = planMemory(graph, constants, schedule);
  const kernels = schedule.perStep.map(({ nodes }) => nodes.map((node) => ("op" in node ? node.op : node.kind)));
  return { kernels, copies: commits.length, bytes };
}

const kernelsOf = (formula: (x: Tensor) => Tensor): string[][] =>
  compile(({ x }) => ({ outputs: { y: formula(x!) } }), { x: floats([6, 6]) }).kernels;

test("zeros, ones, views and dead code cost nothing", () => {
  const formula = (x: Tensor): Tensor => {
    const nothing = tf.zerosLike(x).mul(x.exp()).matMul(x).sum(0);
    return x
      .transpose()
      .mul(tf.ones([6, 6]))
      .add(nothing)
      .slice(1, 2)
      .tanh();
  };
  expect(kernelsOf(formula)).toEqual([["tanh", "copy"]]);
});

test("repeated work is done once, and constant work at set-up", () => {
  const layer = (x: Tensor): Tensor => x.matMul(tf.range(1, 37).reshape([6, 6]).log());
  expect(kernelsOf((x) => layer(x).mul(layer(x)))).toEqual([["product"], ["mul", "copy"]]);
});

test("products with a common factor become one", async () => {
  const formula = (x: Tensor): Tensor =>
    tf.addN([x.matMul(x.sin()), x.exp(), x.cos().matMul(x, true), x.matMul(x.tanh()), x.abs().matMul(x)]);
  expect(kernelsOf(formula).filter(([op]) => op === "product")).toHaveLength(2);
  await expectSameAsEager(({ x }) => ({ outputs: { y: formula(x!) } }), { x: floats([6, 6]) });
});

test("a chain fuses with its reduction", () => {
  expect(kernelsOf((x) => x.exp().square().sum())).toEqual([["exp", "mul", "add"], ["copy"]]);
});

test("temporaries share memory", () => {
  const power: Step = ({ x }) => ({ state: { x: Array.from({ length: 30 }).reduce((y: Tensor) => y.matMul(x!), x!) } });
  expect(compile(power, { x: floats([32, 32]) }).bytes).toBeLessThan(4 * 32 * 32 * 4);
});

const SIZE = 7 * 50 + 50 + 50;
const TRAINING_STATE = {
  loc: floats([SIZE], 1, -0.3, 0.3),
  mean: floats([SIZE], 2, -0.1, 0.1),
  square: floats([SIZE], 3, 0.1, 1),
  x: floats([13, 7], 4),
  seed: integers([1, 2]),
};
const train: Step = ({ loc, mean, square, x, seed }) => {
  const slope = tf.grad((at) => {
    const weights = at.add(normal(tensorKey(seed!), [SIZE]).mul(0.05));
    const [first, bias, second] = tf.split(weights, [7 * 50, 50, 50]) as [Tensor, Tensor, Tensor];
    const prediction = x!
      .matMul(first.reshape([7, 50]))
      .add(bias)
      .relu()
      .matMul(second.reshape([50, 1]));
    return prediction.square().mean().add(at.square().sum());
  })(loc!);
  const moments = { mean: mean!.mul(0.9).add(slope.mul(0.1)), square: square!.mul(0.99).add(slope.square().mul(0.01)) };
  const change = moments.mean.div(moments.square.sqrt().add(1e-8)).mul(0.01);
  return { state: { ...moments, loc: loc!.sub(change), seed: seed!.add(tf.scalar(1, "int32")) } };
};

test("Adam's three updates are one loop, in place", () => {
  const { kernels, copies } = compile(train, TRAINING_STATE);
  const updates = kernels.map((ops) => ops.filter((op) => op === "flush").length).filter((count) => count > 0);
  expect({ updates, copies }).toEqual({ updates: [3], copies: 0 });
});

test("a training step matches eager execution", () => expectSameAsEager(train, TRAINING_STATE, { steps: 10 }));
