import { createKey, randomStream, toRows } from "@shiftwise/core";
import { priorShift } from "@shiftwise/datasets";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { crossPredict, domainClassifier, fitClassifier, restoreClassifier } from "../src/index.js";

const KINDS = ["linear", "trees", "auto"] as const;
const mean = (values: ArrayLike<number>) => Array.from(values).reduce((sum, value) => sum + value, 0) / values.length;
function normals(seed: number, rows: number, cols: number) {
  const random = randomStream(createKey(seed));
  return Array.from({ length: rows }, () => Array.from({ length: cols }, () => random.normal()));
}
const accuracy = ({ source, target }: { source: Float64Array; target: Float64Array }) =>
  (mean(source.map((chance) => Number(chance < 0.5))) + mean(target.map((chance) => Number(chance >= 0.5)))) / 2;

describe("fitClassifier", () => {
  test.each(KINDS)("%s finds the true probabilities of three normal classes, and is restored", (kind) => {
    const { source, target, truth } = priorShift({ rows: 3000, targetRows: 300, targetShares: [0.2, 0.3, 0.5] });
    const model = fitClassifier(source, { kind });
    const { data } = model.probabilities(target.x);
    const exact = toRows(target.x).flatMap((row) => truth.probabilities(row, "source"));
    expect(mean(data.map((chance, at) => Math.abs(chance - exact[at]!)))).toBeLessThan(kind === "linear" ? 0.02 : 0.05);
    expect(restoreClassifier(JSON.parse(JSON.stringify(model.state))).probabilities(target.x).data).toEqual(data);
  });

  test.each(KINDS)("%s gives the weighted base rate when there is nothing to learn", (kind) => {
    const y = Array.from({ length: 400 }, (_, row) => row % 2);
    const rows = { x: y.map(() => 7), y, weights: y.map((label) => (label ? 3e9 : 1e9)) };
    expect(fitClassifier(rows, { kind }).probabilities([7]).data[1]).toBeCloseTo(0.75, 3);
  });

  test("separable rows with more columns than rows, in any units, give confident and equal answers", () => {
    const rows = (seed: number) => normals(seed, 40, 100).map((row, at) => row.map((cell) => cell + (at % 2)));
    const y = rows(1).map((_, at) => at % 2);
    const [plain, scaled] = [1, 1e6].map((unit) => {
      const inUnits = (seed: number) => rows(seed).map((row) => row.map((cell) => (cell + 1000) * unit));
      return fitClassifier({ x: inUnits(1), y }, { kind: "linear" }).probabilities(inUnits(2)).data;
    });
    y.forEach((label, row) => {
      expect(plain![2 * row + label]).toBeGreaterThan(0.8);
      expect(scaled![2 * row]).toBeCloseTo(plain![2 * row]!, 1);
    });
  });

  test("any small table gives probabilities, with none for an absent class", () => {
    const row = fc.tuple(
      fc.integer({ min: -2, max: 2 }),
      fc.double({ min: -1e9, max: 1e9, noNaN: true }),
      fc.constantFrom(0, 2, 3),
    );
    fc.assert(
      fc.property(fc.array(row, { minLength: 2, maxLength: 30 }), fc.constantFrom(...KINDS), (table, kind) => {
        const x = table.map((cells) => cells.slice(0, 2));
        const model = fitClassifier({ x, y: table.map((cells) => cells[2]) }, { kind, classes: 4 });
        for (const chances of toRows(model.probabilities(x))) {
          expect(mean(chances) * 4).toBeCloseTo(1, 9);
          expect(chances[1]).toBe(0);
        }
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  test("bad input is named", () => {
    const x = [1, 2, 3];
    expect(() => fitClassifier({ x, y: [0, 1] })).toThrow(/2 labels for 3 rows/);
    expect(() => fitClassifier({ x, y: [0, 1, 0.5] })).toThrow(/y\[2\] is 0.5/);
    expect(() => fitClassifier({ x, y: [0, 1, 0], weights: [1, -1, 1] })).toThrow(/weights\[1\]/);
    expect(() => fitClassifier({ x, y: [0, 1, 0], weights: [0, 0, 0] })).toThrow(/sum of weights/);
    const model = fitClassifier({ x, y: [0, 1, 0] });
    expect(() => model.probabilities([[1, 2]])).toThrow(/2 columns/);
    const looping = { kind: "trees", base: [0], products: [], trees: [[0, 0, 0, -1, 0, 0]] };
    for (const state of [
      null,
      { ...model.state, classes: 3, present: [0, 1, 2] },
      { ...model.state, members: [looping] },
    ])
      expect(() => restoreClassifier(state)).toThrow(/state has no valid/);
  });
});

test("crossPredict cannot recall random labels, even of repeated rows", () => {
  const once = normals(1, 100, 60);
  const y = [...once, ...once, ...once].map((_, row) => row % 2);
  const { data } = crossPredict({ x: [...once, ...once, ...once], y });
  expect(mean(y.map((label, row) => data[2 * row + label]!))).toBeLessThan(0.55);
});

describe("domainClassifier", () => {
  test("gives the true chance at equal priors for every row, from a part of unequal samples", () => {
    const samples = { source: normals(1, 6000, 2), target: normals(2, 1500, 2).map(([a, b]) => [a! + 1, b!]) };
    const found = domainClassifier(samples, { maxRows: 2000 });
    const exact = (row: number[]) => 1 / (1 + Math.exp(0.5 - row[0]!));
    for (const chances of [found.source, found.chance(samples.source)])
      expect(mean(samples.source.map((row, at) => Math.abs(chances[at]! - exact(row))))).toBeLessThan(0.03);
    expect(restoreClassifier(found.state).probabilities([[1, 0]]).data[1]).toBe(found.chance([[1, 0]])[0]);
  });

  test.each(KINDS)("%s gives even chances for a sample given twice", (kind) => {
    const source = normals(1, 300, 8);
    const found = domainClassifier({ source, target: [...source].reverse() }, { kind });
    for (const chance of [...found.source, ...found.target]) expect(chance).toBeCloseTo(0.5, 3);
  });

  test("trees see a change in one correlation among 30 columns, and nothing in noise", () => {
    const [source, other] = [normals(1, 1000, 30), normals(2, 1000, 30)];
    const target = other.map(([a, b, ...rest]) => [a!, 0.8 * a! + 0.6 * b!, ...rest]);
    expect(accuracy(domainClassifier({ source, target }, { kind: "trees" }))).toBeGreaterThan(0.63);
    const noise = domainClassifier({ source, target: other }, { kind: "trees" });
    expect(mean(noise.source.map((chance) => Math.abs(chance - 0.5)))).toBeLessThan(0.015);
  });

  test("three rows are not learned by heart against many", () => {
    const found = [1, 2, 3, 4, 5, 6].map((seed) =>
      domainClassifier({ source: normals(seed, 3, 4), target: normals(9, 300, 4) }),
    );
    expect(mean(found.map(({ target }) => mean(target)))).toBeLessThan(0.68);
  });

  test("learns the rates of a column with two values", () => {
    const flags = (ones: number) => Array.from({ length: 1000 }, (_, row) => Number(row < ones));
    const found = domainClassifier({ source: flags(500), target: flags(900) });
    expect(mean(found.source.subarray(0, 500))).toBeCloseTo(0.9 / 1.4, 1);
    expect(mean(found.source.subarray(500))).toBeCloseTo(0.1 / 0.6, 1);
  });
});
