import { type Tensor, tf, useBackend } from "@shiftwise/backend";
import { beforeAll, describe, expect, test } from "vitest";
import { evaluate, expectSameAsEager, floats, integers, vector } from "./harness.js";

const STATE = {
  x: floats([5, 7], 1),
  y: floats([5, 7], 2),
  row: floats([7], 3),
  column: floats([5, 1], 4),
  cube: floats([3, 5, 6], 5),
  positive: floats([5, 7], 6, 0.1, 3),
  unit: floats([9], 7, -0.95, 0.95),
  labels: integers([3, 0, 4, 4, 1]),
  whole: integers([-7, 12, 0, 5, -1, 3, 9]),
};
type Case = (tensors: Record<keyof typeof STATE, Tensor>) => Tensor | Tensor[];

const UNARY = [
  ...(["abs", "neg", "square", "exp", "expm1", "tanh", "sigmoid", "softplus", "logSigmoid", "erf", "sign"] as const),
  ...(["relu", "relu6", "elu", "selu", "leakyRelu", "step", "floor", "ceil", "round", "sin", "cos", "atan"] as const),
  ...(["sinh", "cosh", "asinh", "reciprocal", "softmax", "logSoftmax", "zerosLike", "onesLike", "clone"] as const),
];
const BINARY = [
  ...(["add", "sub", "mul", "div", "mod", "maximum", "minimum", "squaredDifference"] as const),
  ...(["equal", "notEqual", "less", "lessEqual", "greater", "greaterEqual"] as const),
];
const REDUCTIONS = ["sum", "mean", "max", "min", "prod", "logSumExp"] as const;
const AXES = [undefined, 0, 1, -1, [0, 1], [1, 2], [0, 2]];

const CASES: Record<string, Case> = {
  ...Object.fromEntries(UNARY.map((op): [string, Case] => [op, ({ x }) => tf[op](x)])),
  ...Object.fromEntries(
    BINARY.map((op): [string, Case] => [
      op,
      ({ x, y, row, column, whole }) => [
        tf[op](x, y),
        tf[op](column, row),
        tf[op](0.3, x),
        tf[op](x, 2),
        tf[op](whole, tf.scalar(-4, "int32")),
      ],
    ]),
  ),
  ...Object.fromEntries(
    REDUCTIONS.map((op): [string, Case] => [
      op,
      ({ cube }) => AXES.flatMap((axis) => [tf[op](cube, axis), tf[op](cube, axis, true)]),
    ]),
  ),
  "functions of positive numbers": ({ positive: p }) => [p.log(), p.log1p(), p.sqrt(), p.rsqrt(), p.add(1).acosh()],
  "functions on (-1, 1)": ({ unit }) => [unit.asin(), unit.acos(), unit.atanh(), unit.tan()],
  pow: ({ x, y, positive, whole }) => [
    ...[0, 1, 2, 3, -2, 0.5, 1.7].map((exponent) => x.pow(exponent)),
    positive.pow(y),
    x.pow(y.round()),
    x.relu().pow(positive),
    whole.pow(tf.scalar(3, "int32")),
  ],
  "clip, step, prelu": ({ x, row }) => [x.clipByValue(-0.5, 1), x.step(0.25), x.prelu(row)],
  "isNaN, isInf, isFinite": ({ x }) => [x.log().isNaN(), x.relu().log().isInf(), x.log().isFinite()],
  logic: ({ x, y }) => {
    const [a, b] = [x.greater(0), y.less(0.5)];
    return [a.logicalAnd(b), a.logicalOr(b), a.logicalXor(b), a.logicalNot(), a.any(0), a.all(1), a.sum()];
  },
  where: ({ x, row, column, whole }) => [
    tf.where(x.greater(0), row, column),
    tf.where(row.less(0), whole, whole.neg()),
  ],
  cast: ({ x, whole }) => [
    x.toInt(),
    x.relu().toBool(),
    whole.toFloat(),
    whole.toBool().toFloat(),
    whole.toBool().toInt(),
  ],
  "int32 arithmetic": ({ whole }) => [
    whole.abs(),
    whole.square(),
    whole.relu(),
    whole.sum(),
    whole.max(),
    whole.mean(),
  ],
  // Of floats, the cpu backend gives int32 and the wasm backend float32.
  floorDiv: ({ x, y }) => tf.floorDiv(x, y).toFloat(),
  addN: ({ x, y }) => tf.addN([x, y, x]),
  "argMax, argMin": ({ cube, whole }) => [cube.argMax(0), cube.argMax(-1), cube.round().argMin(1), whole.argMax()],
  "cumsum, cumprod": ({ x }) => [x.cumsum(1), x.cumsum(0, true), x.cumsum(1, true, true), x.cumprod(1)],
  "moments, norm, batchNorm": ({ x, row }) => [
    tf.moments(x, 0).variance,
    x.norm(),
    tf.batchNorm(x, row, row.abs(), row, row),
  ],
  "reshape, transpose, reverse": ({ cube }) => [
    cube.transpose([2, 0, 1]).reshape([9, -1]),
    cube.reverse([0, 2]),
    cube.expandDims(-1),
  ],
  slice: ({ cube }) => [cube.slice([1, 2, 1], [2, -1, 3]), tf.stridedSlice(cube, [0, 4, 1], [3, 0, 6], [2, -2, 3])],
  "split, unstack": ({ x }) => [...tf.split(x, [2, -1, 1], 1), ...tf.unstack(x, -1)],
  "concat, stack": ({ x, y, column }) => [tf.concat([x, column, y], -1), tf.concat([x, y]), tf.stack([x, y], 2)],
  "pad, tile": ({ x, column }) => [
    x.pad(
      [
        [1, 0],
        [2, 3],
      ],
      9,
    ),
    x.tile([2, 3]),
    column.tile([1, 4]),
  ],
  gather: ({ x, cube, labels }) => [
    x.gather(labels),
    cube.gather([5, 0, 5], 2),
    cube.gather(labels, 1),
    tf.gather(x, labels.reshape([5, 1]), 1, 1),
  ],
  unsortedSegmentSum: ({ x, labels }) => [
    tf.unsortedSegmentSum(x, labels, 6),
    tf.unsortedSegmentSum(x, [0, -1, 1, 1, 0], 2),
  ],
  "gradient of gather": ({ x, labels }) => tf.grad((table) => table.gather(labels, 1).square().sum())(x),
  oneHot: ({ labels }) => [tf.oneHot(labels, 5), tf.oneHot(labels, 3, 2, -1), tf.oneHot(labels, 6).toFloat()],
  "fill, range, linspace, eye, diag": ({ row }) => [
    tf.fill([3], 2.5),
    tf.range(5, 0),
    tf.range(0, 9, 2, "int32"),
    tf.linspace(0, 1, 5),
    tf.eye(3),
    tf.diag(row),
  ],
  bandPart: ({ x }) => tf.linalg.bandPart(x, 1, 0),
  "dot, outerProduct": ({ x, row }) => [
    x.dot(row),
    row.dot(row),
    tf.outerProduct(row as tf.Tensor1D, row as tf.Tensor1D),
  ],
  "batched matMul": ({ cube, x }) => [
    tf.matMul(cube, cube, true),
    tf.matMul(cube, cube, false, true),
    tf.matMul(cube, x, true),
  ],
  "fused matMul": ({ x, y, row }) =>
    (["linear", "relu", "relu6", "elu", "sigmoid"] as const).map((activation) =>
      tf.fused.matMul({ a: x, b: y, transposeA: true, bias: row, activation }),
    ),
  "empty tensors": ({ x }) => {
    const none = x.slice([0, 0], [0, 7]);
    return [none.exp(), none.sum(0), tf.concat([none, x]), tf.matMul(none, none, true)];
  },
};

