import { normal, tensorKey, tf, useBackend } from "@shiftwise/backend";
import { createKey, randomStream } from "@shiftwise/core";
import { categorical, convnet, fit, flatWeights, gaussian, mlp } from "@shiftwise/nn";
import { describe, expect, test } from "vitest";
import { isotropic, loadPrior, meanField, priorModel, savePrior, transferPrior } from "../src/index.js";
import { momentGap, squaredMmd } from "../src/priors/transfer/discrepancies.js";

const random = randomStream(createKey(1));
const rowsOf = (cols) => Array.from({ length: 200 }, () => Array.from({ length: cols }, () => random.normal()));
const x = rowsOf(2);

/** A prior over a network's functions, from its means and scales parameter by parameter. */
function priorOver(network, cols, likelihood, { loc = () => 0, scale, factor }) {
  const features = Array.from({ length: cols }, (_, at) => ({ column: String(at), role: "value" }));
  const layout = network.parameters({ inputs: cols, outputs: likelihood.outputs });
  return {
    architecture: { network, likelihood, layout, inputs: { features, scales: features.map(() => 1) } },
    gaussian: { loc: flatWeights(layout, loc), scale: flatWeights(layout, scale), factor },
    fixed: {},
  };
}
const regression = gaussian({ noise: 1 }).bind();
const linear =
  (kernel, bias) =>
  ({ name }) =>
    name === "kernel0" ? Float32Array.from(kernel) : bias;
const worstGap = (a, b) => Math.max(...Array.from(a, (value, at) => Math.abs(value - b[at])));

describe("the discrepancies", async () => {
  await useBackend();
  // Each of many quantities is an independent trial with 4 draws, so their mean is the estimator's expectation.
  const draws = (seed) => normal(tensorKey(createKey(seed)), [4, 1, 40_000]);
  const valueOf = (compute) => tf.tidy(() => compute().dataSync()[0]);

  test.each([momentGap, squaredMmd])("%o is 0 on average between equal distributions", (discrepancy) => {
    expect(Math.abs(valueOf(() => discrepancy(draws(1), draws(2))))).toBeLessThan(0.03);
  });

  test("the moment gap between N(1, 1) and N(0, 1) is 1² + (2 - 1)²", () => {
    expect(valueOf(() => momentGap(draws(1).add(1), draws(2)))).toBeCloseTo(2, 1);
  });

  test("the MMD between normals with scales a and b is 2 log((a² + b²) / 2ab)", () => {
    expect(valueOf(() => squaredMmd(draws(1).mul(300), draws(2).mul(100)))).toBeCloseTo(2 * Math.log(10 / 6), 1);
  });
});

