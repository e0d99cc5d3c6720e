import { createKey } from "@shiftwise/core";
import { inProcess } from "@shiftwise/runner";
import { expect, test } from "vitest";
import { surveyTarget } from "../src/inputs/survey.js";
import { HANDLERS } from "../src/jobs/handlers.js";
import { createSchedule } from "../src/jobs/schedule.js";
import { prepareTable } from "../src/prepare.js";
import { asTable, records } from "./tables.js";

test("chance correlations among as many columns as rows are no sign of an instrument", async () => {
  const wide = (seed, move) =>
    records(seed, 100, (normal) => {
      const x = Array.from({ length: 100 }, (_, at) => normal() + (at < 2 ? move : 0));
      return { ...x, y: 2 * x[0] - x[5] + 0.3 * normal() };
    });
  const prepared = prepareTable(asTable(wide(1, 0)), { label: "y", target: asTable(wide(2, 1)) });
  const { explains, sign } = (await surveyTarget(createSchedule(inProcess(HANDLERS)), prepared, 0, createKey(0)))
    .offsets;
  expect([explains, sign]).toEqual([true, undefined]);
});
