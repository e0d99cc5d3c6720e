import { describe, expect, test } from "vitest";
import { describeViolation, fitTable, loadModel } from "../src/index.js";
import { fitWithoutTrials } from "./short-fit.js";
import { asTable, codes, mean, records } from "./tables.js";

const chances = async (model, rows) =>
  (await model.predict(asTable(rows))).probabilities.data.filter((_, at) => at % 2);

describe("parity", () => {
  // The postcode stands in for the group, so dropping the group's column is not enough.
  const people = (seed, count) =>
    records(seed, count, (normal, random) => {
      const level = random.integer(3);
      const [skill, postcode] = [normal(), level + 0.3 * normal()];
      return { group: ["A", "B", "C"][level], skill, postcode, hired: 2 * skill + level - 1 + 0.5 * normal() > 0 };
    });
  async function outcome(knowledge, fit = fitTable) {
    const { model, report } = await fit(asTable(people(1, 2000)), { label: "hired", drop: ["group"], knowledge });
    const fresh = people(2, 9000);
    const predicted = await chances(
      model,
      fresh.map(({ skill, postcode }) => ({ skill, postcode })),
    );
    const means = ["A", "B", "C"].map((group) => mean(predicted.filter((_, row) => fresh[row].group === group)));
    const evaluation = await (await loadModel(await model.toBytes())).evaluate(asTable(fresh));
    return { report, gap: Math.max(...means) - Math.min(...means), ...evaluation };
  }

  test("closes the gap between three groups that the model never sees, and keeps what skill explains", async () => {
    const { report, gap, accuracy, rules } = await outcome("- parity: group");
    expect(gap).toBeLessThan(0.06);
    expect(accuracy).toBeGreaterThan(0.8);
    expect(rules).toMatchObject([{ kind: "parity", rows: 9000, mean: expect.closeTo(gap, 2) }]);
    expect([report.compiled, codes(report)]).toEqual([true, ["DATA_OPPOSES_RULE"]]);
  });

  test("leaves about the gap that is accepted, of the 0.37 in the data", async () => {
    const { gap } = await outcome([{ parity: "group", accept: 0.2 }], fitWithoutTrials);
    expect(gap).toBeGreaterThan(0.1);
    expect(gap).toBeLessThan(0.28);
  });
});

describe("when", () => {
  const patients = (seed, count) =>
    records(seed, count, (normal, random) => {
      const [lactate, age, ward] = [3 + normal(), normal(), random.integer(2) ? "North" : "South"];
      return { lactate: random.uniform() < 0.1 ? null : lactate, age, ward, died: Number(age + normal() > 1) };
    });
  const knowledge = "- when: { Lactate: { min: 3.5 }, ward: north }\n  then: { class: 1, min: 0.7 }";

  test("holds in its region against the data, however far away, and leaves other rows alone", async () => {
    const { model, report } = await fitTable(asTable(patients(3, 800)), { label: "died", knowledge });
    const fresh = patients(4, 3000);
    const inside = fresh.filter(({ lactate, ward }) => lactate >= 3.5 && ward === "North");
    expect(Math.min(...(await chances(model, inside)))).toBeGreaterThanOrEqual(0.7);
    expect((await chances(model, [{ lactate: 4, ward: "North", age: 40 }]))[0]).toBeGreaterThanOrEqual(0.7);
    expect(
      mean(
        await chances(
          model,
          fresh.filter(({ ward }) => ward === "South"),
        ),
      ),
    ).toBeCloseTo(0.24, 1);
    expect(report.rules[0].rule).toBe("when lactate at least 3.5 and ward north, then at least 0.7 (class 1)");
    expect([report.compiled, codes(report)]).toEqual([true, ["DATA_OPPOSES_RULE"]]);
    const { rules } = await (await loadModel(await model.toBytes())).evaluate(asTable(fresh));
    expect(rules[0].rows).toBe(inside.length);
  });

  test("says so if no row is in its region, and holds there all the same", async () => {
    const rows = patients(5, 15);
    const { model, report } = await fitTable(asTable(rows), {
      label: "died",
      knowledge: knowledge.replace("3.5", "350"),
    });
    expect([report.rules[0].status, codes(report)]).toEqual(["proved", ["RULE_UNUSED", "FEW_ROWS"]]);
    expect(model.predictOne({ ...rows[0], lactate: 400, ward: "north" }).p_1).toBeGreaterThanOrEqual(0.7);
  });
});

const sales = (seed, count, offset = 0) =>
  records(seed, count, (normal) => {
    const [price, season] = [offset + normal(), normal()];
    return { price, season, sold: Math.max(0, 500 - 100 * price + 50 * season + 20 * normal()) };
  });

