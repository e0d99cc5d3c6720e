import { tf, useBackend } from "@shiftwise/backend";
import { createKey, randomStream } from "@shiftwise/core";
import { beforeAll, expect, test } from "vitest";
import { createProgram, type Step } from "../src/index.js";
import { expectSameAsEager, floats } from "./harness.js";

beforeAll(() => useBackend("cpu"));

/** Float32 sums in blocks of 64 terms, zeros and all. */
function blockedProduct(a: Float32Array, b: Float32Array, [batch, m, k, n]: number[], isTransposed: boolean) {
  return Float32Array.from({ length: batch * m * n }, (_, at) => {
    const [matrix, row, column] = [Math.floor(at / m / n), Math.floor(at / n) % m, at % n];
    let [total, sum] = [0, 0];
    for (let term = 0; term < k; term++) {
      const left = a[matrix * m * k + (isTransposed ? term * m + row : row * k + term)];
      sum = Math.fround(sum + Math.fround(left * b[(matrix * k + term) * n + column]));
      if (term % 64 === 63 || term === k - 1) [total, sum] = [Math.fround(total + sum), 0];
    }
    return total;
  });
}

async function multiplier([batch, m, k, n]: number[], isTransposed: boolean) {
  const program = await createProgram((_, { a, b }) => ({ outputs: { c: tf.matMul(a, b, isTransposed) } }), {
    inputs: { a: { shape: isTransposed ? [batch, k, m] : [batch, m, k] }, b: { shape: [batch, k, n] } },
    compile: true,
  });
  return async (a: Float32Array, b: Float32Array) => {
    program.run({ a, b });
    return (await program.outputs()).c.data;
  };
}

test.each([false, true])(
  "skipping zeros changes no bit, at any size or density (transposed: %s)",
  async (isTransposed) => {
    const random = randomStream(createKey(1));
    const drawn = Array.from({ length: 12 }, () => [
      1 + random.integer(2),
      16 + random.integer(30),
      32 + random.integer(170),
      20 + random.integer(70),
    ]);
    for (const sizes of [[1, 16, 32, 20], [1, 17, 64, 28], [2, 35, 129, 57], ...drawn]) {
      const [batch, m, k, n] = sizes;
      const multiply = await multiplier(sizes, isTransposed);
      const b = Float32Array.from({ length: batch * k * n }, () => random.normal());
      for (const density of [0, 0.03, 0.4, 1]) {
        const a = Float32Array.from({ length: batch * m * k }, () =>
          random.uniform() < density ? random.normal() : -0,
        );
        const wanted = blockedProduct(a, b, sizes, isTransposed);
        const wrong = (await multiply(a, b)).findIndex((value, at) => !Object.is(value, wanted[at]));
        expect(wrong, `${sizes.join(" × ")} at ${density}`).toBe(-1);
      }
    }
  },
);

test.each([false, true])("zeros are skipped, and NaN is not (transposed: %s)", async (isTransposed) => {
  const multiply = await multiplier([1, 40, 40, 20], isTransposed);
  const a = new Float32Array(40 * 40);
  a[0] = NaN;
  const c = await multiply(a, new Float32Array(40 * 20).fill(Infinity));
  expect([...c]).toEqual([...Array(20).fill(NaN), ...Array(39 * 20).fill(0)]);
});

const quadraticForms =
  (matrixOf: (kernel: tf.Tensor) => tf.Tensor): Step =>
  ({ x, kernel, weights }) => {
    const { value, grads } = tf.valueAndGrads((rows, factor) =>
      rows.matMul(matrixOf(factor)).mul(rows).sum(1).mul(weights).sum(),
    )([x, kernel]);
    return { outputs: { value, byRows: grads[0], byKernel: grads[1] } };
  };
const FORM = { x: floats([9, 6], 1, -1, 1), kernel: floats([6, 6], 2, -1, 1), weights: floats([9], 3, -1, 1) };
const gram = (kernel: tf.Tensor) => kernel.matMul(kernel, true);
const lopsided = (kernel: tf.Tensor) => kernel.matMul(kernel);

test.each([gram, lopsided])("the gradient of a quadratic form is right for %o", (matrixOf) =>
  expectSameAsEager(quadraticForms(matrixOf), FORM),
);

test("the gradient of a symmetric quadratic form reuses the form's own product", async () => {
  const flops = async (matrixOf: typeof gram) =>
    (await createProgram(quadraticForms(matrixOf), { state: FORM, compile: true })).productFlops;
  expect((await flops(lopsided)) - (await flops(gram))).toBeGreaterThanOrEqual(2 * 9 * 6 * 6);
});

test.each([8192, 9001])("dot products of %i terms count each once", async (k) => {
  const program = await createProgram((_, { a, b }) => ({ outputs: { c: a.matMul(b, false, true) } }), {
    inputs: { a: { shape: [3, k] }, b: { shape: [5, k] } },
    compile: true,
  });
  // Small whole numbers, whose sums are exact in any order.
  const random = randomStream(createKey(k));
  const [a, b] = [3, 5].map((rows) => Float32Array.from({ length: rows * k }, () => random.integer(9)));
  program.run({ a, b });
  const dot = (row: number, col: number) =>
    a.subarray(row * k, (row + 1) * k).reduce((sum, value, at) => sum + value * b[col * k + at], 0);
  const wanted = Array.from({ length: 15 }, (_, at) => dot(Math.floor(at / 5), at % 5));
  expect([...(await program.outputs()).c.data]).toEqual(wanted);
});
