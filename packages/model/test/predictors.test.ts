import { type Matrix, takeRows } from "@shiftwise/core";
import { encodeModule } from "@shiftwise/core/wasm";
import { describe, expect, test } from "vitest";
import { blend } from "../src/predictors/blend.js";
import { buildKernels } from "../src/predictors/dense/kernels.js";
import { createRun } from "../src/predictors/dense/run.js";
import { dense } from "../src/predictors/dense/steps.js";
import { workspace } from "../src/predictors/dense/workspace.js";
import { linear } from "../src/predictors/linear.js";
import type { Predictor } from "../src/predictors/predictor.js";
import { describeNetwork, readPredictor } from "../src/predictors/read.js";
import { type Contents, fileOf, matrix, normals, randomFile, tensor } from "./predictor-files.js";

const read = (contents: Contents): Predictor => readPredictor(fileOf(contents));
const mode = (...weights: number[]) => ({ "posterior/loc": tensor(weights) });
const located = (predictor: Predictor, rows: number[][], draws?: number): number[] => [
  ...predictor.predict(matrix(rows), draws).location,
];
const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;
const variance = (values: number[]): number => mean(values.map((value) => value ** 2)) - mean(values) ** 2;

describe("the dense kernel", () => {
  test("is small enough to compile synchronously in any browser", () => {
    expect(encodeModule(buildKernels(), { initial: 1, maximum: 1, shared: false }).length).toBeLessThan(4096);
  });

  test.each([1, 3, 4, 5, 8, 13, 24, 37, 50])("gives the float32 sums in order, for %i outputs", (outputs) => {
    for (const [rows, inputs, share] of [
      [1, 1, 1],
      [7, 9, 1],
      [70, 30, 0.1],
    ] as const) {
      const [kernel, bias] = [normals(1, inputs * outputs), normals(2, outputs)];
      const data = normals(3, rows * inputs).map((value, at) => ((at * 0.618) % 1 < share ? value : 0));
      const expected = new Float32Array(rows * outputs).map((_, at) => {
        const [row, col] = [Math.floor(at / outputs), at % outputs];
        let sum = 0;
        for (let input = 0; input < inputs; input++)
          sum = Math.fround(sum + Math.fround(data[row * inputs + input]! * kernel[input * outputs + col]!));
        return sum + bias[col]!;
      });
      expect(createRun([{ steps: [dense(kernel, bias)] }])({ rows, cols: inputs, data })).toEqual(expected);
    }
  });

  test.each([
    [48, 48],
    [50, 50],
    [64, 77],
    [65, 50],
  ])("gives the same bits where it skips the zeros of a relu, from %i to %i", (inputs, outputs) => {
    const first = dense(normals(1, 3 * inputs), normals(2, inputs), true);
    const second = dense(normals(3, inputs * outputs), normals(4, outputs));
    for (const rows of [1, 70]) {
      const x = { rows, cols: 3, data: normals(5, 3 * rows) };
      const hidden = { rows, cols: inputs, data: createRun([{ steps: [first] }])(x) };
      expect(createRun([{ steps: [first, second] }])(x)).toEqual(createRun([{ steps: [second] }])(hidden));
    }
  });
});

