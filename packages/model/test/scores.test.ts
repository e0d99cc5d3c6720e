import { fitLabels, tableFromRecords } from "@shiftwise/table";
import { describe, expect, test } from "vitest";
import { decide, readCosts } from "../src/prediction/decide.js";
import { scoreAmounts } from "../src/scores/amounts.js";
import { scoreClasses } from "../src/scores/classes.js";
import { isClearlyShort } from "../src/scores/scored.js";

const numbers = (...values) => Float64Array.from(values);
const scored = (y, more = {}) => ({ y, weights: y.map(() => 1), rows: [...y.keys()], coverage: 0.9, ...more });
const labelsOf = (...cells) => fitLabels(tableFromRecords(cells.map((y) => ({ y }))), "y");
const labels = labelsOf("bad", "good");
const chancesOf = (...bad) => ({ rows: bad.length, cols: 2, data: Float64Array.from(bad.flatMap((p) => [p, 1 - p])) });

describe("amounts", () => {
  const predicted = {
    task: "regression",
    prediction: numbers(1, 2, 3, 4),
    lower: numbers(0, 1, 2, 3),
    upper: numbers(2, 3, 4, 5),
  };

  test("get the scores worked by hand, beside a constant's", () => {
    expect(scoreAmounts(predicted, scored(numbers(1, 3, 1, 7)))).toMatchObject({
      ...{ rmse: Math.sqrt(14 / 4), mae: 1.5, bias: -0.5, coverage: 0.5, meanWidth: 2, baseline: Math.sqrt(6) },
      intervalScore: expect.closeTo(2 + (20 * 3) / 4),
      constant: { mae: 2, coverage: 1, intervalScore: 6 },
    });
  });

  test("count a row of weight 3 as three rows", () => {
    const thrice = (values) => numbers(...values, values[3], values[3]);
    const y = numbers(1, 3, 1, 7);
    const copied = {
      ...predicted,
      prediction: thrice(predicted.prediction),
      lower: thrice(predicted.lower),
      upper: thrice(predicted.upper),
    };
    expect(scoreAmounts(predicted, scored(y, { weights: numbers(1, 1, 1, 3) }))).toEqual(
      scoreAmounts(copied, scored(thrice(y))),
    );
  });

  test("are compared with a constant rate, where there is an exposure", () => {
    expect(scoreAmounts(predicted, scored(numbers(2, 4, 6, 8), { exposure: numbers(1, 2, 3, 4) })).baseline).toBe(0);
  });
});

describe("classes", () => {
  const predicted = {
    ...{ task: "classification", classes: labels.classes, probabilities: chancesOf(0.8, 0.6, 0.4, 0.2, 0.1) },
    prediction: ["bad", "bad", "good", "good", "good"],
    set: [["bad"], ["bad", "good"], ["good"], ["good"], ["good"]],
  };
  const y = numbers(0, 1, 0, 1, 1);

  test("get the scores worked by hand, beside a constant's", () => {
    expect(scoreClasses(predicted, scored(y), { positive: 0 })).toMatchObject({
      ...{ accuracy: 0.6, auroc: 5 / 6, averagePrecision: expect.closeTo(5 / 6), coverage: 0.8, positive: "bad" },
      constant: { accuracy: 0.6, auroc: 0.5, averagePrecision: 0.4 },
      classes: [
        { name: "bad", rows: 2, precision: 0.5, recall: 0.5, coverage: 0.5 },
        { name: "good", rows: 3, precision: 2 / 3, recall: 2 / 3, coverage: 1 },
      ],
      confusion: [
        [1, 1],
        [1, 2],
      ],
    });
  });

  test("are ranked with each row counted as its weight", () => {
    const { auroc, averagePrecision } = scoreClasses(predicted, scored(y, { weights: numbers(1, 4, 2, 1, 1) }), {
      positive: 0,
    });
    expect([auroc, averagePrecision]).toEqual([expect.closeTo(10 / 18), expect.closeTo((1 + 2 * (3 / 7)) / 3)]);
  });

  test("have null, and never NaN, for a share of no rows", () => {
    expect(scoreClasses(predicted, scored(y, { rows: [3, 4] }), { positive: 0 })).toMatchObject({
      ...{ auroc: null, averagePrecision: null },
      classes: [{ rows: 0, precision: null, recall: null, coverage: null }, { recall: 1 }],
    });
  });

  test("are decided by least expected cost, which is scored beside always deciding alike", () => {
    const costs = readCosts({ bad: { approve: 10, review: 3 }, Good: { reject: 9, Review: 3 } }, labels);
    const decision = decide(costs, predicted.probabilities).map((at) => costs.decisions[at]);
    expect(decision).toEqual(["reject", "review", "review", "approve", "approve"]);
    expect(scoreClasses({ ...predicted, decision }, scored(y), { costs }).cost).toMatchObject({
      mean: 6 / 5,
      constant: 3,
      constantDecision: "review",
    });
  });
});

test("costs that name one class as a decision have the others too, and one that is always free is warned of", () => {
  expect(readCosts({ bad: { good: 10 } }, labels)).toMatchObject({
    decisions: ["bad", "good"],
    warnings: [{ code: "TRIVIAL_COSTS", message: expect.stringContaining('"bad" never costs more') }],
  });
  expect(readCosts({ bad: { good: 10 }, good: { bad: 1 } }, labels).warnings).toEqual([]);
});

test.each([
  [{ ugly: { good: 1 } }, /class "ugly", which "y" lacks\. Use bad, good/],
  [{ bad: { good: "1,5" } }, /"1,5" for "good" under "bad"\. Give a number/],
  [{ bad: 3 }, /not a map of decisions/],
  [{ bad: { good: 1, GOOD: 2 } }, /"good" twice/],
  [[], /not a map of classes/],
  [{}, /nothing to decide/],
])("the costs %j are refused", (costs, message) => expect(() => readCosts(costs, labels)).toThrow(message));

test("coverage is clearly short only past chance, and past a trifle", () => {
  const isShort = (covered, rows) => isClearlyShort(covered, scored(new Float64Array(rows)));
  expect([isShort(0.7, 10), isShort(0.7, 100), isShort(0.88, 100_000), isShort(0, 3)]).toEqual([
    false,
    true,
    false,
    true,
  ]);
});