test("bounds hold on a target where the trend would cross them, in the network and in the intervals", async () => {
  const target = asTable(sales(7, 300, 7));
  const knowledge = "- bounds: { min: 0 }\n- decreasing: price";
  const { model, report } = await fitTable(asTable(sales(6, 400)), { label: "sold", knowledge, target });
  expect(report.rules.map((rule) => rule.target.share < 0.05)).toEqual([true, true]);
  expect(codes(report)).toEqual(["OUT_OF_RANGE", "NO_OVERLAP", "SEPARATING_COLUMN", "AMBIGUOUS_SHIFT"]);
  expect(Math.min(...(await model.predict(asTable(sales(8, 100, 30)))).lower)).toBeGreaterThanOrEqual(0);
  expect((await model.evaluate(asTable(sales(9, 500)))).rmse).toBeLessThan(25);
});

test("a rule that accepts some violation gets as much as the data asks for, up to that", async () => {
  const rows = sales(10, 800);
  const shareAbove = async (max, fit = fitWithoutTrials) => {
    const { report } = await fit(asTable(rows), { label: "sold", knowledge: [{ bounds: { max }, accept: 0.25 }] });
    return report.rules[0].source.share;
  };
  // Without `accept`, at most 0.015 would break it.
  expect(await shareAbove(620, fitTable)).toBeCloseTo(rows.filter(({ sold }) => sold > 620).length / 800, 1);
  // 27% of the labels lie above 570. Half lie above 500, where the predictions gather on the limit and few need cross it.
  expect(await shareAbove(570)).toBeGreaterThan(0.05);
  expect(await shareAbove(500)).toBeLessThan(0.3);
});

test.each([
  ["- increasing: price\n- increasing: season\n- decreasing: price", /"increasing: price" and "decreasing: price"/],
  [
    "- bounds: { max: 500 }\n- when: { season: { min: 1 } }\n  then: { min: 600 }",
    /"bounds: at most 500" and "when season/,
  ],
  // No pair of these shows it on paper: the first two need a fall that the third forbids.
  [
    "- when: { price: { max: -0.5 } }\n  then: { min: 600 }\n- when: { price: { min: 0.5 } }\n  then: { max: 400 }\n- increasing: price",
    /"when price.*" and "(increasing: price|when price)/,
  ],
])("soft rules that contradict each other are both named: %#", async (firm, message) => {
  const knowledge = firm.replaceAll(/^- /gm, "- strength: 0.99\n  ");
  const { report } = await fitWithoutTrials(asTable(sales(11, 300)), { label: "sold", knowledge });
  const conflicts = report.warnings.filter(({ code }) => code === "RULES_CONFLICT");
  expect(conflicts.map((warning) => warning.message).join()).toMatch(message);
  expect(JSON.stringify(conflicts)).not.toMatch(/increasing: season/);
});

test.each([
  ["- parity: price", /Rule 1.*60 values of "price"/],
  ["- when: { price: { min: dear } }\n  then: { min: 0 }", /"price" holds numbers.*"dear"/],
  ["- when: { sold: { min: 1 } }\n  then: { min: 0 }", /names the label/],
])("a rule that does not fit the table is refused: %#", async (knowledge, message) => {
  await expect(fitTable(asTable(sales(12, 60)), { label: "sold", knowledge })).rejects.toThrow(message);
});

test("parity on an amount holds on a table that is smaller than the rule's batch", async () => {
  const staff = (seed, count) =>
    records(seed, count, (normal, random) => {
      const level = random.integer(2);
      const [skill, grade] = [normal(), level + 0.3 * normal()];
      return { group: ["A", "B"][level], skill, grade, pay: 50 + 10 * skill + 10 * level + normal() };
    });
  const { model } = await fitWithoutTrials(asTable(staff(1, 200)), {
    label: "pay",
    drop: ["group"],
    knowledge: "- parity: group",
  });
  const { rmse, rules } = await model.evaluate(asTable(staff(2, 4000)));
  // Leaving the group's 10 out costs an RMSE of 5, and its gap is 0.9 standard deviations.
  expect(rmse).toBeLessThan(6.5);
  expect(rules[0].mean).toBeLessThan(0.25);
});

test("parity on an amount keeps what skill explains, where one group is small", async () => {
  const staff = (seed, count) =>
    records(seed, count, (normal, random) => {
      const [few, skill] = [random.uniform() < 0.04, normal()];
      return { group: few ? "B" : "A", skill, pay: 50 + 10 * skill + 10 * few + 3 * normal() };
    });
  const { model } = await fitWithoutTrials(asTable(staff(1, 2000)), { label: "pay", knowledge: "- parity: group" });
  const { rmse, rules } = await model.evaluate(asTable(staff(2, 8000)));
  // The best fair prediction has an RMSE of √(3² + 0.04 × 0.96 × 10²) = 3.58, and the data's gap is 0.94.
  expect(rmse).toBeLessThan(4);
  expect(rules[0].mean).toBeLessThan(0.25);

  const [alone] = (await model.evaluate(staff(2, 200).filter(({ group }) => group === "A"))).rules;
  expect(describeViolation("parity", alone, "rows")).toBe("no two groups to compare among the rows");
});

