import { type Tensor, tf } from "../tfjs.js";
import { rule, unbroadcast } from "./rule.js";

/** Slopes written in terms of the op's input. `minimum` keeps the branch that is not taken from overflowing. */
const SLOPES: Record<string, (x: Tensor) => Tensor> = {
  Exp: (x) => x.exp(),
  Tanh: (x) => tf.sub(1, x.tanh().square()),
  Sigmoid(x) {
    const y = x.sigmoid();
    return y.mul(tf.sub(1, y));
  },
  Elu: (x) => tf.minimum(x, 0).exp(),
  Selu(x) {
    const { SELU_SCALE, SELU_SCALEALPHA } = tf.backend_util;
    const positive = x.step();
    const leftSlope = tf.minimum(x, 0).exp().mul(SELU_SCALEALPHA);
    return positive.mul(SELU_SCALE).add(tf.sub(1, positive).mul(leftSlope));
  },
  Relu6: (x) => x.step().sub(x.sub(6).step()),
  Rsqrt: (x) => x.rsqrt().div(x).mul(-0.5),
};

/** Ops with boolean results. Their zero gradient mends `where`, `clipByValue`, `leakyRelu` and `prelu`. */
const COMPARISONS = ["Equal", "NotEqual", "Greater", "GreaterEqual", "Less", "LessEqual", "LogicalAnd", "LogicalOr"];

function powGradients(
  dy: Tensor,
  { a: base, b: exponent }: Record<"a" | "b", Tensor>,
): Record<"a" | "b", () => Tensor> {
  return {
    a() {
      // At 0⁰ the slope is 0, where the plain formula gives 0 × ∞. The second derivative of x¹ at 0 passes through it.
      const bothZero = base.equal(0).toFloat().mul(exponent.equal(0).toFloat());
      return unbroadcast(dy.mul(exponent).mul(base.pow(exponent.sub(1).add(bothZero))), base.shape);
    },
    b() {
      // A base that has no logarithm is taken as 1, which gives no slope.
      const logBase = base.relu().add(tf.sub(1, base.step())).log();
      return unbroadcast(dy.mul(base.pow(exponent)).mul(logBase), exponent.shape);
    },
  };
}

export function elementWiseGradients(): tf.GradConfig[] {
  return [
    ...Object.entries(SLOPES).map(([name, slope]) => rule(name, ["x"], (dy, { x }) => ({ x: () => dy.mul(slope(x)) }))),
    rule("Pow", ["a", "b"], powGradients),
    rule("SquaredDifference", ["a", "b"], (dy, { a, b }) => ({
      a: () => unbroadcast(dy.mul(a.sub(b)).mul(2), a.shape),
      b: () => unbroadcast(dy.mul(b.sub(a)).mul(2), b.shape),
    })),
    ...COMPARISONS.map((name) =>
      rule(name, ["a", "b"], (_, { a, b }) => ({ a: () => tf.zeros(a.shape), b: () => tf.zeros(b.shape) })),
    ),
    rule("LogicalNot", ["x"], (_, { x }) => ({ x: () => tf.zeros(x.shape) })),
  ];
}
