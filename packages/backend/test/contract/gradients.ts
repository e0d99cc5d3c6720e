import { expect, test } from "vitest";
import {
  logSoftmax,
  stopGradient,
  type Tensor,
  type Tensors,
  tf,
  useBackend,
  valueAndGradients,
} from "../../src/index.js";
import reference from "../fixtures/input-gradient.json" with { type: "json" };
import { OPS } from "./cases.js";
import { expectClose, gradientOf, type Scalar, valuesOf } from "./tools.js";

const POINT = [0.3, -0.8, 1.3, -1.2, 0.7, -0.4];
const STEP = 0.01;

/** Central differences with one Richardson step, whose error is far below float32 rounding. */
function finiteDifferences(f: Scalar): number[] {
  return POINT.map((_, at) => {
    const moved = (by: number) => tf.tidy(() => f(tf.tensor(POINT.with(at, POINT[at]! + by), [2, 3])).dataSync()[0]!);
    const slope = (step: number) => (moved(step) - moved(-step)) / (2 * step);
    return (4 * slope(STEP) - slope(2 * STEP)) / 3;
  });
}

/** Unequal weights catch misplaced elements. The square gives even a linear op a second derivative. */
function toScalar(op: (x: Tensor) => Tensor): Scalar {
  return (x) => {
    const y = op(x).flatten();
    return y.add(y.square().mul(0.5)).mul(tf.range(0, y.size).add(1).sin().add(0.3)).mean();
  };
}

const CASES = Object.entries(OPS).flatMap(([name, op]) => [
  { name, order: "first", f: toScalar(op) },
  { name, order: "second", f: toScalar(gradientOf(toScalar(op))) },
]);
const differences = new Map<Scalar, number[]>();

/** Takes the finite differences once, on `cpu`. Each needs 24 evaluations, which are slow on a software GPU. */
export async function takeFiniteDifferences(): Promise<void> {
  await useBackend("cpu");
  for (const { f } of CASES) differences.set(f, finiteDifferences(f));
}

const ACTIVATIONS: Record<keyof typeof reference.cases, (x: Tensor) => Tensor> = {
  relu: (x) => x.relu(),
  tanh: (x) => x.tanh(),
  sigmoid: (x) => x.sigmoid(),
  softplus: (x) => x.softplus(),
  elu: (x) => x.elu(),
  silu: (x) => x.mul(x.sigmoid()),
};

export function gradientContract(): void {
  test.each(CASES)("$name matches finite differences at $order order", async ({ f }) => {
    expectClose(await valuesOf(() => gradientOf(f)(tf.tensor(POINT, [2, 3]))), differences.get(f)!, 2e-3);
  });

  test.each<[string, Scalar, number, number]>([
    ["tanh", (x) => x.tanh(), 1, -0.6397],
    ["exp", (x) => x.exp(), 0, 1],
    ["tanh(x) + x²", (x) => x.tanh().add(x.square()), 0.5, 1.273138],
    ["x¹ at 0", (x) => x.pow(1), 0, 0],
    ["elu far out", (x) => x.elu(), 200, 0],
    ["selu far out", (x) => x.selu(), 200, 0],
    ["softplus far out", (x) => x.softplus(), 1e4, 0],
    ["x² × stopGradient(x)", (x) => x.square().mul(stopGradient(x)), 3, 6],
  ])("the second derivative of %s has its closed form", async (_, f, at, expected) => {
    expect((await valuesOf(() => gradientOf(gradientOf(f))(tf.scalar(at))))[0]).toBeCloseTo(expected, 5);
  });

  test.each(Object.entries(ACTIVATIONS))(
    "an input-gradient penalty through %s matches PyTorch",
    async (name, activate) => {
      const expected = reference.cases[name as keyof typeof ACTIVATIONS];
      const penalty = ({ w1, b1, w2 }: Tensors): Tensor => {
        const scores = (x: Tensor) => logSoftmax(activate(x.matMul(w1!).add(b1!)).matMul(w2!));
        const slopes = [0, 1, 2].map((c) => gradientOf((x) => scores(x).gather([c], 1).sum())(tf.tensor(reference.x)));
        return tf.stack(slopes).mul(reference.mask).square().sum([0, 2]);
      };
      const params = { w1: tf.tensor(reference.w1), b1: tf.tensor(reference.b1), w2: tf.tensor(reference.w2) };
      const { gradients } = valueAndGradients((own) => penalty(own).sum(), params);
      expectClose(await valuesOf(() => penalty(params)), expected.phi, 1e-4);
      expectClose(await gradients.w1!.data(), expected.dW1.flat(), 1e-4);
      expectClose(await gradients.b1!.data(), expected.dB1, 1e-4);
      expectClose(await gradients.w2!.data(), expected.dW2.flat(), 1e-4);
    },
  );
}
