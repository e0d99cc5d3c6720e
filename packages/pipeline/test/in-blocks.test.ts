import { expect, test } from "vitest";
import { findShift } from "../src/diagnosis/findings.js";
import { diagnoseInBlocks } from "../src/diagnosis/in-blocks.js";
import { estimateShares } from "../src/diagnosis/shares.js";
import { diagnose } from "../src/index.js";
import { asTable, mean, records } from "./tables.js";

const rows = (seed, count, centre) =>
  records(seed, count, (normal) => ({ x: centre + normal(), y: normal() > 0 ? "yes" : "no" }));
const jobs = { findShift, estimateShares };
const options = { label: "y", seed: 3 };

test("tables that fit in one block are diagnosed as a whole", async () => {
  const tables = { source: asTable(rows(1, 200, 0)), target: asTable(rows(2, 200, 0.5)) };
  expect((await diagnoseInBlocks(jobs, tables, options)).diagnosis).toEqual(diagnose(tables, options));
});

test("in blocks, every row of a sorted file gets the true ratio, and a class of one row is listed", async () => {
  const source = rows(1, 6000, 0).sort((first, second) => first.x - second.x);
  source[4321].y = "rare";
  const classes = Float64Array.from(source, ({ y }) => ["no", "rare", "yes"].indexOf(y));
  const tables = { source: asTable(source), target: asTable(rows(2, 3000, 0.5)) };
  const { diagnosis, tables: compared } = await diagnoseInBlocks(jobs, tables, options, classes, {
    source: 1500,
    target: 1500,
  });
  expect(compared.source.rows).toBeLessThan(1504);
  expect(mean(source.map(({ x }, row) => Math.abs(Math.log(diagnosis.weights[row]) - (0.5 * x - 0.125))))).toBeLessThan(
    0.15,
  );
  expect(mean(diagnosis.weights)).toBeCloseTo(1, 6);
  expect(diagnosis.rows).toEqual({ source: 6000, target: 3000 });
  expect(diagnosis.weightsEffectiveSize / 6000).toBeCloseTo(Math.exp(-0.25), 1);
  expect(diagnosis.classShift.shares.map((share) => share.class)).toEqual(["no", "rare", "yes"]);
});
