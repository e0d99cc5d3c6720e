import { type Tensor, type Tensors, tensorKey, tf, useBackend, valueAndGradients } from "@shiftwise/backend";
import { createKey, randomStream, sizeOf } from "@shiftwise/core";
import { createProgram } from "@shiftwise/jit";
import { beforeAll, describe, expect, test } from "vitest";
import { convnet, type ConvnetOptions, networkFromSpec } from "../src/index.js";

const options = () => ({ key: tensorKey(createKey(1)), training: false });
const near = (values: number[], digits = 4) => values.map((value): unknown => expect.closeTo(value, digits));

/** What the blocks make of one image. */
function maps(settings: ConvnetOptions, pixels: number[], given: Record<string, number[]>): number[] {
  const network = convnet(settings);
  return tf.tidy(() => {
    const params = network
      .parameters({ inputs: pixels.length, outputs: 1 })
      .map(
        ({ name, shape }) => [name, given[name] ? tf.tensor(given[name], [...shape]) : tf.zeros([...shape])] as const,
      );
    return [...network.apply(Object.fromEntries(params), tf.tensor([pixels]), options()).features.dataSync()];
  });
}

describe.each(["cpu", "wasm"] as const)("by hand, on %s", (backend) => {
  beforeAll(() => useBackend(backend));
  const image = { height: 3, width: 3 };
  const pixels = [1, 2, 3, 4, 5, 6, 7, 8, 9];
  const filter = { filters0: [1, 0, -1, 2], offset0: [-8] };

  test.each([
    // The top left is 1 - 4 + 2 × 5 - 8, which the activation raises to 0.
    ["none", [0, 1, 5, 7]],
    ["max", [7]],
    ["average", [13 / 4]],
  ] as const)("a convolution with pool: %s", (pool, wanted) =>
    expect(maps({ image, blocks: [{ filters: 1, size: 2, pool }] }, pixels, filter)).toEqual(wanted),
  );

  test("padding and a stride", () => {
    const blocks = [{ filters: 1, padding: 1, stride: 2, pool: "none" } as const];
    expect(maps({ image, blocks }, pixels, { filters0: new Array<number>(9).fill(1) })).toEqual([12, 16, 24, 28]);
  });

  test("pooling drops what is left over", () => {
    const settings = { image: { height: 3, width: 5 }, blocks: [{ filters: 1, size: 1 }] };
    expect(maps(settings, [1, 2, 3, 0, 99, 4, 0, 1, 2, 99, 99, 99, 99, 99, 99], { filters0: [1] })).toEqual([4, 3]);
  });

  test.each([
    // One group holds 1, 3, 5, 7: mean 4, variance 5. Two hold 1, 5 and 3, 7.
    [1, [-3, -1, 1, 3].map((value) => value / Math.sqrt(5))],
    [2, [-1, -1, 1, 1]],
  ])("normalisation in %i groups", (groups, [a, b, c, d]) => {
    const blocks = [{ filters: 2, size: 1, groups, pool: "none" } as const];
    const params = { filters0: [1, 0, 0, 1], gain0: [1, 2], offset0: [10, 20] };
    expect(maps({ image: { height: 1, width: 2, channels: 2 }, blocks }, [1, 3, 5, 7], params)).toEqual(
      near([10 + a!, 20 + 2 * b!, 10 + c!, 20 + 2 * d!]),
    );
  });

  test("several channels and filters match TensorFlow.js's own ops", () => {
    const wave = (size: number) => Array.from({ length: size }, (_, at) => Math.sin(at * at));
    const [x, filters0] = [wave(7 * 9 * 2), wave(3 * 3 * 2 * 4)];
    const filtered = tf.conv2d(tf.tensor4d(x, [1, 7, 9, 2]), tf.tensor4d(filters0, [3, 3, 2, 4]), 1, "same");
    const settings = { image: { height: 7, width: 9, channels: 2 }, blocks: [{ filters: 4, padding: 1 }] };
    expect(maps(settings, x, { filters0 })).toEqual(near([...tf.maxPool(filtered.relu(), 2, 2, "valid").dataSync()]));
  });
});

