import { readFileSync } from "node:fs";
import { decodeSealed, encodeSealed } from "@shiftwise/core";
import { loadModel, verify } from "@shiftwise/model";
import { beforeAll, describe, expect, test } from "vitest";
import { fitBriefly, fitWithoutTrials } from "./short-fit.js";
import { asTable, records } from "./tables.js";

const rowsOf = (y) =>
  asTable(
    records(1, 200, (normal) => {
      const [a, b] = [normal(), normal()];
      return { a, b, y: y(a) + b + 0.2 * normal() };
    }),
  );

/** The two rows differ only in the column, which rises, and predict as they are shown. */
function expectShown(model, { rows: [first, second] }, column, output = "prediction") {
  expect({ ...first.row, [column]: second.row[column] }).toEqual(second.row);
  expect(second.row[column]).toBeGreaterThan(first.row[column]);
  for (const { row, prediction } of [first, second]) expect(model.predictOne(row)[output]).toBeCloseTo(prediction, 4);
  return second.prediction - first.prediction;
}

test("it finds the reversal in a version 1 model, whose risk climbs again at high incomes", async () => {
  const model = await loadModel(readFileSync(new URL("fixtures/format-1-reversal.safetensors", import.meta.url)));
  const { passed, rules } = verify(model);
  expect([passed, rules[0]]).toMatchObject([false, { rule: "decreasing: income (class bad)", status: "violated" }]);
  expect(expectShown(model, rules[0], "income", "p_bad")).toBeGreaterThan(0.2);
});

describe("a file that was altered, and sealed again", () => {
  const FORMAT = { format: "shiftwise-model", version: 2, noun: "model", writer: "a test" };
  let bytes;
  beforeAll(async () => {
    const { model } = await fitBriefly(
      rowsOf((a) => a),
      { label: "y", knowledge: "- increasing: a" },
      { steps: 300 },
    );
    bytes = await model.toBytes();
  });
  async function altered(change) {
    const file = await decodeSealed(bytes.slice(), FORMAT, "model");
    change(file);
    return loadModel(await encodeSealed(file, FORMAT));
  }

  test("is proved if nothing changed", async () => {
    expect(verify(await altered(() => {}))).toEqual({
      passed: true,
      rules: [{ rule: "increasing: a", kind: "increasing", status: "proved", isHard: true }],
    });
  });

  test.each([
    ["the line's slope", ({ tensors }) => (tensors["predictor1/kernel"].data[0] = -5)],
    [
      "a curve's direction, in a network that has most of the say",
      ({ metadata }) => {
        metadata["predictor0/model"] = metadata["predictor0/model"].replace('"min":0', '"max":0');
        metadata.blend = metadata.blend.replace(/"weight":[\d.]+/, '"weight":9');
      },
    ],
    [
      "the trees' leaves",
      ({ tensors }) => {
        const [{ data: splits }, { data: values }] = [
          tensors["predictor2/forest/splits"],
          tensors["predictor2/forest/values"],
        ];
        values.forEach((value, node) => splits[node] < 0 && (values[node] = -100 * value));
      },
    ],
    [
      "the trees' tails",
      ({ metadata }) =>
        (metadata["predictor2/trees"] = metadata["predictor2/trees"].replace(/"slopes":\[[^,]+/, '"slopes":[-999')),
    ],
    ["a member's weight", ({ metadata }) => (metadata.blend = metadata.blend.replaceAll('"weight":', '"weight":-'))],
  ])("is violated after a change of %s", async (_, change) => {
    const model = await altered(change);
    const { passed, rules } = verify(model);
    expect([passed, rules[0].status]).toEqual([false, "violated"]);
    expect(expectShown(model, rules[0], "a")).toBeLessThan(0);
  });

  test("is not proved by a rule's own claim to be exact", async () => {
    const model = await altered(
      ({ metadata }) => (metadata.rules = metadata.rules.replaceAll("increasing", "decreasing")),
    );
    expect(verify(model).rules[0]).toMatchObject({ rule: "decreasing: a", status: "violated" });
  });
});

test("a soft rule that breaks is shown, and does not fail the model", async () => {
  const knowledge = [
    { increasing: "a", strength: 1e-3 },
    { bounds: { max: 1 }, accept: 0.5 },
  ];
  const { model, report } = await fitWithoutTrials(
    rowsOf((a) => a * a),
    { label: "y", knowledge },
    { steps: 500 },
  );
  const { passed, rules } = verify(model);
  expect(report.rules.map(({ status }) => status)).toEqual(["measured", "measured"]);
  expect([passed, rules]).toMatchObject([true, knowledge.map(() => ({ status: "violated", isHard: false }))]);
  expect(expectShown(model, rules[0], "a")).toBeLessThan(0);
  expect(rules[1].rows.map(({ prediction }) => prediction > 1)).toEqual([true, true]);
});
