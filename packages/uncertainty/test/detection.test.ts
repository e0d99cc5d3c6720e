import { createKey, decodeSafetensors, encodeSafetensors, takeRows, toRows } from "@shiftwise/core";
import { describe, expect, test } from "vitest";
import { auroc, classificationUncertainty, fitDetector, fitDistance } from "../src/index.js";
import { LEAST_ROWS_PER_CENTRE, restoreDetector, restoreDistance } from "../src/index.js";
import { near } from "./near.js";
import { draws, mean } from "./random.js";

const key = createKey(1);

describe("fitDetector", () => {
  test.each([0, 1])("keeps to the false-alarm rate when its signals have a correlation of %d", (correlation) => {
    const { normals } = draws(1);
    function signals(rows: number) {
      const first = normals(rows);
      return { first, second: (correlation ? first : normals(rows)).map((z) => 1e6 * Math.exp(z)) };
    }
    const runs = Array.from({ length: 100 }, () => {
      const detector = fitDetector(signals(200), { falseAlarmRate: 0.1 });
      return { alarms: mean(detector.flag(signals(200))), score: mean(detector.score(signals(200))) };
    });
    expect(mean(runs.map(({ alarms }) => alarms))).toBeGreaterThan(0.08);
    expect(mean(runs.map(({ alarms }) => alarms))).toBeLessThan(0.105);
    expect(mean(runs.map(({ score }) => score))).toBeCloseTo(0.5, 1.5);
  });

  test("any one signal raises the alarm, and the state restores it", () => {
    const { normals } = draws(2);
    const detector = fitDetector({ a: normals(50), b: normals(50), constant: new Float64Array(50) });
    const rows = { a: [99, -9, -9, -9], b: [-9, 99, -9, -9], constant: [0, 0, 1, 0] };
    expect([...detector.score(rows)]).toEqual([1, 1, 1, 0]);
    expect(detector.flag(rows)).toEqual([true, true, true, false]);
    const fresh = { a: normals(20), b: normals(20), constant: new Float64Array(20) };
    expect(restoreDetector(detector.state).score(fresh)).toEqual(detector.score(fresh));
  });

  test("mutual information finds an input whose entropy looks ordinary", () => {
    const signals = (...sampled: number[][]) => {
      const doubt = classificationUncertainty(sampled.map((draw) => draw.map((chance) => [chance, 1 - chance])));
      return { entropy: doubt.entropy, mutualInformation: doubt.mutualInformation };
    };
    const chances = Array.from({ length: 100 }, (_, at) => 0.5 + at / 250);
    const familiar = signals(
      chances,
      chances.map((chance) => chance + 0.01),
    );
    const adversarial = signals([1], [0.7]);
    expect(fitDetector({ entropy: familiar.entropy }).flag(adversarial)).toEqual([false]);
    expect(fitDetector(familiar).flag(adversarial)).toEqual([true]);
  });

  test("warns of too few rows, and refuses signals that do not fit", () => {
    const detector = fitDetector({ a: [1] });
    expect(detector.warnings[0]!.message).toMatch(/needs 19 held-out rows/);
    expect([...detector.score({ a: [0, 1, 2] })]).toEqual([0, 0, 1]);
    expect(() => detector.score({ b: [1] })).toThrow(/signals has no a/);
    expect(() => fitDetector({})).toThrow(/no signal/);
    expect(() => fitDetector({ a: [1], b: [1, 2] })).toThrow(/heldOut.b has 2 rows/);
    expect(() => fitDetector({ a: [NaN] })).toThrow(/heldOut.a has NaN/);
  });
});