describe.each([
  ["cpu", false],
  ["wasm", false],
  ["wasm", true],
] as const)("gradients on %s, compiled: %s", (backend, compile) => {
  beforeAll(() => useBackend(backend));
  const network = convnet({
    image: { height: 7, width: 6, channels: 2 },
    blocks: [
      { filters: 4, groups: 2, padding: 1, pool: "average" },
      { filters: 3, size: 2, stride: 2, padding: 1 },
    ],
    hidden: [3],
    activation: "tanh",
  });
  const parameters = [{ name: "x", shape: [2, 84], scale: 1 }, ...network.parameters({ inputs: 84, outputs: 2 })];
  const first = ({ x, ...params }: Tensors): Tensor => network.apply(params, x!, options()).output.sin().sum();
  const second = (all: Tensors): Tensor => valueAndGradients(first, all).gradients.x!.square().sum();

  test.each([
    ["first", first],
    ["second", second],
  ])("%s order matches finite differences", async (_, loss) => {
    const random = randomStream(createKey(2));
    const draw = (shape: readonly number[], scale: number) =>
      Float32Array.from({ length: sizeOf(shape) }, () => scale * random.normal());
    const point = Object.fromEntries(parameters.map(({ name, shape, scale }) => [name, draw(shape, scale)]));
    const program = await createProgram(
      (_state, given) => {
        const { value, gradients } = valueAndGradients(loss, given);
        return { outputs: { ...gradients, value } };
      },
      { compile, inputs: Object.fromEntries(parameters.map(({ name, shape }) => [name, { shape }])) },
    );
    expect(program.compiled).toBe(compile);
    const at = (moved: Record<string, Float32Array>) => (program.run({ ...point, ...moved }), program.outputs());
    const gradients = await at({});
    for (const { name, shape, scale } of parameters) {
      const step = draw(shape, 0.002 * scale);
      const value = async (sign: number) =>
        (await at({ [name]: point[name]!.map((start, index) => start + sign * step[index]!) })).value!.data[0]!;
      const terms = Array.from(step, (move, index) => move * gradients[name]!.data[index]!);
      const error = terms.reduce((sum, term) => sum + term) - ((await value(1)) - (await value(-1))) / 2;
      expect(Math.abs(error) / Math.hypot(...terms), name).toBeLessThan(0.01);
    }
    program.dispose();
  });
});

test("the spec survives JSON, with every default written out", () => {
  const { spec } = convnet({ image: { height: 8, width: 9 }, blocks: [{ filters: 4, groups: 2 }], hidden: [5] });
  expect(spec).toMatchObject({ image: { channels: 1 }, blocks: [{ size: 3, pool: "max" }], activation: "relu" });
  expect(networkFromSpec(JSON.parse(JSON.stringify(spec)) as NonNullable<typeof spec>).spec).toEqual(spec);
  expect(() => networkFromSpec({ kind: "convnet" })).toThrow(/no built-in network/);
});

test.each<[object, RegExp]>([
  [{ image: { height: 0, width: 8 } }, /image.height is 0/],
  [{ blocks: [] }, /blocks is empty/],
  [{ blocks: [{ filters: 2.5 }] }, /blocks\[0\].filters is 2.5/],
  [{ blocks: [{ filters: 4, groups: 3 }] }, /groups is 3.*divides its 4/],
  [{ blocks: [{ filters: 4, padding: 3 }] }, /padding is 3.*0 to 2/],
  [{ blocks: [{ filters: 4, pool: "mean" }] }, /max, average or none/],
  [{ blocks: [{ filters: 4 }, { filters: 4 }] }, /blocks\[1\] leaves nothing of the 3 × 3/],
  [{ blocks: [{ filters: 4, size: 8, groups: 4, pool: "none" }] }, /one value in each group/],
  [{ activation: "swish" }, /no activation/],
  [{}, /x has 60 columns.*8 × 8 × 1 has 64/],
])("%j is refused", (settings, message) => {
  const build = () => convnet({ image: { height: 8, width: 8 }, blocks: [{ filters: 4 }], ...settings });
  expect(() => build().parameters({ inputs: 60, outputs: 2 })).toThrow(message);
});
