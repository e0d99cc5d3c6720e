import { createKey, randomStream, toRows } from "@shiftwise/core";
import { priorShift } from "@shiftwise/datasets";
import { describe, expect, test } from "vitest";
import { bbse, correctForShares, em } from "../src/label-shift/index.js";

const close = (values: ArrayLike<number>, digits: number) =>
  Array.from(values, (value) => expect.closeTo(value, digits));
const codes = ({ warnings }: ReturnType<typeof bbse>) => warnings.map(({ code }) => code);
const repeat = <Item>(...runs: [number, Item][]) => runs.flatMap(([count, item]) => new Array<Item>(count).fill(item));

/** The best possible model of the source, made overconfident and biased. */
function task(options: Parameters<typeof priorShift>[0]) {
  const { source, target, truth } = priorShift(options);
  const predict = ({ x }: typeof source) =>
    toRows(x).map((row) => {
      const odds = truth.probabilities(row, "source").map((chance, label) => chance ** 2 * (1 + label));
      return odds.map((value) => value / odds.reduce((sum, other) => sum + other));
    });
  return {
    source: { probabilities: predict(source), labels: source.y },
    target: { probabilities: predict(target) },
    exact: toRows(target.x).flatMap((row) => truth.probabilities(row, "target")),
  };
}

describe.each([bbse, em])("$name", (estimate) => {
  const [no, yes] = [
    [0.9, 0.1],
    [0.1, 0.9],
  ];
  const source = {
    probabilities: repeat([800, no], [200, yes], [300, no], [700, yes]),
    labels: repeat([1000, 0], [1000, 1]),
  };

  test("solves a known confusion matrix", () => {
    const found = estimate({ source, target: { probabilities: repeat([400, no], [600, yes]) } });
    expect([...found.targetShares]).toEqual(close([0.2, 0.8], 3));
    expect([...found.weights]).toEqual(close([0.4, 1.6], 2));
    expect(found.standardErrors[1]).toBeCloseTo(Math.sqrt((0.24 + 0.04 * 0.16 + 0.64 * 0.21) / 1000) / 0.5, 3);
    expect(found.warnings).toEqual([]);
  });

  test("has little bias, and standard errors that match its spread", () => {
    const runs = Array.from({ length: 100 }, (_, seed) => estimate(task({ seed, targetShares: [0.1, 0.3, 0.6] })));
    const mean = (of: (run: (typeof runs)[0]) => number) => runs.reduce((sum, run) => sum + of(run), 0) / runs.length;
    expect(Math.abs(mean((run) => run.targetShares[2]!) - 0.6)).toBeLessThan(0.015);
    const spread = Math.sqrt(mean((run) => (run.targetShares[2]! - 0.6) ** 2));
    expect(Math.abs(mean((run) => run.standardErrors[2]!) / spread - 1)).toBeLessThan(0.2);
  });

  test("keeps the source's shares, and says so, when predictions are constant or noise", () => {
    const random = randomStream(createKey(1));
    const noise = () => source.labels.map(() => random.uniform()).map((chance) => [chance, 1 - chance]);
    for (const draw of [noise, noise, noise, () => repeat([2000, no])]) {
      const found = estimate({ source: { ...source, probabilities: draw() }, target: { probabilities: draw() } });
      expect([found.identified, codes(found), [...found.weights]]).toEqual([false, ["SHARES_UNKNOWN"], [1, 1]]);
    }
  });

  test("stays on the simplex, and warns, when no mixture fits", () => {
    const found = estimate({ source, target: { probabilities: repeat([1000, yes]) } });
    expect([...found.targetShares]).toEqual(close([0, 1], 5));
    expect(codes(found)).toEqual(["NOT_LABEL_SHIFT"]);
  });

  test("names a class that the source lacks", () => {
    const found = estimate(task({ rows: 3000, sourceShares: [0.5, 0, 0.5], targetShares: [0.2, 0, 0.8] }));
    expect([...found.targetShares]).toEqual(close([0.2, 0, 0.8], 1));
    expect(codes(found)).toEqual(["CLASS_NOT_IN_SOURCE"]);
    expect(correctForShares([[0.25, 0.5, 0.25]], found).data[1]).toBeCloseTo(0.5, 9);
  });

  test("refuses scores that are not probabilities, and a single class", () => {
    expect(() => estimate({ source, target: { probabilities: [no, [2, -1]] } })).toThrow(/target.probabilities\[1\]/);
    expect(() => estimate({ source: { ...source, labels: repeat([2000, 1]) }, target: source })).toThrow(/two classes/);
  });
});

test("em undoes the miscalibration, so corrected probabilities are the target's own", () => {
  const { exact, ...predictions } = task({ rows: 10_000, targetShares: [0.1, 0.3, 0.6] });
  const found = em(predictions);
  expect(found.calibration.power).toBeCloseTo(0.5, 1);
  const { data } = correctForShares(predictions.target.probabilities, found);
  expect(data.reduce((sum, chance, at) => sum + Math.abs(chance - exact[at]!), 0) / data.length).toBeLessThan(0.015);
});

test("correctForShares is Bayes's rule", () => {
  const shares = { sourceShares: [0.5, 0.5], targetShares: [0.2, 0.8] };
  expect([
    ...correctForShares(
      [
        [0.8, 0.2],
        [1, 0],
      ],
      shares,
    ).data,
  ]).toEqual(close([0.5, 0.5, 1, 0], 9));
  expect(() => correctForShares([[0.2, 0.3, 0.5]], shares)).toThrow(/2 classes but probabilities has 3/);
  expect(() => correctForShares([[0.5, 0.5]], { ...shares, sourceShares: [1, 0] })).toThrow(/none in the source/);
});
