import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createKey, randomStream } from "@shiftwise/core";
import { parseCsv, textColumn } from "@shiftwise/datasets";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

const cwd = mkdtempSync(join(tmpdir(), "shiftwise-"));
const write = (name, contents) => writeFileSync(join(cwd, name), contents);
const read = (name) => readFileSync(join(cwd, name));
const run = (line, nodeFlags = [], env = {}) =>
  spawnSync(process.execPath, [...nodeFlags, join(import.meta.dirname, "../bin.js"), ...line.split(" ")], {
    cwd,
    env: { ...process.env, ...env },
    maxBuffer: Infinity,
    encoding: "utf8",
  });

function mixes(seed, count, mean = (cement, water) => 40 + 0.1 * cement - 0.2 * water) {
  const random = randomStream(createKey(seed));
  const lines = Array.from({ length: count }, () => {
    const [cement, water] = [300 + 50 * random.normal(), 180 + 20 * random.normal()];
    const strength = mean(cement, water) + random.normal();
    return [cement.toFixed(1), water.toFixed(1), strength.toFixed(2), strength > 34 ? "Pass" : "Fail"].join();
  });
  return ["cement,water,strength,grade", ...lines, ""].join("\n");
}

const FIT = "--label strength --drop grade --knowledge rules.yaml --target new.csv";
let fitted;
beforeAll(() => {
  write("train.csv", mixes(1, 300));
  write("new.csv", mixes(2, 200));
  write("rules.yaml", "- increasing: cement\n");
  fitted = run(`fit train.csv ${FIT} --out model`);
});
afterAll(() => rmSync(cwd, { recursive: true }));

test("fit reports each rule, and writes nothing to standard error when all is well", () => {
  expect([fitted.status, fitted.stderr]).toEqual([0, ""]);
  expect(fitted.stdout).toContain('Rule "increasing: cement": proved for every row.');
});

test("a European spreadsheet's copy gives the same bytes, with no use of Math.random", () => {
  write(
    "export.csv",
    `\uFEFF${mixes(1, 300).replaceAll(",", ";").replaceAll(".", ",").replaceAll("\n", "\r\n")};;;\r\n`,
  );
  // TensorFlow.js calls it once as it loads, to seed a generator that is never used. The writer of files draws an
  // identifier as it loads, so it is loaded first, and may not call it after that.
  const writer = createRequire(join(import.meta.dirname, "../../../packages/pipeline/")).resolve("write-file-atomic");
  write(
    "no-random.cjs",
    `require(${JSON.stringify(writer)});
  Math.random = () => {
    if (/tfjs|seedrandom/.test(new Error().stack.split("\\n")[2])) return 0.5;
    throw new Error("unkeyed randomness");
  };`,
  );
  const { stdout, stderr } = run(`fit export.csv ${FIT} --out again --json`, ["--require", "./no-random.cjs"]);
  expect(stderr).toBe("");
  expect(JSON.parse(stdout)).toMatchObject({ method: "source-only", warnings: [], compiled: true, rows: 300 });
  expect(read("again").equals(read("model"))).toBe(true);
});

test("predict writes one row per input row, and evaluate scores those same predictions", () => {
  const { stdout } = run("predict model new.csv --keep strength --coverage 0.8");
  const table = parseCsv(stdout);
  expect(table.columns).toEqual(["strength", "prediction", "lower", "upper", "epistemic", "aleatoric", "unfamiliar"]);
  const [truth, prediction, lower, upper] = table.columns.map((name) => textColumn(table, name).map(Number));
  const scores = JSON.parse(run("evaluate model new.csv --json --coverage 0.8").stdout);
  expect(scores.rows).toBe(200);
  expect(scores.rmse).toBeLessThan(1.25);
  expect(scores.rmse).toBeCloseTo(Math.hypot(...truth.map((y, row) => y - prediction[row])) / Math.sqrt(200), 8);
  expect(scores.coverage).toBe(truth.filter((y, row) => lower[row] <= y && y <= upper[row]).length / 200);

  expect(run("predict model new.csv --keep strength --coverage 0.8 --out saved.csv").stdout).toBe("");
  expect(read("saved.csv").toString()).toBe(stdout);
  expect(JSON.parse(run("evaluate model new.csv --json --backend cpu").stdout).rmse).toBeCloseTo(scores.rmse, 4);
});

