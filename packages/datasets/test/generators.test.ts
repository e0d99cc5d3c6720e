import { toRows } from "@shiftwise/core";
import { expect, test } from "vitest";
import {
  conceptShift,
  covariateShift,
  type Domain,
  interleaved,
  priorShift,
  rotatedMoons,
  selectionBias,
} from "../src/index.js";

const rows = 40_000;
const mean = ({ x, y }: Domain, of: (row: number[], label: number, at: number) => number) =>
  toRows(x).reduce((sum, row, at) => sum + of(row, y[at]!, at), 0) / x.rows;

test.each([conceptShift, covariateShift, interleaved, priorShift, rotatedMoons, selectionBias])(
  "$name follows its seed, and checks its size",
  (generate) => {
    expect(generate({ seed: 3, targetRows: 7 }).source).toEqual(generate({ seed: 3 }).source);
    expect(generate({ seed: 3 }).target).not.toEqual(generate({ seed: 4 }).target);
    expect(generate({ targetRows: 7 }).target.y).toHaveLength(7);
    expect(() => generate({ rows: 0 })).toThrow(/rows/);
    expect(() => generate({ rows: 1e12 })).toThrow(/Ask for fewer/);
  },
);

test.each([
  ["covariateShift", covariateShift({ rows, cols: 3 })],
  ["priorShift", priorShift({ rows, sourceShares: [0.5, 0.3, 0.2], targetShares: [0.1, 0.3, 0.6] })],
  ["selectionBias", selectionBias({ rows, onFeature: 0.5, onLabel: 0.5 })],
])("%s's weights turn the source into the target", (name, { source, target, truth }) => {
  // Under prior shift, weights on the rows alone do not mend the labels.
  const last = (row: number[], label: number) => Math.tanh(name === "priorShift" ? row[1]! : label);
  for (const of of [() => 1, (row: number[]) => row[0]!, last])
    expect(mean(source, (row, label, at) => truth.weights[at]! * of(row, label))).toBeCloseTo(mean(target, of), 1);
});

test("covariateShift's best lines solve the normal equations", () => {
  const data = covariateShift({ rows });
  for (const side of ["source", "target"] as const) {
    const { intercept, slope } = data.truth.bestLine[side];
    for (const power of [0, 1])
      expect(Math.abs(mean(data[side], ([x], y) => x! ** power * (y - intercept - slope * x!)))).toBeLessThan(0.1);
  }
});

test("priorShift draws its shares, and refuses ones that do not add up", () => {
  const { target, truth } = priorShift({ rows });
  expect(mean(target, (_, label) => label)).toBeCloseTo(0.8, 2);
  expect(truth.probabilities([0.5, 9], "source")[1]).toBeCloseTo(1 / (1 + Math.exp(-1)), 12);
  expect(() => priorShift({ targetShares: [0.5, 0.6] })).toThrow(/targetShares/);
});

test("conceptShift's source rule errs on the stated share of the target", () => {
  const { target, truth } = conceptShift({ rows, degrees: -45 });
  expect(truth.disagreement).toBeCloseTo(0.25, 12);
  expect(mean(target, (row, label) => Number(truth.rule(row, "source") !== label))).toBeCloseTo(0.25, 2);
});

test("rotatedMoons' target turns back onto the arcs", () => {
  const { target, truth } = rotatedMoons({ noise: 0, degrees: 50 });
  toRows(target.x).forEach((row, at) => {
    const [x, y] = truth.toSource(row).map((value) => (target.y[at] ? -value : value));
    expect(Math.hypot(x! + 0.5, y! + 0.25)).toBeCloseTo(1, 12);
  });
});

test("interleaved's discrepancy and joint error are those found by trying every threshold", () => {
  const { source, target, truth } = interleaved({ points: 6, rows: 12 });
  expect(truth.spacing).toBe(2 / 23);
  const cuts = Array.from({ length: 13 }, (_, at) => (at - 0.5) * truth.spacing);
  const error = (side: Domain, cut: number) => mean(side, ([x], label) => Number(Number(x! < cut) !== label));
  expect(Math.min(...cuts.map((cut) => error(source, cut) + error(target, cut)))).toBeCloseTo(truth.jointError, 12);
  const gaps = cuts.map((cut) => mean(source, ([x]) => Number(x! < cut)) - mean(target, ([x]) => Number(x! < cut)));
  expect(Math.max(...gaps) - Math.min(...gaps)).toBeCloseTo(truth.discrepancy, 12);
});