beforeAll(() => useBackend("cpu"));

describe("matches eager execution", () => {
  test.each(Object.entries(CASES))("%s", (_, formula) =>
    expectSameAsEager((state) => ({ outputs: { ...([formula(state as never)].flat() as object) } }), STATE),
  );

  test.each(UNARY.filter((op) => op !== "logSigmoid"))("the gradient of %s", (op) =>
    expectSameAsEager(({ x, y }) => ({ outputs: { slope: tf.grad((at) => tf[op](at).mul(y!).sum())(x!) } }), STATE),
  );

  const SIZES = [
    [1, 1, 1],
    [1, 9, 6],
    [6, 9, 1],
    [5, 1, 7],
    [4, 8, 8],
    [13, 50, 11],
    [7, 3, 50],
    [10, 1101, 10],
    [3, 600, 9],
  ] as const;
  test.each(SIZES)("matMul of %i × %i × %i, with every transpose", (m, k, n) =>
    expectSameAsEager(
      ({ a, b }) => ({
        outputs: {
          plain: tf.matMul(a!, b!),
          left: tf.matMul(a!.reshape([k, m]), b!, true, false),
          right: tf.matMul(a!, b!.reshape([n, k]), false, true),
          both: tf.matMul(a!.reshape([k, m]), b!.reshape([n, k]), true, true),
          views: tf.matMul(a!.reverse(), tf.ones([k, n])),
        },
      }),
      { a: floats([m, k], 1, -1, 1), b: floats([k, n], 2, -1, 1) },
    ),
  );
});

test("NaN survives the operations that could hide it", async () => {
  const formulas: ((x: Tensor) => Tensor)[] = [
    ...[tf.relu, tf.relu6, tf.elu, tf.step, tf.sign, tf.max, tf.min, tf.softmax].map((op) => (x: Tensor) => op(x)),
    (x) => x.clipByValue(-1, 1),
    (x) => tf.maximum(0, x),
    (x) => tf.minimum(x.reverse(), x),
    (x) => tf.maximum(x.reverse(), x),
    (x) => x.reshape([3, 2]).max(0),
    (x) => x.step().exp(),
  ];
  for (const formula of formulas)
    expect(
      (await evaluate(({ x }) => formula(x!), { x: vector([NaN, 1, -1, 2, 3, 4]) }))[0],
      String(formula),
    ).toBeNaN();
});

test("a gather out of range gives NaN, and reads no other memory", async () => {
  const state = { x: vector([1, 2, 3]), at: integers([2, 3, -1, 2 ** 30]) };
  expect([...(await evaluate(({ x, at }) => x!.gather(at!), state))]).toEqual([3, NaN, NaN, NaN]);
});