test("classification runs from fit to evaluate", () => {
  expect(
    run(
      "fit train.csv --label grade --drop strength --posterior low-rank --effort quick --seed 3 --jobs 1 --out grades",
    ).status,
  ).toBe(0);
  expect(run("predict grades new.csv").stdout).toMatch(
    /^prediction,p_Fail,p_Pass,set,entropy,epistemic,unfamiliar\n(Pass|Fail),/,
  );
  expect(run("evaluate grades new.csv").stdout).toMatch(/Accuracy +9\d\.\d%/);
});

test("suggest names the rows furthest from what the model knows, with the pool's columns", () => {
  write("pool.csv", "cement,water,score\n300,180,a\n900,180,b\n301,180,c\n300,400,d\n");
  const table = parseCsv(run("suggest model pool.csv --count 2").stdout);
  expect(table.columns).toEqual(["row", "score", "cement", "water", "pool_score"]);
  expect([textColumn(table, "row"), textColumn(table, "pool_score")]).toEqual([
    ["2", "4"],
    ["b", "d"],
  ]);
  const [first, second] = textColumn(table, "score").map(Number);
  expect(first).toBeGreaterThan(second);
});

test.each([
  ["predict model new.csv", false],
  ["evaluate model new.csv", false],
  ["suggest model new.csv --count 2", false],
  ["inspect model", false],
  ["inspect new.csv", false],
  ["fit steps.csv --label strength --effort quick --jobs 1 --out quick", false],
  // The line beats the trees here, so the network leads.
  ["fit straight.csv --label strength --drop grade --effort quick --jobs 1 --out quick", true],
  ["fit train.csv --label strength --learner trees --jobs 1 --out trees", false],
  ["update model new.csv --out updated", false],
  // It shows that the trace would name the library.
  ["fit train.csv --label strength --learner linear --jobs 1 --out line", true],
])("%s loads TensorFlow.js: %s", (line, trains) => {
  const step = (cement, water) => (cement > 300 && water < 180 ? 45 : 34);
  write("steps.csv", mixes(4, 1000, step));
  write("straight.csv", mixes(4, 1000));
  const { status, stderr } = run(line, [], { NODE_DEBUG: "esm,module" });
  expect([status, /node_modules.@tensorflow/.test(stderr)]).toEqual([0, trains]);
});

test("diagnose names the column that moved, and writes a weight for each source row", () => {
  write("wet.csv", mixes(3, 300).replace(/,1(\d\d\.\d),/g, ",2$1,"));
  const found = JSON.parse(
    run("diagnose train.csv wet.csv --label grade --drop strength --weights w.csv --json").stdout,
  );
  expect(found).toMatchObject({ shifted: true, classShift: { explains: false } });
  expect(found.columns.map(({ name }) => name)).toEqual(["water", "cement"]);
  expect(found.warnings[0].code).toMatch(/OVERLAP/);
  const weights = textColumn(parseCsv(read("w.csv")), "weight").map(Number);
  expect(weights.reduce((sum, weight) => sum + weight)).toBeCloseTo(300, 6);
  expect(run("diagnose train.csv new.csv").stdout).toMatch(/^No difference beyond chance/);
});

test.each(["evaluate model new.csv", "verify model"])("%s calls the rule proved, in the words of fit", (line) => {
  const { status, stdout } = run(line);
  expect([status, stdout]).toEqual([0, expect.stringContaining('Rule "increasing: cement": proved for every row.')]);
});