test("parity among many groups that do not differ costs little", async () => {
  const staff = (seed, count) =>
    records(seed, count, (normal, random) => {
      const skill = normal();
      return { group: `g${random.integer(12)}`, skill, pay: 50 + 10 * skill + 6 * normal() };
    });
  const options = { label: "pay", drop: ["group"], knowledge: "- parity: group" };
  const { model } = await fitWithoutTrials(asTable(staff(1, 12_000)), options, { steps: 600 });
  expect((await model.evaluate(staff(2, 4000))).rmse).toBeLessThan(6.6);
});

test("a huge strength does no harm, while a model that a tiny tau has ruined is named as such", async () => {
  const fitted = (firmness) =>
    fitWithoutTrials(asTable(sales(13, 200)), { label: "sold", knowledge: [{ bounds: { max: 650 }, ...firmness }] });
  const strong = await fitted({ strength: 1000 });
  expect((await strong.model.evaluate(asTable(sales(14, 500)))).rmse).toBeLessThan(45);
  expect(codes(strong.report)).not.toContain("POOR_FIT");
  expect(codes((await fitted({ tau: 1e-9 })).report)).toContain("POOR_FIT");
});

test("a small group and a misspelt value are warned of", async () => {
  const rows = sales(15, 60).map((row, at) => ({ ...row, shop: at < 3 ? "Kiosk" : "Mall" }));
  const knowledge = "- parity: shop\n- when: { shop: [Mall, Maal] }\n  then: { min: 0 }";
  const { report } = await fitWithoutTrials(asTable(rows), { label: "sold", knowledge }, { steps: 100 });
  const messages = report.warnings.map(({ message }) => message).join("\n");
  expect(messages).toMatch(/a group of "shop" has only 3 rows/);
  expect(messages).toMatch(/lists "Maal"/);
  expect(messages).not.toMatch(/lists "Mall"/);
});

describe("bounds on a class do not flatten a fit of few rows", () => {
  const rowsOf = (seed, count, classOf) =>
    records(seed, count, (normal) => {
      const a = normal();
      return { a, noise: normal(), y: classOf(a) };
    });
  const probes = asTable([-3, -1.2, 1.2, 3].map((a) => ({ a, noise: 0 })));

  test.each(["mean-field", "laplace"])("of two classes, under %s", async (posterior) => {
    const rows = asTable(rowsOf(2, 18, (a) => (a > 0 ? "yes" : "no")));
    const { model, report } = await fitTable(rows, {
      label: "y",
      posterior,
      knowledge: "- bounds: { min: 0.1, max: 0.9 }",
    });
    const { probabilities } = await (await loadModel(await model.toBytes())).predict(probes);
    const yes = probabilities.data.filter((_, at) => at % 2);
    expect(yes[2] - yes[1]).toBeGreaterThan(0.65);
    expect(yes.every((chance) => chance >= 0.1 && chance <= 0.9)).toBe(true);
    expect(report.rules[0].source.share).toBe(0);
  });

  test("of three classes, beside a monotone rule", async () => {
    const rows = asTable(rowsOf(2, 18, (a) => (a > 0.4 ? "high" : a < -0.4 ? "low" : "mid")));
    const knowledge = [
      { bounds: { min: 0.05, max: 0.8, class: "high" } },
      { bounds: { min: 0.1, class: "mid" } },
      { increasing: "a", class: "high" },
    ];
    const { model, report } = await fitTable(rows, { label: "y", knowledge });
    const high = (await model.predict(probes)).probabilities.data.filter((_, at) => at % 3 === 0);
    expect(high[2] - high[1]).toBeGreaterThan(0.6);
    expect(report.rules.map(({ source }) => source.share)).toEqual([0, 0, 0]);
  });
});

test.each([
  ["a column is ignored and may not fall", "- ignore: season\n- increasing: season"],
  ["two limits touch", "- bounds: { max: 500 }\n- when: { price: { max: -0.5 } }\n  then: { min: 500 }"],
  [
    "only a level response keeps them all",
    "- when: { season: { max: -0.5 } }\n  then: { min: 500 }\n- when: { season: { min: 0.5 } }\n  then: { max: 500 }\n- increasing: season",
  ],
  [
    "one accepts the rows that the other takes",
    "- { bounds: { max: 550 }, accept: 0.4 }\n- when: { price: { max: -1.2 } }\n  then: { min: 580 }",
  ],
])("rules are in no conflict where %s", async (_, knowledge) => {
  const { report } = await fitWithoutTrials(asTable(sales(11, 60)), { label: "sold", knowledge });
  expect(codes(report)).not.toContain("RULES_CONFLICT");
});