describe("networks", () => {
  test("an mlp gives |x| + 1, and its skip adds a line", () => {
    expect(located(read({ inputs: 1, hidden: [2], members: [mode(1, -1, 0, 0, 1, 1, 1)] }), [[-2], [3]])).toEqual([
      3, 4,
    ]);
    const described = { network: { kind: "mlp", hidden: [2], activation: "relu", skip: 0.5 } };
    const skipping = read({ inputs: 1, hidden: [2], members: [mode(1, -1, 4, 0, 0, 1, 1, 1)], described });
    expect(located(skipping, [[-2], [3]])).toEqual([-1, 10]);
  });

  test.each([
    ["tanh", 0.761594],
    ["softplus", 1.313262],
    ["gelu", 0.841345],
  ])("%s of 1 is %f", (activation, expected) => {
    const described = { network: { kind: "mlp", hidden: [1], activation } };
    expect(located(read({ inputs: 1, hidden: [1], members: [mode(1, 0, 1, 0)], described }), [[1]])[0]).toBeCloseTo(
      expected,
      5,
    );
  });

  test("a widened network reads copies of the row and their constants, but no muted input", () => {
    const network = { kind: "widened", inner: { kind: "mlp", hidden: [] }, width: 11, copies: 2, muted: [5] };
    const members = [mode(1, 0, 0, 0, 10, 1000, 100, 0, 0, 20, 1000, 0.5)];
    // The constant is √4.
    expect(located(read({ inputs: 4, members, described: { network } }), [[1, 2, 3, 4]])).toEqual([261.5]);
  });

  test("a cosine head sees only the direction of the features", () => {
    const network = { kind: "cosine-head", network: { kind: "mlp", hidden: [2] }, temperature: 0.1 };
    const predictor = read({ inputs: 1, hidden: [2], members: [mode(3, 4, 0, 0, 1, 0, 0)], described: { network } });
    for (const value of located(predictor, [[1], [50]])) expect(value).toBeCloseTo(6, 5);
  });
});

describe("posteriors", () => {
  const line = { ...mode(2, 1), "posterior/scale": tensor([0.3, 0.4]) };

  test("mean-field and low-rank draws have the stated mean and variance", () => {
    const members = [{ ...line, "posterior/factor": tensor([0.5, 0.5], [1, 2]) }];
    for (const [posterior, expected] of [
      [{ kind: "mean-field" }, 0.25],
      [{ kind: "low-rank", rank: 1 }, 1.25],
    ] as const) {
      const draws = located(read({ inputs: 1, members, described: { posterior } }), [[1]], 4000);
      expect(mean(draws)).toBeCloseTo(3, 1);
      expect(variance(draws) / expected).toBeCloseTo(1, 1);
    }
  });

  test("laplace draws come in pairs around the mode", () => {
    const members = [{ ...mode(2, 1), "posterior/factor": tensor([0.3, 0, 0, 0.4], [1, 2, 1, 2]) }];
    const draws = located(read({ inputs: 1, members, described: { posterior: { kind: "laplace" } } }), [[1]], 7999);
    expect(draws).toHaveLength(8000);
    expect(draws[0]! + draws[1]!).toBeCloseTo(6, 5);
    expect(variance(draws)).toBeCloseTo(0.25, 1);
  });

  test("dropout drops a unit at its rate, and scales it up otherwise", () => {
    const described = { posterior: { kind: "dropout", rate: 0.2 } };
    const draws = located(read({ inputs: 1, hidden: [1], members: [mode(1, 0, 1, 0)], described }), [[4]], 4000);
    expect(new Set(draws)).toEqual(new Set([0, 5]));
    expect(mean(draws) / 4).toBeCloseTo(1, 1);
  });

  test("point masses are drawn once each, in order", () => {
    const several = read({ inputs: 1, members: [mode(1, 0), mode(2, 0)], described: { posterior: { kind: "sgld" } } });
    expect(located(several, [[1], [10]], 7)).toEqual([1, 10, 2, 20]);
    expect([several.isSingle, read({ inputs: 1, members: [mode(1, 0)] }).isSingle]).toEqual([false, true]);
  });

  test("fewer draws are the first of the usual 32", () => {
    const predictor = readPredictor(randomFile(1, [5]));
    const usual = located(predictor, [[1]]);
    expect(new Set(usual).size).toBe(32);
    for (const count of [1, 2, 3, 4, 32]) expect(located(predictor, [[1]], count)).toEqual(usual.slice(0, count));
  });
});

test.each([
  [2, mode(0, 5), 0.5],
  ["constant", { ...mode(0, 5), "fixed/logNoise": tensor([Math.log(3)]) }, 3.001],
  ["by-row", mode(0, 1, 5, -1), Math.LN2 + 0.001],
])("noise %s is in standard deviations of the label, times its scale", (noise, member, expected) => {
  const described = { likelihood: { kind: "gaussian", noise, centre: [7], scale: [4] } };
  const members = [{ ...member, "fixed/noiseScale": tensor([2], []) }];
  const drawn = read({ inputs: 1, members, described }).predict(matrix([[1]]));
  expect([...drawn.location]).toEqual([5]);
  expect(drawn.noise![0]).toBeCloseTo(2 * expected, 5);
});