test("a softened rule is measured by fit and by evaluate", () => {
  write("soft.yaml", "- { increasing: cement, strength: 0.9 }\n");
  const flags = "--label strength --drop grade --knowledge soft.yaml --target new.csv --method source-only --jobs 1";
  expect(run(`fit train.csv ${flags} --out soft`).stdout).toMatch(
    /Rule "increasing: cement": .*violation on 0\.\d% of training rows; violation on 0\.\d% of target rows/,
  );
  expect(run("evaluate soft new.csv").stdout).toMatch(/Rule "increasing: cement": .*violation on [01]\.\d% of rows/);
});

test("verify exits with 1 on an old model that reverses, and shows two rows", () => {
  write(
    "old",
    readFileSync(new URL("../../../packages/pipeline/test/fixtures/format-1-reversal.safetensors", import.meta.url)),
  );
  const { status, stdout } = run("verify old --json");
  const [{ rule, rows, ...verdict }] = JSON.parse(stdout).rules;
  expect([status, rule, verdict.status]).toEqual([1, expect.stringContaining("decreasing: income"), "violated"]);
  expect(rows[1].row.income).toBeGreaterThan(rows[0].row.income);
  expect(rows[1].prediction).toBeGreaterThan(rows[0].prediction);
  expect(run("verify old").stdout).toMatch(
    /violated, as these rows show\.\n {2}[\d.e-]+ for \{.*\n {2}[\d.e-]+ for \{/,
  );
});

test("--help succeeds", () => {
  expect(run("fit --help")).toMatchObject({ status: 0, stdout: expect.stringContaining("--knowledge") });
});

describe("bad input exits with 2, names the place, and leaves the output alone", () => {
  beforeAll(() => {
    write("empty.csv", "");
    write("header.csv", "cement,strength\n");
    write("one-class.csv", "cement,grade\n1,Pass\n2,Pass\n");
    write("ragged.csv", "cement,water,strength\n1,2,3\n4,5\n6,7,8\n");
    write("narrow.csv", "cement\n1\n2\n");
    write("unknown.yaml", "- increasing: cment\n");
    write("cut", read("model").subarray(0, 5000));
  });

  test.each([
    ["fit nothing.csv --label strength", /nothing\.csv/],
    ["fit train.csv --label strenght", /train\.csv.*"strenght".*"strength"/],
    ["fit empty.csv --label strength", /empty\.csv/],
    ["fit header.csv --label strength", /header\.csv/],
    ["fit one-class.csv --label grade", /"grade".*one-class\.csv|one-class\.csv.*"grade"/],
    ["fit ragged.csv --label strength", /ragged\.csv.*line 3|line 3.*ragged\.csv/i],
    ["fit train.csv --label strength --knowledge unknown.yaml", /"cment".*rule 1 of unknown\.yaml.*"cement"/],
    ["fit train.csv --label strength --seed one", /--seed.*whole number/],
    ["fit train.csv --label strength --backend tpu", /tpu.*wasm/],
    ["fit train.csv", /--label/],
    ["suggest model new.csv --count 0", /--count.*above 0/],
    ["predict cut new.csv", /cut is damaged/],
    ["predict train.csv new.csv", /train\.csv is damaged or is not/],
    ["predict model narrow.csv", /narrow\.csv.*"water"/],
    ["predict model new.csv --coverage 90", /between 0 and 1/],
    ["predict model new.csv --keep colour", /"colour"/],
  ])("%s", (line, message) => {
    write("precious", "earlier result");
    const { status, stdout, stderr } = run(`${line} --out precious`);
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(read("precious").toString()).toBe("earlier result");
  });

  test.each([
    ["fit train.csv --label strength --out ./train.csv", /one of the inputs/],
    ["predict model new.csv --out nowhere/out.csv", /no folder nowhere/],
  ])("%s", (line, message) => {
    expect(run(line)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
    expect(read("train.csv").toString()).toBe(mixes(1, 300));
  });
});
