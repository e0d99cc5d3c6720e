import { createKey, randomStream } from "@shiftwise/core";
import { tableFromRecords, textColumn } from "@shiftwise/datasets";
import { afterEach, expect, test, vi } from "vitest";
import { knowledgeTables, runKnowledgeTables, summarise } from "../src/benchmarks/knowledge-tables.js";
import { splitTask } from "../src/shift-tasks/split.js";
import lightgbm from "../src/table-tasks/lightgbm.json" with { type: "json" };
import { TABLE_TASKS } from "../src/table-tasks/tasks.js";

const random = randomStream(createKey(1));
const records = Array.from({ length: 400 }, (_, id) => {
  const dose = random.normal();
  return { id, site: `s${id % 3}`, dose, effect: 3 * dose + random.normal() };
});
const table = tableFromRecords(records);
const task = {
  ...{ name: "line", task: "regression", label: "effect", domain: "site", drop: ["id"] },
  source: { column: "id", max: "199" },
  target: { column: "id", min: "200" },
  knowledge: [{ increasing: "dose" }],
};
const idsOf = (part) => textColumn(part, "id").map(Number);
const split = (draw) => splitTask(table, { ...task, drop: [] }, draw);
const run = (whole, settings, recorded = []) =>
  runKnowledgeTables(
    { tasks: [task], sizes: ["100"], load: async () => whole, recorded },
    { seeds: 1, log: () => {}, ...settings },
  );

afterEach(() => vi.unstubAllEnvs());

test("a seed draws the rows that Python's hashlib draws", () => {
  expect(idsOf(split({ rows: 4 }).train)).toEqual([15, 44, 46, 87]);
  expect(idsOf(split({ rows: 4, seed: 1 }).train)).toEqual([30, 72, 100, 195]);
});

test.each([100, Infinity])("without the shift, the scored rows are source rows that %d rows do not include", (rows) => {
  const { train, truth } = split({ rows, noShift: true });
  expect([train.rows, truth.rows]).toEqual([Math.min(rows, 150), 50]);
  expect(idsOf(truth).filter((id) => id >= 200 || idsOf(train).includes(id))).toEqual([]);
});

test("every task is credited, and LightGBM is recorded on those with rules from both sizes", () => {
  expect(TABLE_TASKS.filter(({ data }) => data.credit && data.licence && data.github)).toHaveLength(22);
  for (const { name } of TABLE_TASKS.filter(({ knowledge }) => knowledge.length > 0)) {
    const rows = lightgbm.draws.filter((draw) => draw.task === name).map((draw) => draw.rows);
    expect([rows.includes(100), rows.filter((count) => count > 100).length]).toEqual([true, 3]);
  }
});

test("the ratios are geometric means, and the worst task is judged over its seeds", () => {
  const peer = { withRules: 2, withoutRules: 4 };
  const draw = (name, size, withRules) => ({ task: name, size, withRules, withoutRules: 1, lightgbm: peer });
  const { metrics } = summarise([
    ...[draw("a", "100", 4), draw("a", "100", 1), draw("b", "100", 1 / 32)],
    ...[draw("a", "all", 3), { ...draw("a", "all", 3), lightgbm: undefined }],
  ]);
  const expected = {
    ...{ lossWithRules: 0.5, worstLossWithRules: 2, meanLoss: 0.5, lossOverLightgbm: 0.25 },
    ...{ lightgbmLossWithRules: 0.5, lightgbmWorstLossWithRules: 0.5 },
    ...{ lossWithRulesAllRows: 3, worstLossWithRulesAllRows: 3, meanLossAllRows: 3 },
  };
  expect(metrics).toEqual(Object.fromEntries(Object.entries(expected).map(([key, at]) => [key, expect.closeTo(at)])));
});

test("on a line with unit noise, both fits are near the ideal, and each is logged", async () => {
  const log = vi.fn();
  const { metrics } = await run(table, { log }, [{ task: "line", seed: 0, rows: 100, withRules: 2, withoutRules: 2 }]);
  expect(Math.abs(metrics.lossWithRules - 1)).toBeLessThan(0.1);
  expect(Math.abs(metrics.lossOverLightgbm - 0.5)).toBeLessThan(0.08);
  expect(log).toHaveBeenCalledTimes(2);
});

test("validation never reads the target's labels", async () => {
  const spoiled = tableFromRecords(records.map((row) => (row.id < 200 ? row : { ...row, effect: 1000 })));
  expect((await run(spoiled, { validate: true })).metrics.meanLoss).toBeLessThan(1.3);
});

test("a draw whose label has one value is skipped", async () => {
  expect((await run(tableFromRecords(records.map((row) => ({ ...row, effect: 1 }))))).draws).toEqual([]);
});

test.each(["SHIFTWISE_TASKS", "SHIFTWISE_ROWS"])("a wrong name in %s is refused", async (variable) => {
  vi.stubEnv(variable, "nothing");
  await expect(knowledgeTables.run({})).rejects.toThrow(`${variable} names "nothing"`);
});