describe("a blend", () => {
  const line = linear(matrix([[2]]), [1]);
  const pair = read({ inputs: 1, members: [mode(1, 0), mode(3, 0)], described: { posterior: { kind: "ensemble" } } });

  test("adds a single member to every draw of another, and takes the noise of the one that has it", () => {
    const both = blend([
      { predictor: line, weight: 0.5 },
      { predictor: pair, weight: 2 },
    ]);
    const { draws, location, noise } = both.predict(matrix([[1], [2]]));
    expect([draws, [...location], [...noise!], both.isSingle]).toEqual([2, [3.5, 6.5, 7.5, 14.5], [1, 1, 1, 1], false]);
    expect(both.condition).toBeUndefined();
  });

  test("conditions the members that read domains", () => {
    const reading = { ...line, condition: ({ rows }: Matrix) => linear(matrix([[0]]), [rows]) };
    const both = blend([line, reading].map((predictor) => ({ predictor, weight: 1 })));
    expect(located(both.condition!(matrix([[0], [0]])), [[1]])).toEqual([5]);
  });

  test("refuses no members, and members of different widths", () => {
    expect(() => blend([])).toThrow(/empty/);
    const unlike = blend([line, linear(matrix([[1, 1]]), [0, 0])].map((predictor) => ({ predictor, weight: 1 })));
    expect(() => unlike.predict(matrix([[1]]))).toThrow(/differ in width/);
  });
});

describe("rows", () => {
  test.each([{ kind: "mean-field" }, { kind: "dropout", rate: 0.3 }])(
    "have the same bits alone, among dense rows and among sparse ones: $kind",
    (posterior) => {
      const predictor = readPredictor(randomFile(20, [50, 7], 0, { posterior }));
      const data = normals(1, 203 * 20).map((value, at) => (at < 100 * 20 && at % 7 > 0 ? 0 : value));
      const x = { rows: 203, cols: 20, data: data.fill(0, 0, 20) };
      const { location } = predictor.predict(x);
      for (let row = 0; row < x.rows; row++)
        expect(predictor.predict(takeRows(x, [row])).location).toEqual(location.filter((_, at) => at % x.rows === row));
    },
  );

  test("may be none, but must have the model's columns and must not overflow", () => {
    const predictor = readPredictor(randomFile(2, [5]));
    expect(predictor.predict({ rows: 0, cols: 2, data: new Float32Array() })).toMatchObject({ draws: 32, rows: 0 });
    expect(() => located(predictor, [[1]])).toThrow(/1 column but the source has 2/);
    expect(() => located(predictor, [[1, 1]], 0)).toThrow(/draws is 0/);
    for (const value of [1e300, NaN])
      expect(() =>
        located(predictor, [
          [1, 1],
          [value, 1],
        ]),
      ).toThrow(/row \[1\] overflows/);
  });
});

test("many predictors share one bounded memory, and predict alike after their weights were dropped from it", () => {
  const x = { rows: 1, cols: 3000, data: normals(1, 3000) };
  const file = randomFile(3000, [50], 0, { posterior: { kind: "map" } });
  const first = readPredictor(file);
  const { location } = first.predict(x);
  const { generation, floats } = workspace();
  const before = floats.byteLength;
  // 0.6 MB each.
  for (let count = 0; count < 300; count++) readPredictor(file).predict(x);
  expect(workspace().generation).toBeGreaterThan(generation);
  expect(workspace().floats.byteLength).toBeLessThan(before + 40e6);
  expect(first.predict(x).location).toEqual(location);
});

test("the description is given as stored, whatever else the file holds", () => {
  const { tensors, metadata } = randomFile(2, [5]);
  const file = { tensors: { ...tensors, "distance/used": tensor([NaN]) }, metadata: { ...metadata, rules: "[]" } };
  expect(describeNetwork(file)).toEqual(JSON.parse(metadata.model!));
  expect(located(readPredictor(file), [[1, 2]])).toHaveLength(32);
});
