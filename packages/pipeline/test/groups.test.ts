import { createKey, permutation } from "@shiftwise/core";
import { describe, expect, test } from "vitest";
import { fitTable } from "../src/index.js";
import { prepareTable } from "../src/tables/prepare.js";
import { crossFolds, randomFolds, standInFold } from "../src/data/folds.js";
import { unlabelled } from "./shifts.js";
import { asTable, codes, records } from "./tables.js";

const plain = (seed, count) =>
  records(seed, count, (normal) => ((x) => ({ ...x, y: x[0] + normal() }))(Array.from({ length: 8 }, normal)));
const repeated = (rows, times) => Array.from({ length: times }, () => rows).flat();
const shuffled = (rows) => Array.from(permutation(createKey(1), rows.length), (row) => rows[row]);
const without = (name, rows) => rows.map(({ [name]: _, ...rest }) => rest);

/** Each subject has an age, a weight and a level of its own, which neither of those explains. */
const visits = (first, count, each, effect = 3) =>
  Array.from({ length: count }, (_, at) => first + at).flatMap((id) => {
    const [{ level, ...traits }] = records(id, 1, (normal) => ({ age: normal(), weight: normal(), level: normal() }));
    return records(1000 * each + id, each, (normal) =>
      ((dose) => ({ subject: `s${id}`, ...traits, dose, y: 2 * dose + effect * level + normal() }))(normal()),
    );
  });

/** How many groups are held out whole, if any are. */
function groupsIn(rows, options) {
  const { groups } = prepareTable(asTable(rows), { label: "y", ...options });
  return groups && new Set(groups.ids).size;
}

describe("rows that belong together are found", () => {
  const jitter = records(5, 500, (normal) => Array.from({ length: 9 }, () => 0.02 * normal()));
  const nudged = (row, at) =>
    Object.fromEntries(Object.entries(row).map(([name, cell], col) => [name, cell + jitter[at][col]]));

  test.each([
    ["copies", repeated(plain(1, 100), 5), {}, 100],
    ["copies with a row counter", repeated(plain(1, 100), 3).map((row, id) => ({ id, ...row })), {}, 100],
    ["copies of a fifth of the rows", [...plain(1, 200), ...repeated(plain(2, 20), 3)], {}, 220],
    ["a dropped subject", shuffled(visits(0, 20, 15)), { drop: ["subject"] }, 20],
    ["an identifier that the encoder leaves out", shuffled(visits(0, 150, 2)), {}, 150],
    ["blocks", without("subject", visits(0, 20, 15)), {}, 20],
    ["traits, in shuffled rows", shuffled(without("subject", visits(0, 40, 8))), {}, 40],
    ["subjects that the target lacks", visits(0, 20, 15), { target: unlabelled(visits(50, 10, 5)) }, 20],
  ])("%s", (_, rows, options, count) => expect(groupsIn(rows, options)).toBe(count));

  test("near-copies", () => {
    expect(Math.abs(groupsIn(repeated(plain(1, 100), 5).map(nudged)) - 100)).toBeLessThan(8);
  });
});

describe("no groups are made of", () => {
  const coarse = records(1, 500, (normal, random) => ({ a: random.integer(3), b: random.integer(2), y: normal() > 0 }));
  const [known, twice] = [visits(0, 20, 15), shuffled(repeated(plain(1, 200), 2))];

  test.each([
    ["independent rows", plain(1, 600), {}],
    [
      "rows sorted by a column",
      plain(1, 600)
        .map((row) => ({ ...row, 0: Math.round(5 * row[0]) }))
        .sort((a, b) => a[0] - b[0]),
      {},
    ],
    ["coarse columns, whose rows repeat by chance", coarse, {}],
    ["subjects that do not differ", visits(0, 20, 15, 0), { drop: ["subject"] }],
    ["a category that is an input", known, {}],
    ["subjects that the target names too", known, { drop: ["subject"], target: unlabelled(visits(0, 20, 3)) }],
    [
      "subjects that the target's traits show",
      without("subject", known),
      { target: unlabelled(without("subject", visits(0, 20, 3))) },
    ],
    ["copies that the target has too", twice.slice(0, 300), { target: unlabelled(twice.slice(300)) }],
  ])("%s", (_, rows, options) => expect(groupsIn(rows, options)).toBeUndefined());
});

test("no fold parts a group", () => {
  const groups = Float64Array.from(records(1, 400, (_, random) => random.integer(45)));
  const key = createKey(2);
  const likeness = Float64Array.from(records(3, 400, (normal) => normal()));
  const folds = [
    ...randomFolds(400, key, 1, groups),
    ...crossFolds(400, 3, key, groups),
    ...standInFold(likeness, key, groups),
  ];
  expect(folds).toHaveLength(9);
  for (const { kept, heldOut } of folds) {
    const held = new Set(Array.from(heldOut, (row) => groups[row]));
    expect(kept.filter((row) => held.has(groups[row]))).toHaveLength(0);
  }
});

test.each([
  ["COPIED_ROWS", repeated(plain(1, 100), 5), plain(2, 1000), []],
  ["GROUPED_ROWS", visits(0, 40, 15), visits(100, 200, 3), ["subject"]],
])("with %s, the held-out score and the intervals hold for new rows", async (code, rows, fresh, drop) => {
  const { model, report } = await fitTable(asTable(rows), { label: "y", drop });
  const { rmse, coverage } = await model.evaluate(asTable(fresh));
  expect(codes(report)).toEqual([code]);
  expect(Math.abs(Math.log(report.baseline.model / rmse))).toBeLessThan(0.2);
  expect(coverage).toBeGreaterThan(0.84);
});