describe("fitDistance", () => {
  test("is Euclidean in the given columns, however far", () => {
    // A centre needs ten different rows. These lie in pairs on either side of (0, 0) and (100, 0).
    const rows = Array.from({ length: 40 }, (_, at) => [at % 2 ? 100 : 0, at, ((at >> 1) - 9.5) / 100]);
    const { distance } = fitDistance(rows, { key, columns: [2, 0], centres: 2 });
    expect([
      ...distance([
        [3, -50, 4],
        [103, 0, 4],
        [-3e9, 0, 4e9],
      ]),
    ]).toEqual(near([5, 5, 5e9]));
    expect([...fitDistance(rows, { key, columns: [] }).distance([[1, 2, 3]])]).toEqual([0]);
  });

  test.each([1, 8, 13])("is that of the nearest of %i centres, to the bit", (count) => {
    const [centres, rows] = [draws(1).cloud(count, 7), draws(2).cloud(3000, 7)];
    const { distance } = restoreDistance({
      used: { shape: [7], data: new Uint8Array(7).fill(1) },
      centres: { shape: [count, 7], data: centres.data },
    });
    const between = (row: number[], centre: number[]): number =>
      Math.sqrt(row.reduce((sum, value, at) => sum + (value - centre[at]!) * (value - centre[at]!), 0));
    const expected = toRows(rows).map((row) => Math.min(...toRows(centres).map((centre) => between(row, centre))));
    expect([...distance(rows)]).toEqual(expected);
  });

  test("gives a small, distant cluster a centre", () => {
    const cluster = Array.from({ length: LEAST_ROWS_PER_CENTRE }, (_, at) => [50, 50 + at / 10]);
    const rows = [...toRows(draws(3).cloud(1000, 2)), ...cluster];
    expect(fitDistance(rows, { key, centres: 8 }).distance([[50, 50.5]])[0]).toBeLessThan(1);
    // With one row fewer, a centre would reveal too much of each.
    expect(fitDistance(rows.slice(0, -1), { key, centres: 8 }).distance([[50, 50.5]])[0]).toBeGreaterThan(10);
  });

  test("the Mahalanobis form sees a small step off a thin cloud, in any unit", () => {
    const { normals } = draws(4);
    const sheet = (rows: number, offset: number): number[][] =>
      Array.from({ length: rows }, () => normals(6)).map((z) => [...z, z[0]! + offset]);
    const [train, rows] = [sheet(500, 0), [...sheet(200, 0), ...sheet(200, 1)]];
    const isOff = rows.map((_, row) => row >= 200);
    const measure = (metric: "euclidean" | "mahalanobis", unit = 1): Float64Array => {
      const inUnits = (x: number[][]): number[][] => x.map((row) => row.map((value) => value * unit));
      return fitDistance(inUnits(train), { key, metric }).distance(inUnits(rows));
    };
    expect(auroc(measure("euclidean"), isOff)).toBeLessThan(0.8);
    expect(auroc(measure("mahalanobis"), isOff)).toBeGreaterThan(0.99);
    expect([...measure("mahalanobis", 1024)]).toEqual(near([...measure("mahalanobis")]));
  });

  test.each(["euclidean", "mahalanobis"] as const)("%s repeats itself, row by row and after saving", (metric) => {
    const x = draws(5).cloud(100, 3);
    const before = x.data.slice();
    const { distance, state } = fitDistance(x, { key, metric });
    const saved = decodeSafetensors(encodeSafetensors({ tensors: state, metadata: {} })).tensors;
    expect(restoreDistance(saved).distance(x)).toEqual(distance(x));
    expect(fitDistance(x, { key, metric }).distance(takeRows(x, [7]))[0]).toBe(distance(x)[7]);
    expect(x.data).toEqual(before);
    expect([...fitDistance([[1, 1]], { key, metric }).distance([[4, 5]])]).toEqual([5]);
  });

  test("refuses bad input and a damaged state", () => {
    const { distance, state } = fitDistance([[1, 2]], { key });
    expect(() => distance([[1]])).toThrow(/1 column but the distance was fitted on 2/);
    expect(() => distance([[1e300, 0]])).toThrow(/range of float64/);
    expect(() => fitDistance([], { key })).toThrow(/empty/);
    expect(() => fitDistance([[1]], { key, columns: [1] })).toThrow(/columns has 1/);
    expect(() => fitDistance([[1]], {} as never)).toThrow(/createKey/);
    expect(() => restoreDistance({ used: state.used! })).toThrow(/state.centres/);
    expect(() => restoreDistance({ ...state, factor: { shape: [2, 2], data: new Float64Array(4) } })).toThrow(/factor/);
  });
});
