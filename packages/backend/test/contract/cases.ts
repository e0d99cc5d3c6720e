import { logSoftmax, type Tensor, tf } from "../../src/index.js";

/** An op on a `[2, 3]` input whose elements are distinct, within ±1.4, and clear of every kink below. */
type Op = (x: Tensor) => Tensor;

const positive: Op = (x) => x.square().add(0.5);
const indices = (...values: number[]): Tensor => tf.tensor1d(values, "int32");
const labels = (): Tensor => tf.tensor2d([0, 1, 0, 0.2, 0.3, 0.5], [2, 3]);

export const OPS: Record<string, Op> = {
  add: (x) => x.add(x.sum(0)),
  sub: (x) => x.sub(x.sum(1, true)),
  mul: (x) => x.mul(x.sum(0)),
  neg: (x) => x.neg(),
  addN: (x) => tf.addN([x, x.square(), x]),
  div: (x) => x.div(positive(x).sum(0)),
  square: (x) => x.square(),
  squaredDifference: (x) => x.squaredDifference(x.mean(0)),
  sqrt: (x) => positive(x).sqrt(),
  rsqrt: (x) => positive(x).rsqrt(),
  reciprocal: (x) => positive(x).reciprocal(),
  "pow in its base": (x) => x.pow(3),
  "pow in its exponent": (x) => tf.pow(1.7, x),
  "pow in both, broadcast": (x) => positive(x).pow(x.mean(0)),
  exp: (x) => x.exp(),
  expm1: (x) => x.expm1(),
  log: (x) => positive(x).log(),
  log1p: (x) => positive(x).log1p(),
  "sin and cos": (x) => x.sin().add(x.cos()),

  abs: (x) => x.abs(),
  relu: (x) => x.relu(),
  relu6: (x) => x.mul(6).relu6().div(6),
  leakyRelu: (x) => x.leakyRelu(0.2),
  prelu: (x) => x.prelu(x.mean(0)),
  step: (x) => x.step().mul(x),
  tanh: (x) => x.tanh(),
  sigmoid: (x) => x.sigmoid(),
  logSigmoid: (x) => x.mul(2).logSigmoid(),
  softplus: (x) => x.softplus(),
  elu: (x) => x.elu(),
  selu: (x) => x.selu(),
  erf: (x) => x.erf(),
  gelu: (x) => x.mul(x.mul(Math.SQRT1_2).erf().add(1)).mul(0.5),
  clipByValue: (x) => x.clipByValue(-0.6, 1),
  maximum: (x) => x.maximum(x.square()),
  minimum: (x) => x.minimum(0.1),
  where: (x) => tf.where(x.greater(0), x.square(), x.exp()),
  "where, broadcast": (x) => tf.where(x.sum(1, true).less(0), x.square(), x.mean(0)),
  "logical masks": (x) =>
    x.mul(
      x
        .less(-1)
        .logicalXor(x.greaterEqual(0).logicalOr(x.equal(9)))
        .toFloat(),
    ),

  sum: (x) => x.sum(1),
  mean: (x) => x.mean(0),
  "long sum": (x) => x.tile([600, 1]).sum(0).div(600),
  "long mean": (x) => x.tile([1, 600]).mean(1, true),
  max: (x) => x.max(1),
  "max of all": (x) => x.max(),
  "max with ties": (x) => tf.concat([x, x], 1).max(-1, true),
  min: (x) => x.min(0),
  norm: (x) => x.norm("euclidean", 1),
  moments: (x) => tf.moments(x, 1).variance,
  cumsum: (x) => x.cumsum(1),
  logSumExp: (x) => x.logSumExp(-1),
  softmax: (x) => x.softmax(),
  logSoftmax,
  "tf.logSoftmax": (x) => tf.logSoftmax(x),
  softmaxCrossEntropy: (x) => tf.losses.softmaxCrossEntropy(labels(), x),
  "softmaxCrossEntropy in its labels": (x) => tf.losses.softmaxCrossEntropy(x.softmax(), x.square()),
  sigmoidCrossEntropy: (x) => tf.losses.sigmoidCrossEntropy(labels(), x),
  "RBF kernel": (x) => x.expandDims(0).sub(x.expandDims(1)).square().sum(-1).mul(-0.1).exp(),

  reshape: (x) => x.reshape([3, 2]),
  transpose: (x) => x.transpose(),
  slice: (x) => x.slice([0, 1], [2, 2]),
  split: (x) => tf.split(x, [1, 2], 1).reduce((left, right) => left.mul(right)),
  "split, one part unused": (x) => tf.split(x, 3, 1)[1]!,
  concat: (x) => tf.concat([x, x.square()], 1),
  "stack and unstack": (x) => tf.stack(x.unstack(1).toReversed()),
  pad: (x) => x.flatten().pad([[1, 2]]),
  "gather of rows": (x) => x.gather(indices(1, 0, 1)),
  "gather of columns": (x) => x.gather(indices(2, 2, 0), 1),
  "gather from one row": (x) => x.sum(0, true).gather(indices(0, 0)),
  "gather by argMax": (x) => x.gather(x.argMax(1), 1),
  unsortedSegmentSum: (x) => tf.unsortedSegmentSum(x.transpose(), indices(1, 0, 1), 3),
  tile: (x) => x.tile([2, 3]),
  "tile at rank 5": (x) => x.reshape([1, 2, 1, 3, 1]).tile([2, 1, 1, 2, 2]),
  broadcastTo: (x) => x.broadcastTo([2, 2, 3]),

  matMul: (x) => x.matMul(x.tanh().reshape([3, 2])),
  "matMul, left transposed": (x) => x.matMul(x.tanh(), true, false),
  "matMul, right transposed": (x) => x.matMul(x.tanh(), false, true),
  "matMul, both transposed": (x) => x.matMul(x.tanh().reshape([3, 2]), true, true),
  "matMul, batched": (x) => x.reshape([2, 3, 1]).matMul(x.tanh().reshape([2, 1, 3])),
  "matMul, right broadcast": (x) => tf.stack([x, x.square()]).matMul(x.tanh(), false, true),
  "matMul, left broadcast": (x) => x.tanh().matMul(tf.stack([x, x.square()]), true, false),
  einsum: (x) => tf.einsum("ij,kj->ki", x, x.tanh()),
  "einsum, an axis of one operand": (x) => tf.einsum("ij,ik->k", x, x.tanh()),
};
