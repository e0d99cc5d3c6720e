import { createKey, randomStream } from "@shiftwise/core";
import { tableFromRecords, textColumn } from "@shiftwise/datasets";
import { expect, test } from "vitest";
import { runTables, summariseTables } from "../src/benchmarks/tables.js";
import peers from "../src/table-tasks/peers.json";
import { TABLE_TASKS } from "../src/table-tasks/tasks.js";
import { validationSplit } from "../src/table-tasks/validation.js";

test("each metric is over the tasks that have it", () => {
  const rows = [
    {
      loss: 2,
      intervalScore: 3,
      coverage: 0.8,
      withinRange: true,
      negativeLower: 0.1,
      peers: { loss: 1, intervalScore: 2 },
    },
    { loss: 8, coverage: 1, classCoverage: 0.7, withinRange: false, peers: { loss: 1 } },
  ];
  expect(summariseTables(rows)).toMatchObject({
    ...{ lossRatio: expect.closeTo(4), intervalScoreRatio: expect.closeTo(1.5), coverageGap: expect.closeTo(0.1) },
    ...{ meanCoverage: 0.9, classCoverage: 0.7, expectedInRange: 0.5, negativeLower: 0.1 },
  });
});

test("every task has its peers' figures, with an interval score if its label is an amount", () => {
  for (const recorded of [peers.shift, peers.noShift])
    expect(TABLE_TASKS.map(({ name }) => [recorded[name].loss > 0, "intervalScore" in recorded[name]])).toEqual(
      TABLE_TASKS.map(({ task }) => [true, task === "regression"]),
    );
});

test("on a generated table of costs, the default nears the true loss and has no negative bound", async () => {
  const random = randomStream(createKey(1));
  const rows = Array.from({ length: 1200 }, (_, at) => {
    const size = random.normal();
    return { year: at % 2, size, cost: Math.exp(0.5 * size + 0.3 * random.normal()) };
  });
  const sides = { source: { column: "year", in: ["0"] }, target: { column: "year", in: ["1"] } };
  const task = { name: "costs", task: "regression", label: "cost", drop: ["year"], knowledge: [], ...sides };
  const plan = {
    tasks: [task],
    load: async () => tableFromRecords(rows),
    noShift: false,
    recorded: { costs: { loss: 0.41 } },
  };
  const { metrics } = await runTables(plan, { quick: true, log() {} });
  expect(metrics).toMatchObject({
    negativeLower: 0,
    lossRatio: expect.closeTo(1, 0.5),
    meanCoverage: expect.closeTo(0.9, 0.8),
    withoutTrees: expect.closeTo(1, 0.5),
  });
  expect(metrics.withoutTrees).not.toBe(metrics.lossRatio);
});

test("--validate holds out the last quarter in time, or whole domains, and hides their labels", () => {
  const train = tableFromRecords(Array.from({ length: 80 }, (_, at) => ({ day: at + 1, site: at % 8, y: at })));
  const task = { label: "y", time: "day", domain: "site" };
  const inTime = validationSplit(train, { ...task, shift: "time" }, false);
  expect([inTime.target.columns, Math.min(...textColumn(inTime.truth, "day"))]).toEqual([["day"], 60]);
  const inPlace = validationSplit(train, { ...task, shift: "place" }, false);
  expect([new Set(textColumn(inPlace.train, "site")).size, inPlace.truth.rows]).toEqual([6, 20]);
});
