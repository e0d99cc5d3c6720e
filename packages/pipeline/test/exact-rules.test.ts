import { loadModel, verify } from "@shiftwise/model";
import { describe, expect, test } from "vitest";
import { fitTable } from "../src/index.js";
import { prepare } from "../src/stages/prepare.js";
import { fitBriefly, fitWithoutTrials } from "./short-fit.js";
import { asTable, codes, records } from "./tables.js";

const patients = ([low, high], count = 200) =>
  records(1, count, (normal, random) => {
    const [age, dose, grade] = [Math.round(50 + 10 * normal()), normal(), random.integer(3)];
    return { age, dose, grade: "CBA"[grade], y: (age - 50) / 5 + grade - 1 + normal() > 0 ? high : low };
  });
const labelsOf = (rows, knowledge) =>
  prepare(asTable(rows), { label: "y", knowledge }).setup.rules.map(({ label }) => label);

describe("of two classes", () => {
  test.each([
    ["0", "1"],
    ["No", "Yes"],
    ["false", "true"],
  ])("%s and %s need no naming", (...classes) => {
    expect(labelsOf(patients(classes), "- increasing: age")).toEqual([`increasing: age (class ${classes[1]})`]);
  });

  const entries = [
    { increasing: "age" },
    { convex: "age" },
    { slope: { column: "age", max: 1 } },
    { bounds: { max: 0.9 } },
    { when: { age: { min: 60 } }, then: { min: 0.2 } },
  ];
  test.each(entries)("others must be named, in the same place for %j", (entry) => {
    const rows = patients(["healthy", "disease"]);
    expect(() => labelsOf(rows, [entry])).toThrow(/"class:" with one of disease, healthy/);
    expect(labelsOf(rows, [{ ...entry, class: "Disease" }])[0]).toMatch(/ \(class disease\)$/);
  });

  test("a rule about the first in sort order moves that one", async () => {
    const knowledge = [{ increasing: "age", class: "disease" }];
    const { model } = await fitWithoutTrials(
      asTable(patients(["healthy", "disease"])),
      { label: "y", knowledge },
      { steps: 400 },
    );
    const [young, old] = [35, 65].map((age) => model.predictOne({ age, dose: 0, grade: "B" }).p_disease);
    expect([young < 0.15, old > 0.85]).toEqual([true, true]);
  });
});

describe("a contradiction is refused before training, with a row on which it bites", () => {
  const rows = patients(["no", "yes"]);
  const first = rows.findIndex(({ age, grade }) => age >= 60 && grade === "A");
  test.each([
    [
      "- increasing: age\n- decreasing: age",
      /"increasing: age \(class yes\)".*"decreasing: age \(class yes\)".*where age is/,
    ],
    ["- { increasing: age, class: yes }\n- { increasing: age, class: no }", /\(class yes\).*\(class no\)/],
    ["- increasing: age\n- slope: { column: age, max: -0.1 }", /"increasing: age.*"slope: age/],
    [
      "- when: { age: { min: 60 } }\n  then: { min: 0.6 }\n- when: { grade: A }\n  then: { max: 0.5 }",
      new RegExp(`${first + 1}, where age is ${rows[first].age} and grade is A`),
    ],
    ["- { bounds: { min: 0.6 }, class: yes }\n- { bounds: { min: 0.6 }, class: no }", /\(class yes\).*\(class no\)/],
    // No pair of these conflicts: the first two need a fall that the third forbids.
    [
      "- when: { age: { max: 40 } }\n  then: { min: 0.6 }\n- when: { age: { min: 60 } }\n  then: { max: 0.4 }\n- increasing: age",
      /"when age at most 40.*"when age at least 60.*"increasing: age/,
    ],
    ["- ignore: age\n- when: { age: { min: 60 } }\n  then: { min: 0.6 }", /one reads a column that the other ignores/],
  ])("%#", async (knowledge, message) => {
    const fitting = fitTable(asTable(rows), { label: "y", knowledge, onProgress: expect.unreachable });
    await expect(fitting).rejects.toMatchObject({ code: "RULES_CONFLICT", message: expect.stringMatching(message) });
  });
});

test("an ignored column leaves no trace, and is not asked for", async () => {
  const rows = patients(["no", "yes"]);
  const fitted = async (dose) => {
    const table = asTable(rows.map((row, at) => ({ ...row, dose: dose(row, at) })));
    return (await fitBriefly(table, { label: "y", knowledge: "- ignore: dose" }, { steps: 100 })).model;
  };
  const [telling, blank] = [await fitted(({ y }) => y), await fitted((_, at) => (at % 2 ? null : at))];
  expect(await telling.toBytes()).toEqual(await blank.toBytes());
  expect(telling.predictOne({ age: 50, grade: "A" })).toEqual(telling.predictOne({ age: 50, grade: "A", dose: "no" }));
});

test("an irrelevant column stays an input, and loses its say", async () => {
  const rows = records(6, 300, (normal) => {
    const [signal, batch] = [normal(), normal()];
    return { signal, batch, y: signal + 2 * batch };
  });
  const { model, report } = await fitWithoutTrials(asTable(rows), { label: "y", knowledge: "- irrelevant: batch" });
  const at = (signal, batch) => model.predictOne({ signal, batch }).prediction;
  expect(Math.abs(at(0, 1) - at(0, -1))).toBeLessThan(0.1);
  expect(at(1, 0) - at(0, 0)).toBeGreaterThan(0.5);
  expect(report.rules[0].status).toBe("measured");
  expect(() => model.predictOne({ signal: 0 })).toThrow('"batch"');
});

