import { describe, expect, test } from "vitest";
import { fitTable } from "../src/index.js";
import { fitWithoutTrials } from "./short-fit.js";
import { asTable, codes, mean, records } from "./tables.js";

/** Standard normal columns a, b and c, with the label `y(a, b, normal)`. */
const rowsOf = (seed, count, y) =>
  records(seed, count, (normal) => {
    const [a, b, c] = [normal(), normal(), normal()];
    return { a, b, c, y: y(a, b, normal) };
  });

/** How each prediction, or chance of a class, changes when column a is raised. */
async function changes(model, rows, step, chosen = 1) {
  const predict = async (by) => {
    const { task, prediction, probabilities } = await model.predict(
      asTable(rows.map((row) => ({ ...row, a: row.a + by }))),
    );
    return task === "regression"
      ? prediction
      : probabilities.data.filter((_, at) => at % probabilities.cols === chosen);
  };
  const before = await predict(0);
  return Array.from(await predict(step), (after, row) => after - before[row]);
}

describe("an increasing rule holds on new rows, for short steps and long", () => {
  test.each([
    ["the data falls", (a, b, normal) => -2 * a + b + 0.05 * normal(), true],
    ["the data rises and falls", (a, b, normal) => a + Math.sin(3 * a) + b + 0.05 * normal(), undefined],
    ["the column does not matter", (_, b, normal) => b + 0.3 * normal(), false],
    ["the data agrees", (a, b, normal) => a + b + 0.3 * normal(), false],
    ["the later class gets rarer", (a, b, normal) => (-2 * a + b + 0.5 * normal() > 0 ? "yes" : "no"), true],
  ])("when %s", async (_, y, opposed) => {
    const { model, report } = await fitTable(asTable(rowsOf(1, 400, y)), { label: "y", knowledge: "- increasing: a" });
    for (const step of [0.05, 0.4, 1])
      expect(mean((await changes(model, rowsOf(2, 1000, y), step)).map((change) => change < 0))).toBeLessThan(0.05);
    expect(report.rules[0].source.share).toBeLessThan(0.05);
    expect(report.compiled).toBe(true);
    // A rule against the main effect leaves little to learn.
    if (opposed !== undefined) expect(codes(report)).toEqual(opposed ? ["DATA_OPPOSES_RULE", "NOTHING_LEARNED"] : []);
  });
});

test("a rule can name a class, and holds on target rows far from the source", async () => {
  const y = (a, b) => (a + b > 0.5 ? "high" : a + b < -0.5 ? "low" : "mid");
  const far = rowsOf(4, 300, y).map((row) => ({ ...row, b: row.b - 5, c: row.c + 5 }));
  const knowledge = [{ decreasing: "A", class: "MID" }];
  const { model, report } = await fitWithoutTrials(asTable(rowsOf(3, 300, y)), {
    label: "y",
    knowledge,
    target: asTable(far),
  });
  expect(report.rules[0].rule).toBe("decreasing: a (class mid)");
  expect(report.rules[0].target.share).toBeLessThan(0.05);
  expect(mean((await changes(model, far, 0.5, 2)).map((change) => change > 1e-9))).toBeLessThan(0.05);
});

test("opposition is seen even where other columns can stand in for the ruled one", async () => {
  const rows = rowsOf(5, 400, (a, _, normal) => a + 0.1 * normal()).map((row) => ({ ...row, c: -row.a - row.b }));
  expect(codes((await fitTable(asTable(rows), { label: "y", knowledge: "- decreasing: a" })).report)).toEqual([
    "DATA_OPPOSES_RULE",
  ]);
});

test("an ignored column loses its say, however well it predicts, with its categories and gaps", async () => {
  const rows = records(6, 300, (normal, random) => {
    const [signal, noise] = [normal(), normal()];
    return {
      signal,
      batch: random.uniform() < 0.1 ? null : noise > 0 ? "late" : "early",
      y: signal + 2 * Math.sign(noise),
    };
  });
  const { model, report } = await fitTable(asTable(rows), { label: "y", knowledge: "- ignore: [batch]" });
  const probes = [...["late", "early", null].map((batch) => ({ signal: 0, batch })), { signal: 1, batch: "late" }];
  const [late, early, missing, raised] = (await model.predict(asTable(probes))).prediction;
  expect(Math.max(Math.abs(late - early), Math.abs(late - missing))).toBeLessThan(0.05);
  expect(raised - late).toBeGreaterThan(0.5);
  expect(codes(report)).toEqual(["DATA_OPPOSES_RULE"]);
});

test("a weak rule gives way, and the report says so", async () => {
  const rows = rowsOf(7, 300, (a, b, normal) => -a + b + 0.1 * normal());
  const { report } = await fitTable(asTable(rows), { label: "y", knowledge: [{ increasing: "a", strength: 1e-4 }] });
  expect(report.rules[0].source.share).toBeGreaterThan(0.95);
  expect(report.rules[0].source.mean).toBeCloseTo(Math.SQRT1_2, 0.7);
  expect(codes(report)).toEqual(["DATA_OPPOSES_RULE", "RULE_VIOLATED"]);
});

test.each([
  [{ knowledge: "- increasing: a\n- ignore: [b, colour]" }, /no column "colour".*rule 2/],
  [{ knowledge: "- increasing: y" }, /Rule 1.*names the label/],
  [{ knowledge: "- increasing: a", drop: ["a"] }, /Rule 1.*"a", which is dropped/],
  [{ knowledge: "- increasing: shade" }, /Rule 1.*have no order/],
  [{ knowledge: "- {increasing: a, class: x}" }, /Rule 1.*names a class.*--task/],
  [{ knowledge: "- increasing: a", label: "shade" }, /Rule 1.*Add "class:" with one of blue, green, red/],
  [{ knowledge: "- {increasing: a, class: pink}", label: "shade" }, /Rule 1.*"pink"/],
  [{ drop: ["a", "b", "c", "shade"] }, /no column to predict "y" from/],
  [{ knowledge: "- ignore: [a, b, c, shade]" }, /ignore every input/],
  [{ label: undefined }, /label is not set/],
  [{ drop: ["Y"] }, /is the label/],
  [{ posterior: "exact" }, /no posterior "exact".*mean-field, low-rank/],
  [{ target: asTable([{ a: 1 }]) }, /no column "b"/],
])("bad options are refused by name: %#", async (options, message) => {
  const rows = rowsOf(8, 30, (a) => a).map((row, at) => ({ ...row, shade: ["red", "green", "blue"][at % 3] }));
  await expect(fitTable(asTable(rows), { label: "y", ...options })).rejects.toThrow(message);
});

test.each([
  ["ignore", 500, 5, 0.3],
  ["parity", 120, 2, 0.1],
])("categories that are unrelated to the label do not oppose %s", async (kind, count, groups, noise) => {
  const rows = records(2, count, (normal, random) => {
    const [a, b] = [normal(), normal()];
    return { a, b, y: 2 * a - b + noise * normal(), group: "pqrst"[random.integer(groups)] };
  });
  const knowledge = [{ [kind]: "group" }];
  const { report } = await fitWithoutTrials(asTable(rows), { label: "y", knowledge });
  expect(report.rules[0].opposed).toBe(false);
});