describe.each(["moments", "mmd"])("transfer by %s", (method) => {
  const precisely = { method, network: mlp([]), steps: 2000, draws: 16 };

  test("recovers a linear model's means and scales", async () => {
    const old = priorOver(mlp([]), 2, regression, { loc: linear([1, 0], -0.5), scale: linear([0.4, 0.02], 1.5) });
    const { gaussian } = await transferPrior(old, { source: { x } }, precisely);
    const inScales = (values) => values.map((value, at) => value / old.gaussian.scale[at]);
    expect(worstGap(inScales(gaussian.loc), inScales(old.gaussian.loc))).toBeLessThan(0.15);
    expect(worstGap(inScales(gaussian.scale), [1, 1, 1])).toBeLessThan(0.1);
  });

  test("recovers a correlation between weights, at the old prior's rank", async () => {
    const factor = { rows: 1, cols: 3, data: Float32Array.of(0.6, -0.6, 0) };
    const old = priorOver(mlp([]), 2, regression, { scale: () => 0.3, factor });
    const { gaussian } = await transferPrior(old, { source: { x } }, precisely);
    const [first, second] = gaussian.factor.data;
    expect(Math.abs(first * second + 0.36)).toBeLessThan(0.06);
    expect(gaussian.loc).toEqual(new Float32Array(3));
  });

  test("carries a rising trend from a linear model to a hidden layer", async () => {
    const old = priorOver(mlp([]), 2, regression, { loc: linear([1, 0], 0), scale: () => 0.2 });
    const moved = await transferPrior(old, { source: { x } }, { method, network: mlp([8]), steps: 1000 });
    const { means } = await priorModel(moved).sample([
      [-1, 0],
      [1, 0],
    ]);
    const slopes = means.map(({ data }) => (data[1] - data[0]) / 2);
    expect(Math.min(...slopes)).toBeGreaterThan(0);
    expect(slopes.reduce((sum, slope) => sum + slope) / slopes.length).toBeCloseTo(1, 0.5);
  });

  describe("a classifier that ignores a copy of its first input", () => {
    const copies = x.map(([value]) => [value, value]);
    const scale = ({ name, scale }) =>
      name === "kernel0" ? Float32Array.from({ length: 16 }, (_, at) => (at < 8 ? 1 : 0.01)) : scale;
    const old = priorOver(mlp([8]), 2, categorical({ classes: 3 }).bind(), { scale });

    /** How much the draws' log-odds move with the second input, over how much with the first. */
    async function relativeSlope(slopes) {
      const moved = await transferPrior(old, { source: { x: copies } }, { method, slopes, network: mlp([12, 6]) });
      expect(moved.warnings).toEqual([]);
      const { means } = await priorModel(moved).sample(
        [
          [0.5, 0.5],
          [0.6, 0.5],
          [0.5, 0.6],
        ],
        { draws: 200 },
      );
      const moves = (row) =>
        means.map(({ data }) => Math.log((data[3 * row] * data[1]) / (data[3 * row + 1] * data[0])));
      return Math.hypot(...moves(2)) / Math.hypot(...moves(1));
    }

    test("still ignores it in a deeper network", async () => {
      expect(Math.abs(Math.log((await relativeSlope(true)) / 0.01))).toBeLessThan(Math.log(2));
    });

    test("would not, from outputs alone", async () => {
      expect(await relativeSlope(false)).toBeGreaterThan(0.2);
    });
  });
});

describe("transferPrior", () => {
  const old = priorOver(mlp([]), 2, regression, { scale: () => 1 });
  const briefly = { network: mlp([3]), steps: 5, draws: 4 };

  test("repeats itself under one seed, and its result can be saved and fitted under", async () => {
    const move = (seed) => transferPrior(old, { source: { x }, target: { x: x.slice(0, 5) } }, { ...briefly, seed });
    const moved = await move(1);
    expect((await move(1)).gaussian).toEqual(moved.gaussian);
    expect((await move(2)).gaussian).not.toEqual(moved.gaussian);
    const prior = await loadPrior(await savePrior(moved));
    expect(prior.gaussian).toEqual(moved.gaussian);
    await fit({ source: { x, y: x.map(([a]) => a) } }, { ...briefly, prior, posterior: meanField() });
  });

  test("runs compiled, into a convolutional network too", async () => {
    const heard = [];
    const network = convnet({ image: { height: 4, width: 4 }, blocks: [{ filters: 2 }] });
    const dense = priorOver(mlp([4]), 16, regression, { scale: () => 0.5 });
    await transferPrior(
      dense,
      { source: { x: rowsOf(16) } },
      { ...briefly, network, onWarning: (warning) => heard.push(warning) },
    );
    expect(heard).toEqual([]);
  });

  test.each([
    [old, x, { method: "sinkhorn" }, /no method "sinkhorn".*moments or mmd/],
    [old, x, { draws: 3 }, /draws is 3.*4 or more/],
    [old, x, { anchor: -1 }, /anchor is -1/],
    [old, x, { only: ["kernel9"] }, /Choose from kernel0/],
    [old, [[1, 2, 3]], {}, /3 columns but the prior was learned on 2/],
    [old, [], {}, /source.x is empty/],
    [isotropic(), x, {}, /carries no network/],
  ])("refuses bad input (%#)", async (prior, rows, options, message) => {
    await expect(transferPrior(prior, { source: { x: rows } }, { ...briefly, ...options })).rejects.toThrow(message);
  });
});