test("a category that training lacks takes its place in the order", async () => {
  const rows = patients(["no", "yes"], 400).filter(({ grade }) => grade !== "B");
  const knowledge = [{ increasing: "grade", order: ["c", "B", "a"] }];
  const { model, report } = await fitWithoutTrials(asTable(rows), { label: "y", knowledge }, { steps: 400 });
  const [low, middle, high] = [..."CBA"].map((grade) => model.predictOne({ age: 50, dose: 0, grade }).p_yes);
  expect(Math.min(middle - low, high - middle)).toBeGreaterThan(0.05);
  expect(codes(report)).toContain("RULE_UNUSED");
});

const curved = (seed, count, y) =>
  records(seed, count, (normal) => {
    const [a, b] = [normal(), normal()];
    return { a, b, y: y(a, b) + 0.1 * normal() };
  });

test.each([
  ["convex", (a, b) => Math.abs(a) + b],
  ["concave", (a, b) => Math.min(a, 0.5) + b],
  ["increasing", (a, b) => Math.tanh(2 * a) * (1.5 + Math.tanh(b))],
])("a true %s rule leaves the network free to fit its curve", async (kind, y) => {
  const { model } = await fitTable(asTable(curved(2, 600, y)), {
    label: "y",
    learner: "network",
    knowledge: [{ [kind]: "a" }],
  });
  // The noise is 0.1, and a line has 0.3 or more.
  expect((await model.evaluate(curved(3, 1000, y))).rmse).toBeLessThan(0.14);
});

test("a model that goes on from another keeps its proofs, and says that a new shape has none", async () => {
  const y = (a, b) => Math.sin(2 * a) + b;
  const { model } = await fitBriefly(
    asTable(curved(4, 200, y)),
    { label: "y", knowledge: "- increasing: a" },
    { steps: 100 },
  );
  const from = await loadModel(await model.toBytes());
  const options = { label: "y", from, knowledge: "- increasing: b\n- bounds: { max: 1 }" };
  const { report } = await fitBriefly(asTable(curved(5, 40, y)), options, { steps: 100 });
  expect(report.rules.map(({ status }) => status)).toEqual(["proved", "measured", "proved"]);
  expect(codes(report)).toContain("RULE_NOT_PROVED");
});

test("a prior is learned from a soft rule, judged on held-out rows, and reported", async () => {
  const knowledge = [{ increasing: "a", strength: 0.5 }];
  const { report } = await fitBriefly(
    asTable(curved(6, 60, (a, b) => a + b)),
    { label: "y", knowledge },
    { steps: 200 },
  );
  const [plain, learned] = ["plain prior", "learned prior"].map((name) =>
    report.candidates.find((each) => each.name === name),
  );
  expect(plain.loss).not.toBe(learned.loss);
  expect(plain.chosen).toBe(!learned.chosen);
  expect(learned.chosen && learned.loss > plain.loss).toBe(false);
});

describe("along a date", () => {
  const dayOf = (at) => new Date(Date.UTC(2013, 0, 1 + at)).toISOString().slice(0, 10);
  const sales = records(3, 200, (normal) => normal()).map((noise, at) => ({ day: dayOf(at), y: 2 * at + noise }));
  const fitted = (knowledge) => fitWithoutTrials(asTable(sales), { label: "y", knowledge }, { steps: 400 });

  test("a slope is for one day", async () => {
    const { model } = await fitted([{ slope: { column: "day", min: 0.5, max: 1 } }]);
    const [first, last] = [50, 150].map((at) => model.predictOne({ day: dayOf(at) }).prediction);
    expect(last - first).toBeGreaterThan(90);
    expect(last - first).toBeLessThan(100.01);
  });

  test("a condition with no time covers the whole day", async () => {
    const { model } = await fitted([
      { when: { day: { min: "2013-03-01", max: "2013-03-31" } }, then: { min: 900 } },
      { when: { day: "2013-05-08" }, then: { min: 900 } },
      { when: { day: { min: "2013-06-01", max: "2013-06-02 00:00" } }, then: { min: 900 } },
    ]);
    const isHeld = (day) => model.predictOne({ day: `2013-${day}` }).prediction >= 900;
    expect(["03-01 00:00", "03-31 23:59", "05-08 08:00", "06-02 00:00"].filter((day) => !isHeld(day))).toEqual([]);
    expect(["02-28 23:59", "04-01 00:00", "05-09 00:00", "06-02 08:00"].filter(isHeld)).toEqual([]);
  });

  test("verify searches on both sides of the training dates", async () => {
    const { model } = await fitted([{ decreasing: "day", tau: 1000 }]);
    const [{ status, rows }] = verify(model).rules;
    expect([status, rows[0].row.day < "2013", rows[1].row.day > "2013"]).toEqual(["violated", true, true]);
  });
});

test("among many classes, a limit on one keeps another's direction in the mean of the draws", async () => {
  const rows = records(4, 60, (normal, random) => ({ a: normal(), b: normal(), y: "uvw"[random.integer(3)] }));
  const knowledge = [
    { increasing: "a", class: "u" },
    { decreasing: "a", class: "v" },
    { bounds: { max: 0.05 }, class: "v" },
  ];
  const { model } = await fitWithoutTrials(asTable(rows), { label: "y", knowledge }, { steps: 100 });
  for (const b of [-300, -30, -10, -3, 0, 3, 10, 30, 300]) {
    const along = [-1e6, -1e4, -1000, -300, -100, -30, -10, -3, 0, 3, 10, 100].map((a) => model.predictOne({ a, b }));
    expect(along.filter(({ p_u }, at) => p_u < along[at - 1]?.p_u - 1e-9)).toEqual([]);
    expect(Math.max(...along.map(({ p_v }) => p_v))).toBeLessThanOrEqual(0.05);
  }
});
