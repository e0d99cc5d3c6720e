import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";

const cwd = mkdtempSync(join(tmpdir(), "shiftwise-"));
const run = (line, input) =>
  spawnSync(process.execPath, [join(import.meta.dirname, "../bin.js"), ...line.split(" ")], {
    cwd,
    input,
    encoding: "utf8",
  });
const json = (line, input) => JSON.parse(run(`${line} --json`, input).stdout);

/** Three rows a day from 1 January 2024, as a German spreadsheet saves them. */
function days(from, to, added = 0) {
  const lines = Array.from({ length: 3 * (to - from) }, (_, at) => {
    const [row, date] = [3 * from + at, new Date(Date.UTC(2024, 0, 1 + from + Math.floor(at / 3)))];
    const cells = [(row * 7) % 10, added + ((row * 7) % 10) + Math.sin(row * row)].map((value) =>
      value.toFixed(2).replace(".", ","),
    );
    return [date.toISOString().slice(0, 10).split("-").reverse().join("."), ...cells].join(";");
  });
  return ["day;price;sales", ...lines, ""].join("\n");
}

beforeAll(() => {
  writeFileSync(join(cwd, "train.csv"), days(0, 60));
  writeFileSync(join(cwd, "changed.csv"), days(60, 91, 3));
  run("fit train.csv --label sales --time Day --learner linear --family normal --effort quick --jobs 1 --out model");
});
afterAll(() => rmSync(cwd, { recursive: true }));

test("monitor reads standard input, and fails only on an alert and only if asked", () => {
  expect(json("monitor model - --every month --fail-on-alert", days(60, 121)).periods).toMatchObject([
    { start: "2024-03-01", rows: 93, alert: null, shifted: [] },
    { start: "2024-04-01", rows: 90, alert: null },
  ]);
  const [told, failed] = [
    run("monitor model changed.csv --report page.html"),
    run("monitor model changed.csv --fail-on-alert"),
  ];
  expect([told.status, failed.status, run("monitor model changed.csv --every year").status]).toEqual([0, 1, 2]);
  expect(told.stdout).toContain("2024-03-04: The rule changed: the predictions are too low");
  expect(readFileSync(join(cwd, "page.html"), "utf8")).toContain("Over time");
});

test("update replaces the model itself, once, and never its labels", () => {
  const before = json("evaluate model changed.csv");
  expect(json("update model changed.csv --out model")).toMatchObject({
    rows: 93,
    seen: 0,
    before: { loss: expect.closeTo(before.rmse, 4) },
  });
  const bytes = readFileSync(join(cwd, "model"));
  expect(run("update model changed.csv --out model").stdout).toContain("nothing new to learn from");
  expect(run("update model changed.csv --out changed.csv").status).toBe(2);
  expect(readFileSync(join(cwd, "model"))).toEqual(bytes);
  expect(json("evaluate model changed.csv").rmse).toBeLessThan(before.rmse / 3);
  expect([json("inspect model").time, readdirSync(cwd).filter((name) => name.startsWith("model"))]).toEqual([
    "day",
    ["model"],
  ]);
});
